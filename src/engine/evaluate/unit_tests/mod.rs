//! A teacher's test code runs the program. Each test has a run of its own, and passes only if that run reports so.

mod by_command;
mod by_driver;
mod decisions;

use super::{CaseRequest, Evaluation, Evaluator, Participants};
use crate::model::{Framework, Result, TestSuite};

impl Evaluator for TestSuite {
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        match &self.framework {
            Framework::Python | Framework::JUnit => by_driver::evaluate(self, participants, request),
            Framework::Command(command) => by_command::evaluate(command, participants, request),
        }
    }
}
