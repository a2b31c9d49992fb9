//! `juror regen`: its options, and the list of changes.

use super::options::RunOptions;
use super::workspace::Workspace;
use super::{Exit, output};
use crate::commands::regen::{self, Change, FileChange, Regenerated};
use crate::model::{Fault, Finding, JuryProgram, Problem, Result, text};
use crate::os::CancelToken;
use crate::report::terminal;
use std::path::PathBuf;

/// Changes beyond these are listed without their diff.
const DIFFS_SHOWN: usize = 10;
const UNLISTED_SHOWN: usize = 30;

const BACKUPS_IN_CACHE: &str = "juror-replaced";

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml, or the current folder]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Write nothing; exit with 1 if an answer or a generated input is stale or absent
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    run: RunOptions,
}

/// What happened to one problem's cases and files.
#[derive(Default)]
struct Counts {
    same_cases: usize,
    failed_cases: usize,
    added_files: usize,
    replaced_files: usize,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.run.config.load()?, cancel)?;
    let problems = workspace.problems(&arguments.run, &arguments.problems, &[])?;
    if !arguments.check
        && let Some(packed) = problems.iter().find(|problem| problem.folder.starts_with(workspace.work()))
    {
        return Err(Fault::new(format!("{} is in an archive, where answers cannot be written", packed.name))
            .help("unpack it first, or use --check to list the stale answers"));
    }
    if let Some(first) = problems.first()
        && problems.iter().all(|problem| regen::check_possible(problem).is_err())
    {
        regen::check_possible(first)?;
    }
    let backups = arguments.run.cache.folder(workspace.config_in_force()).map(|cache| cache.join(BACKUPS_IN_CACHE));
    let results = workspace.with_engine(&arguments.run, &problems, &[], |engine| {
        let mut results = Vec::new();
        for problem in &problems {
            let is_passed_over = regen::has_nothing_to_make(problem);
            let regenerate = || regen::regen(engine, problem, !arguments.check, backups.as_deref());
            results.push(if is_passed_over { None } else { Some(regenerate()) });
        }
        Ok(results)
    })?;
    if cancel.is_cancelled() && !arguments.check {
        output::remark("some cases may be written already, each of them whole; `juror regen` does the rest");
    }
    cancel.check()?;

    let (mut has_changes, mut has_failures) = (false, false);
    for (problem, result) in problems.iter().zip(results) {
        warn_about(problem, &problem.findings);
        match result {
            None if problem.task.has_patterns_for_answers() => {
                output::say(format!("{}: passed over, since its answers are patterns", problem.name));
            }
            None if problem.task.as_unit_tests().is_some() => {
                output::say(format!("{}: passed over, since unit tests have no answers", problem.name));
            }
            None => output::say(format!("{}: passed over, since it is interactive or multi-pass", problem.name)),
            Some(Ok(regenerated)) => {
                warn_about(problem, &regenerated.warnings);
                let counts = show(problem, &regenerated, arguments.check);
                has_changes |= counts.added_files + counts.replaced_files > 0;
                has_failures |= counts.failed_cases > 0;
            }
            Some(Err(fault)) => {
                warn_about(problem, &[fault.into()]);
                has_failures = true;
            }
        }
    }
    if has_failures {
        Ok(Exit::Incomplete)
    } else if arguments.check && has_changes {
        Ok(Exit::CheckFailed)
    } else {
        Ok(Exit::Done)
    }
}

fn warn_about(problem: &Problem, findings: &[Finding]) {
    for finding in findings {
        output::warn(&finding.clone().problem(&problem.name));
    }
}

/// The words for a file that is added and one that is replaced.
fn change_words(is_check: bool) -> (&'static str, &'static str) {
    if is_check { ("absent", "stale") } else { ("added", "changed") }
}

fn show(problem: &Problem, regenerated: &Regenerated, is_check: bool) -> Counts {
    let same_cases = regenerated.cases.iter().flatten().filter(|changes| changes.is_empty()).count();
    let mut counts = Counts { same_cases, ..Counts::default() };
    // A generator that does not compile fails all its cases alike.
    let mut shown_failures = Vec::new();
    for changes in regenerated.cases.iter().chain(&regenerated.others) {
        match changes {
            Ok(changes) => {
                for change in changes {
                    show_change(change, is_check, &mut counts);
                }
            }
            Err(finding) => {
                counts.failed_cases += 1;
                if !shown_failures.contains(&finding) {
                    shown_failures.push(finding);
                    output::warn(finding);
                }
            }
        }
    }
    let unlisted = &problem.authoring.unlisted;
    for path in unlisted.iter().take(UNLISTED_SHOWN) {
        output::say(format!("kept {}, which no entry makes", text::path(path)));
    }
    if unlisted.len() > UNLISTED_SHOWN {
        output::say(format!("kept {} more like them", unlisted.len() - UNLISTED_SHOWN));
    }
    let (added, replaced) = change_words(is_check);
    let Counts { same_cases, failed_cases, added_files, replaced_files } = counts;
    output::say(format!(
        "{}: {same_cases} up to date, {replaced_files} {replaced}, {added_files} {added}, {failed_cases} failed{}",
        problem.name,
        by_whom(&regenerated.references)
    ));
    counts
}

fn by_whom(references: &[JuryProgram]) -> String {
    let mut names = Vec::new();
    for reference in references {
        names.push(match reference {
            JuryProgram::Builtin(name) => format!("builtin:{name}"),
            JuryProgram::Program(program) => text::path(&program.origin),
        });
    }
    names.sort();
    names.dedup();
    if names.is_empty() { String::new() } else { format!(" (by {})", text::list(names, 3)) }
}

fn show_change(FileChange { path, change }: &FileChange, is_check: bool, counts: &mut Counts) {
    let (added, replaced) = change_words(is_check);
    match change {
        Change::Added => {
            counts.added_files += 1;
            output::say(format!("{added} {}", text::path(path)));
        }
        Change::Replaced(diff) => {
            counts.replaced_files += 1;
            output::say(format!("{replaced} {}", text::path(path)));
            if let Some(diff) = diff
                && counts.replaced_files <= DIFFS_SHOWN
            {
                output::print(terminal::indented(&terminal::diff(diff, "stored", "new"), "  "));
            }
        }
    }
}
