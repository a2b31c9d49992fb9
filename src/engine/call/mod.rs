//! Has the driver in a program's build evaluate one input. The answer stays out of the sandbox.

mod report;

pub use report::{Progress, Report};

use crate::files::buffer;
use crate::judge::run;
use crate::model::{CallLanguage, Case, Fault, Result, text};
use crate::sandbox::PlacedFile;
use crate::toolchain::{Call, Launcher, Outcome};
use std::fs::File;

/// The drivers know these names too.
const INPUT_FILE: &str = ".juror-input";
const REPORT_FILE: &str = ".juror-report";

/// The most bytes that a message quotes of a report.
const QUOTE_LENGTH: usize = 200;

/// One evaluation of an input.
pub struct CallRun {
    pub outcome: Outcome,
    pub report: Report,
    pub report_size: u64,
}

/// `call` has the limits and the case's own files. The error is that the input or the prelude is at fault.
pub fn run(launcher: &mut Launcher, mut call: Call, case: &Case, input: &File) -> Result<CallRun> {
    let limits = call.limits;
    call.files.push(PlacedFile { name: INPUT_FILE.to_owned(), content: buffer::duplicate(input)? });
    call.collect.push(REPORT_FILE.to_owned());
    let outcome = launcher.run(call)?;
    let written = match outcome.files.iter().find(|(name, _)| name == REPORT_FILE) {
        Some((_, file)) => buffer::bytes(file)?,
        None => Vec::new(),
    };
    let report = Report::parse(&String::from_utf8_lossy(&written));
    match &report.progress {
        Progress::BadInput(why) => Err(bad_input(case, language_of(launcher)?, why)),
        Progress::FailingInput(why) => Err(failing_input(case, why)),
        // A run that the machine's load may have ended is repeated.
        Progress::InPrelude if !run::is_borderline(&outcome.facts, limits) => {
            let said = launcher.error_text(&outcome.stderr, 400)?;
            let what = format!("the prelude failed before the program was loaded: it {}\n{said}", outcome.facts.end);
            Err(Fault::new(what.trim_end()).help("mend the file that `prelude` names"))
        }
        _ => Ok(CallRun { outcome, report, report_size: written.len() as u64 }),
    }
}

pub fn language_of(launcher: &Launcher) -> Result<CallLanguage> {
    let language = launcher.executable.language();
    CallLanguage::of_extensions(&language.extensions)
        .ok_or_else(|| Fault::new(format!("the functions of a program in {} cannot be called", language.name)))
}

fn bad_input(case: &Case, language: CallLanguage, why: &str) -> Fault {
    Fault::at(&case.input, format!("this input is not a call in {}: {}", language.name(), quoted(why)))
        .help("write an expression such as `search(42, [1, 5])`; if it is meant for another language, set `languages`")
}

fn failing_input(case: &Case, why: &str) -> Fault {
    Fault::at(&case.input, format!("this input fails before it uses the program: {}", quoted(why)))
        .help("mend it; a file that it opens belongs in files/, and a module of yours in provided/")
}

impl CallRun {
    /// The value as a line of text, or why there is none.
    pub fn output(&self) -> Result<Result<File, String>> {
        Ok(Err(match &self.report.progress {
            Progress::Value(literal) => return buffer::sealed(format!("{literal}\n").as_bytes()).map(Ok),
            Progress::Absent(name) => format!("`{}` is not defined", quoted(name)),
            Progress::Unsettled => "it waited for a promise that was never settled".to_owned(),
            Progress::NotPlain(what) => format!("it returned {}, which is not plain data", quoted(what)),
            _ => "it ended the program instead of returning a value".to_owned(),
        }))
    }
}

fn quoted(reported: &str) -> String {
    text::excerpt(reported.as_bytes(), QUOTE_LENGTH)
}
