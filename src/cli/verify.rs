//! `juror verify`: its options and its summary.

use super::options::{OutOption, RunOptions};
use super::workspace::Workspace;
use super::{Exit, conclude, lock, output, repeat};
use crate::commands::verify;
use crate::model::{Result, Severity, text};
use crate::os::CancelToken;
use crate::record::{Record, VerifyOutcome};
use crate::report::{self, annotations, saved, terminal};
use std::env;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.run.config.load()?, cancel)?;
    let problems = workspace.problems(&arguments.run, &arguments.problems, &[])?;
    let out = arguments.out.create(&workspace.config)?;
    let secrets = [out.clone()];
    let mut record =
        workspace.with_engine(&arguments.run, &problems, &secrets, |engine| verify::verify(engine, &problems))?;
    repeat::fill_for_jury(&mut record, &problems, workspace.work());

    let _lock = lock::acquire(&out, cancel)?;
    output::warn_all(&saved::keep_grades(&out, "`verify`")?);
    let is_saved = conclude::is_written(report::write_check(&record, arguments.strict, &out));
    show_findings(&record);
    let outcome = match record.verify_outcome(arguments.strict) {
        VerifyOutcome::Passed if !is_saved => VerifyOutcome::Incomplete,
        outcome => outcome,
    };
    let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
        text::count(record.findings.iter().filter(|finding| finding.severity == severity).count(), noun)
    });
    output::say(format!("{outcome}: {errors}, {warnings}; sandbox: {}", record.sandbox));
    Ok(match outcome {
        VerifyOutcome::Passed => Exit::Done,
        VerifyOutcome::Failed => Exit::CheckFailed,
        VerifyOutcome::Incomplete => Exit::Incomplete,
    })
}

fn show_findings(record: &Record) {
    output::say(terminal::jury(record) + "\n");
    for finding in &record.findings {
        output::say(terminal::finding(finding, false));
    }
    if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        let checkout = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        for finding in &record.findings {
            output::say(annotations::line(finding, checkout.as_deref()));
        }
    }
}
