//! Runs the teacher's own test command, and reads its report.

use super::report_name;
use crate::files::{buffer, encoding};
use crate::judge::test_report::{self, Report};
use crate::model::{End, Fault, Limits, Result, TestCommand, code, text};
use crate::toolchain::{Call, Launcher, Outcome};
use std::fs::File;

const LONGEST_REPORT: usize = 64 << 20;

/// Turns the script's arguments into the variables that a command may use. GoogleTest reads its own.
const PREAMBLE: &str = r#"TEST=$1 TEST_CLASS=$2 TEST_PATTERN=$3; export GTEST_FILTER="$4"; set --; "#;

pub struct CommandRun {
    pub outcome: Outcome,
    /// Empty if the command wrote none.
    pub report: Report,
}

/// Runs the test of this class and name, or all of them. The error may be that the report is malformed.
pub fn run(
    launcher: &mut Launcher,
    command: &TestCommand,
    test: Option<(&str, &str)>,
    limits: Limits,
) -> Result<CommandRun> {
    let (script, report_path) = with_new_report_name(command);
    let mut arguments = vec![format!("{PREAMBLE}{script}"), "command".to_owned()];
    arguments.extend(match test {
        Some((class, name)) => [name.to_owned(), class.to_owned(), pattern_for(name), format!("{class}.{name}")],
        None => ["", "", ".*", "*"].map(String::from),
    });
    let outcome = launcher.run(Call { arguments, collect: Vec::from_iter(report_path), ..Call::new(limits) })?;
    let files: Vec<&File> = match command.report {
        None => vec![&outcome.stdout],
        Some(_) if outcome.files.len() == 1 => vec![&outcome.files[0].1],
        Some(_) => outcome.files.iter().filter(|(name, _)| is_report_name(name)).map(|(_, file)| file).collect(),
    };
    let mut report = Report { is_complete: !files.is_empty(), ..Report::default() };
    for file in files {
        match test_report::parse(&encoding::decode(&buffer::head(file, LONGEST_REPORT)?)) {
            Ok(part) => {
                report.is_complete &= part.is_complete;
                report.tests.extend(part.tests);
                report.remarks.extend(part.remarks);
            }
            Err(why) if matches!(outcome.facts.end, End::Exited(..128)) => return Err(malformed(command, &why)),
            // The crash or the limit is the cause.
            Err(_) => report.is_complete = false,
        }
    }
    Ok(CommandRun { outcome, report })
}

/// The script and the path of its report, which gets a new name if the script spells it out.
fn with_new_report_name(command: &TestCommand) -> (String, Option<String>) {
    match command.report.as_deref() {
        Some(path) if command.names_report() => {
            let folder = code::folder_of(path);
            let new_path = format!("{folder}{}", report_name::unguessable(&path[folder.len()..]));
            (code::replace_word(&command.run, path, &new_path), Some(new_path))
        }
        path => (command.run.clone(), path.map(String::from)),
    }
}

/// Matches this name alone, in the dialects of JavaScript, POSIX, Perl and Go.
fn pattern_for(name: &str) -> String {
    let mut pattern = "^".to_owned();
    for character in name.chars() {
        if r"\.+*?()|[]{}^$".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern + "$"
}

/// Whether a file in a folder of reports is one.
fn is_report_name(name: &str) -> bool {
    name.ends_with(".xml") || name.ends_with(".tap")
}

fn malformed(command: &TestCommand, why: &str) -> Fault {
    let place = command.report.as_deref().map_or("on standard output".to_owned(), text::visible);
    Fault::new(format!("the test report {place} is malformed: {}", text::visible(why)))
        .help("have `command` in [unit_tests] write JUnit XML or TAP there, and nothing else")
}
