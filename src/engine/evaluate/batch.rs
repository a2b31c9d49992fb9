//! A program turns an input into an output, which is then checked.

use super::{CaseRequest, Decision, Evaluation, Evaluator, Participants, command};
use crate::checker::{CheckRequest, Judgement};
use crate::engine::execution::{self, Execution};
use crate::files::buffer;
use crate::judge::hints::{self, Hint};
use crate::judge::run::{self, RunFailure};
use crate::model::{BatchTask, Result, Verdict};
use std::fs::File;

/// Nobody copies a longer conversation from a terminal.
const LONGEST_TYPED: u64 = 16 << 10;

impl Evaluator for BatchTask {
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        let CaseRequest { case, test, input, notes, limits, .. } = *request;
        let stop_at = participants.stopping_limits(limits);
        let execution = execution::execute(&mut participants.program, &self.io, case, input, stop_at)?;
        let check = CheckRequest { case, input, answer: &test.answer.open()?, notes };
        let mut failure = participants.run_failure(&execution, limits)?;
        if participants.prepared.problem.limits.ignores_exit_code {
            failure.take_if(|failure| failure.is_only_exit_code(execution.facts.end));
        }
        if let Some(found) = failure {
            failure = command::weigh_failure(&participants.program, case, &execution, found)?;
        }
        let decision = match (failure, &execution.output) {
            (Some(failure), _) => {
                let hints = hints_for_failure(participants, &check, &execution, failure.verdict)?;
                Decision::RunFailed(failure, hints)
            }
            (None, Err(why)) => {
                Decision::RunFailed(RunFailure { verdict: Verdict::WrongAnswer, reason: why.clone() }, Vec::new())
            }
            (None, Ok(output)) if case.extras.command.is_some() => {
                let of_output = check_output(self, participants, request, &check, output)?;
                Decision::Checked(command::check_effects(
                    participants.prepared.problem,
                    request,
                    &execution,
                    of_output,
                )?)
            }
            (None, Ok(output)) => {
                let mut judgement = check_output(self, participants, request, &check, output)?;
                if !judgement.is_accepted
                    && let Some(hint) = typed_input_hint(&check, output)?
                {
                    judgement.hints = vec![hint];
                }
                Decision::Checked(judgement)
            }
        };
        Ok(Evaluation { execution, decision })
    }
}

/// An output that equals the stored answer is right under every comparison, and a checker gets it evened out too.
/// A pattern is no output, so printing it earns nothing.
fn check_output(
    task: &BatchTask,
    participants: &mut Participants,
    request: &CaseRequest,
    check: &CheckRequest,
    output: &File,
) -> Result<Judgement> {
    let answer = &request.test.answer;
    let judgement = participants.output_checker.check(check, output)?;
    let is_pattern = participants.prepared.problem.task.has_patterns_for_answers();
    if judgement.is_accepted || is_pattern || !answer.equals(output)? {
        Ok(judgement)
    } else if task.checker.tools().is_empty() {
        Ok(Judgement::new(true, None))
    } else if answer.original.is_some() {
        participants.output_checker.check(check, &answer.open()?)
    } else {
        Ok(judgement)
    }
}

fn typed_input_hint(check: &CheckRequest, output: &File) -> Result<Option<Hint>> {
    let mut texts = Vec::new();
    for file in [check.input, check.answer, output] {
        if buffer::size(file)? > LONGEST_TYPED {
            return Ok(None);
        }
        texts.push(String::from_utf8_lossy(&buffer::bytes(file)?).into_owned());
    }
    Ok(hints::for_typed_input(&texts[0], &texts[1], &texts[2]))
}

fn hints_for_failure(
    participants: &mut Participants,
    check: &CheckRequest,
    execution: &Execution,
    verdict: Verdict,
) -> Result<Vec<Hint>> {
    if verdict != Verdict::RunTimeError && !run::was_idle(&execution.facts) {
        return Ok(Vec::new());
    }
    let mut is_output_right = false;
    if let Ok(output) = &execution.output
        && execution.output_size()? > 0
    {
        is_output_right = participants.output_checker.check(check, output).is_ok_and(|judgement| judgement.is_accepted);
    }
    participants.crash_hints(execution, is_output_right)
}
