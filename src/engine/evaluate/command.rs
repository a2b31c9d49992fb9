//! The part of a batch task's decision that only command tests have: the exit code, stderr and files.

use super::CaseRequest;
use crate::checker::Judgement;
use crate::engine::effects;
use crate::engine::execution::Execution;
use crate::judge::hints::Hint;
use crate::judge::run::RunFailure;
use crate::model::{Case, Effect, End, HintKind, Problem, Result, ShellCommand, Verdict};
use crate::toolchain::Launcher;

/// What a failed run means in a command test. Where the case expects an error, an exit code is no failure, and is
/// compared like any result.
pub fn weigh_failure(
    launcher: &Launcher,
    case: &Case,
    execution: &Execution,
    failure: RunFailure,
) -> Result<Option<RunFailure>> {
    let end = execution.facts.end;
    if failure.verdict != Verdict::RunTimeError {
        return Ok(Some(failure));
    }
    if let Some(wanted @ 1..) = case.exit_code()
        && (matches!(end, End::Exited(_)) || end.exit_code() == Some(wanted))
    {
        let crash = RunFailure { reason: format!("it {end}, after an error that it did not catch"), ..failure };
        return Ok(effects::is_unwanted_crash(launcher, case, execution)?.then_some(crash));
    }
    let shell = case.extras.command.as_ref().and_then(|command| command.invocation.shell.as_ref());
    if let (Some(tool), End::Exited(..128)) = (shell.and_then(ShellCommand::inspecting_tool), end) {
        let reason = format!("the command, in which `{tool}` checks the program, {end}");
        return Ok(Some(RunFailure { verdict: Verdict::WrongAnswer, reason }));
    }
    if execution.is_end_of_other_tool && matches!(end, End::Exited(_)) {
        let reason = format!("the program ended well, but the command around it {end}");
        return Ok(Some(RunFailure { verdict: Verdict::WrongAnswer, reason }));
    }
    Ok(Some(failure))
}

/// Adds to the judgement of standard output. The message names all that differs, and the diff is of the first.
pub fn check_effects(
    problem: &Problem,
    request: &CaseRequest,
    execution: &Execution,
    of_output: Judgement,
) -> Result<Judgement> {
    let mut rejections = Vec::new();
    let mut hints = Vec::new();
    let answers = request.case.expected().iter().zip(&request.test.effects);
    for ((expected, answer), found) in answers.zip(&execution.effects) {
        let effect = &expected.effect;
        let Some(found) = found else {
            rejections.push(Judgement::new(false, Some(format!("it did not leave {effect}"))));
            continue;
        };
        let Some(rejection) = effects::difference(problem, effect, answer, found)? else { continue };
        rejections.push(rejection);
        if let (Effect::Stderr, Ok(output)) = (effect, &execution.output)
            && !answer.is_blank()
            && effects::difference(problem, effect, answer, output)?.is_none()
        {
            hints.push(Hint::new(
                HintKind::WrongPlace,
                "the program prints on standard output what belongs on standard error",
            ));
        }
    }
    let has_other_differences = !rejections.is_empty();
    if !of_output.is_accepted {
        let message = Some(format!("stdout differs: {}", of_output.reason()));
        rejections.insert(0, Judgement { message, ..of_output });
    } else if !has_other_differences {
        return Ok(of_output);
    }
    let message = Some(rejections.iter().map(Judgement::reason).collect::<Vec<_>>().join("; "));
    let mut shown = rejections.swap_remove(rejections.iter().position(|one| one.diff.is_some()).unwrap_or(0));
    if has_other_differences {
        shown.credit = None;
    }
    if !hints.is_empty() {
        shown.hints = hints;
    }
    Ok(Judgement { message, ..shown })
}
