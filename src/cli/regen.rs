use super::{Exit, options::RunOptions, output, session::Session};
use crate::model::{Fault, Finding, JuryProgram, Problem, Result, text};
use crate::report::terminal;
use crate::runner::regen::{Change, Regenerated, reference_of};
use crate::sandbox::interrupt;
use std::path::PathBuf;

/// Changes beyond these are listed without their diff.
const DIFFS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Write nothing; exit with 1 if an answer or a generated input is stale or absent
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.run.config.load()?;
    let session = Session::start()?;
    let problems = arguments.run.problems(&arguments.problems, &[], &config, session.work())?;
    if let Some(packed) = problems.iter().find(|one| !arguments.check && one.folder.starts_with(session.work())) {
        return Err(Fault::new(format!("{} is in an archive, where answers cannot be written", packed.name))
            .help("unpack it first, or use --check to list the stale answers"));
    }
    let mut obstacles: Vec<_> = problems.iter().filter_map(|problem| reference_of(problem).err()).collect();
    if !obstacles.is_empty() && obstacles.len() == problems.len() {
        return Err(obstacles.remove(0));
    }
    // Their answers are no program's output, so none of them can be stale.
    let is_passed_over = |problem: &Problem| problem.unsupported.is_none() && !problem.task.as_batch().is_some();
    let results: Vec<_> = session.run(&arguments.run, &config, &problems, Vec::new(), |runner| {
        let regen = |problem| (!is_passed_over(problem)).then(|| runner.regen(problem, !arguments.check));
        Ok(problems.iter().map(regen).collect())
    })?;
    interrupt::check()?;
    let (mut changed, mut failed) = (0, 0);
    for (problem, result) in problems.iter().zip(results) {
        let warn = |finding: &Finding| output::warn(&finding.clone().problem(&problem.name));
        problem.findings.iter().for_each(warn);
        match result {
            None => output::say(format!("{}: passed over, since it is interactive or multi-pass", problem.name)),
            Some(Ok(regenerated)) => {
                regenerated.warnings.iter().for_each(warn);
                let counts = show(problem, &regenerated, arguments.check);
                (changed, failed) = (changed + counts.0, failed + counts.1);
            }
            Some(Err(fault)) => {
                warn(&fault.into());
                failed += 1;
            }
        }
    }
    Ok(match () {
        () if failed > 0 => Exit::Incomplete,
        () if arguments.check && changed > 0 => Exit::CheckFailed,
        () => Exit::Done,
    })
}

/// Returns how many files changed and how many cases failed.
fn show(problem: &Problem, regenerated: &Regenerated, check: bool) -> (usize, usize) {
    let (added_word, replaced_word) = if check { ("absent", "stale") } else { ("added", "changed") };
    let (mut added, mut replaced, mut failed) = (0, 0, 0);
    let mut same = 0;
    for (case, changes) in problem.tests.cases.iter().zip(&regenerated.cases) {
        let changes = match changes {
            Ok(changes) => changes,
            Err(finding) => {
                failed += 1;
                output::warn(finding);
                continue;
            }
        };
        same += usize::from(matches!(changes, [Change::None, Change::None]));
        for (path, change) in [&case.input, &case.answer].into_iter().zip(changes) {
            match change {
                Change::None => {}
                Change::Added => {
                    added += 1;
                    output::say(format!("{added_word} {}", text::path(path)));
                }
                Change::Replaced(diff) => {
                    replaced += 1;
                    output::say(format!("{replaced_word} {}", text::path(path)));
                    if let Some(diff) = diff.as_ref().filter(|_| replaced <= DIFFS_SHOWN) {
                        output::say(terminal::indented(&terminal::diff(diff, "stored", "new"), "  "));
                    }
                }
            }
        }
    }
    let by = match &regenerated.reference {
        JuryProgram::Builtin(name) => format!("builtin:{name}"),
        JuryProgram::Program(program) => text::path(&program.origin),
    };
    let counts = format!("{same} up to date, {replaced} {replaced_word}, {added} {added_word}, {failed} failed");
    output::say(format!("{}: {counts} (by {by})", problem.name));
    (added + replaced, failed)
}
