//! A program talks to the jury's interactor.

use super::{CaseRequest, Decision, Evaluation, Evaluator, Participants};
use crate::checker::CheckRequest;
use crate::engine::execution::{self, Execution};
use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::judge::run;
use crate::model::{Checker, End, Fault, HintKind, InteractiveTask, Protocol, Result, Verdict};

impl Evaluator for InteractiveTask {
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        let CaseRequest { case, test, input, notes, limits, transcript } = *request;
        let call = execution::call_for(case, participants.stopping_limits(limits))?;
        let check = CheckRequest { case, input, answer: &test.answer.open()?, notes };
        let interactor =
            participants.interactor.as_mut().ok_or_else(|| Fault::new("the problem's interactor is not available"))?;
        let conversation = interactor.converse(&check, &mut participants.program, call, transcript)?;
        let execution = Execution::without_output(conversation.facts, conversation.stderr);

        // A testlib interactor writes a log, on which the checker has the last word.
        let mut judgement = conversation.judgement;
        let has_checker = self.interactor.protocol == Protocol::Testlib && matches!(self.checker, Checker::Programs(_));
        if has_checker && judgement.is_accepted && execution.facts.end == End::Exited(0) {
            let log = match judgement.files.pop() {
                Some((_, log)) => log,
                None => buffer::empty()?,
            };
            judgement = participants.output_checker.check(&check, &log)?;
        }
        if !conversation.was_rejected_first
            && let Some(failure) = participants.run_failure(&execution, limits)?
        {
            let hints = hints_for_failure(participants, &execution, failure.verdict)?;
            return Ok(Evaluation { execution, decision: Decision::RunFailed(failure, hints) });
        }
        Ok(Evaluation { execution, decision: Decision::Checked(judgement) })
    }
}

pub(super) fn hints_for_failure(
    participants: &Participants,
    execution: &Execution,
    verdict: Verdict,
) -> Result<Vec<Hint>> {
    let was_idle = run::was_idle(&execution.facts);
    if was_idle && verdict == Verdict::TimeLimit {
        Ok(vec![Hint::new(HintKind::Waiting, "both sides were waiting; flush the output after each line")])
    } else if verdict == Verdict::RunTimeError {
        participants.crash_hints(execution, false)
    } else {
        Ok(Vec::new())
    }
}
