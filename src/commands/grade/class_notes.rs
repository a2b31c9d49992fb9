//! What the results of a class say about tests that are commands or function calls, or look like calls.

use crate::engine::Judged;
use crate::files::{buffer, encoding};
use crate::model::{CaseId, Finding, Io, Problem, Task, Verdict, looks_like_call, text};

/// So many inputs are looked at, and none that is longer.
const INPUTS_READ: usize = 10;
const LONGEST_INPUT: usize = 64 << 10;

/// `judged` are the results of the problem's programs.
pub fn about_class(problem: &Problem, judged: &[&Judged]) -> Option<Finding> {
    let finding = match &problem.task {
        Task::Call(_) => cases_that_nobody_runs(problem, judged)?
            .help("check those inputs; if they need definitions of yours, name that file as `prelude`"),
        _ if problem.tests.cases.iter().any(|case| case.extras.command.is_some()) => {
            cases_that_nobody_runs(problem, judged)?
                .help("check those commands, and that the files they name are there")
        }
        _ => setting_is_absent(problem, judged)?,
    };
    Some(finding.problem(&problem.name))
}

/// Whether the problem's inputs go to standard input, although they look like calls.
pub fn may_be_calls(problem: &Problem) -> bool {
    let is_plain = problem.task.as_batch().is_some_and(|batch| batch.io == Io::Stdio);
    is_plain
        && problem.tests.cases.iter().take(INPUTS_READ).all(|case| {
            let start = buffer::open(&case.input).and_then(|file| buffer::head(&file, LONGEST_INPUT));
            start.is_ok_and(|start| looks_like_call(&encoding::decode(&start)))
        })
}

/// A program that prints its own try-outs may pass a case by luck, so it is enough that none passes half of them.
fn setting_is_absent(problem: &Problem, judged: &[&Judged]) -> Option<Finding> {
    let most_passed = judged.iter().map(|judged| judged.count(Verdict::Accepted)).max()?;
    if 2 * most_passed >= problem.tests.cases.len() || !may_be_calls(problem) {
        return None;
    }
    let how_many = if most_passed == 0 { "any case" } else { "half of the cases" };
    let warning = Finding::warning(format!("no program passes {how_many}, and the inputs look like function calls"));
    Some(warning.help("if the programs define functions that return the answers, set `io = \"call\"`"))
}

/// A misspelt name, or an absent prelude or file, crashes every program.
fn cases_that_nobody_runs(problem: &Problem, judged: &[&Judged]) -> Option<Finding> {
    let ran: Vec<_> = judged.iter().map(|judged| judged.cases()).filter(|cases| !cases.is_empty()).collect();
    if ran.len() < 2 {
        return None;
    }
    let crashing: Vec<CaseId> = CaseId::all(&problem.tests.cases)
        .filter(|&case| ran.iter().all(|cases| cases[case].verdict == Verdict::RunTimeError))
        .collect();
    let first = &ran[0][*crashing.first()?];
    let names = text::list(crashing.iter().map(|&case| &problem.tests.cases[case].name), 5);
    let reason = first.message.as_deref().unwrap_or_default();
    Some(Finding::warning(format!("every program ends in an error on {names}; for one, {reason}")))
}
