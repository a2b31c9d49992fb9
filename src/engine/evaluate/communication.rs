//! The jury's manager talks to the processes of a program.

use super::interactive::hints_for_failure;
use super::{CaseRequest, Decision, Evaluation, Evaluator, Participants};
use crate::checker::{CheckRequest, Judgement, ManagedOutcome};
use crate::engine::execution::Execution;
use crate::model::{CommunicationTask, Result, Verdict};

impl Evaluator for CommunicationTask {
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        let CaseRequest { case, test, input, notes, limits, .. } = *request;
        let check = CheckRequest { case, input, answer: &test.answer.open()?, notes };
        let stop_at = participants.stopping_limits(limits);
        let ManagedOutcome { facts, stderr, judgement, is_settled, overrules_crash } =
            participants.manager()?.judge(&check, stop_at)?;
        let execution = Execution::without_output(facts, stderr);
        if !is_settled && let Some(failure) = participants.run_failure(&execution, limits)? {
            let hints = hints_for_failure(participants, &execution, failure.verdict)?;
            if overrules_crash && failure.verdict == Verdict::RunTimeError {
                let judgement = judgement?;
                let message =
                    format!("{}\nthe program's failure may be the cause: {}", judgement.reason(), failure.reason);
                let decision = Decision::Checked(Judgement { message: Some(message), hints, ..judgement });
                return Ok(Evaluation { execution, decision });
            }
            return Ok(Evaluation { execution, decision: Decision::RunFailed(failure, hints) });
        }
        Ok(Evaluation { execution, decision: Decision::Checked(judgement?) })
    }
}
