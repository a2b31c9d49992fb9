//! A program runs again, with fresh limits, on each input that the checker or the interactor asks for.

use super::{CaseRequest, Decision, Evaluation, Evaluator, Participants, evaluator_of};
use crate::checker::Judgement;
use crate::model::{MultiPassTask, Result};

impl Evaluator for MultiPassTask {
    /// The facts are those of the slowest pass, or of the one that failed.
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        let evaluator = evaluator_of(&self.pass);
        let mut latest = evaluator.evaluate(participants, request)?;
        for _ in 1..self.most_passes {
            let Decision::Checked(Judgement { next_input: Some(input), files, .. }) = &latest.decision else { break };
            let mut next = evaluator.evaluate(participants, &CaseRequest { input, notes: files, ..*request })?;
            if matches!(next.decision, Decision::Checked(_)) && latest.execution.facts.cpu > next.execution.facts.cpu {
                next.execution.facts = latest.execution.facts;
            }
            latest = next;
        }
        Ok(latest)
    }
}
