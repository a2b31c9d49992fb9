//! Runs a problem's input validators on its cases, and its tools on their own tests.

use super::Runner;
use super::suite::{Stimulus, Suite, check_stored};
use crate::cache::Key;
use crate::checker::{OutputChecker, Validators, ValidatorsAtWork};
use crate::files::TestFile;
use crate::model::{Case, Claim, Finding, Result, SelfTest};
use std::collections::HashMap;

impl Runner<'_> {
    /// What is wrong with each of `inputs`, if anything.
    pub(super) fn validate(&self, validators: &Validators, inputs: &[(&Case, &TestFile)]) -> Vec<Option<Finding>> {
        if validators.is_empty() {
            return vec![None; inputs.len()];
        }
        let mut first_with = HashMap::new();
        let twin = |(at, (case, input)): (usize, &(&Case, &TestFile))| {
            let key = (
                input.digest,
                case.extras.validator_flags.clone(),
                case.extras.files.first().map(|file| file.path.clone()),
            );
            *first_with.entry(key).or_insert(at)
        };
        let twins: Vec<usize> = inputs.iter().enumerate().map(twin).collect();
        let mut distinct: Vec<usize> = first_with.into_values().collect();
        distinct.sort();
        self.progress.begin("validating inputs", distinct.len());
        let journal = self.builder.cache.journal(validators.key());
        let ask = |at_work: &mut ValidatorsAtWork, &at: &usize| {
            self.progress.advance(1);
            let (case, input) = inputs[at];
            let stimulus = Stimulus::of(case, input)?;
            journal.remember(Key::of((stimulus.key, &case.extras.validator_flags)), || {
                let objection = at_work.objection(case, &input.path)?;
                stimulus.check_unchanged().map(|()| objection)
            })
        };
        let answers: HashMap<_, _> =
            distinct.iter().zip(self.on_slots(&distinct, || validators.at_work(self.builder), ask)).collect();
        let finding = |(twin, (case, _)): (&usize, &(&Case, &TestFile))| match &answers[twin] {
            Ok(objection) => objection.as_ref().map(|objection| invalid(case, objection)),
            Err(fault) => Some(fault.clone().into()),
        };
        twins.iter().zip(inputs).map(finding).collect()
    }

    pub(super) fn self_tests(&self, suite: &Suite, validators: &Validators) -> Vec<Finding> {
        let mut at_work = validators.at_work(self.builder);
        let mut output_checker = OutputChecker::new(self.builder, suite.problem, &suite.tools);
        // A validator that could not run might be the one to object.
        let are_all_there = validators.findings.is_empty() && validators.gaps().is_empty();
        let mut try_out = |SelfTest { case, claim }: &SelfTest| -> Result<Option<Finding>> {
            let (output, should_pass) = match (claim, at_work.objection(case, &case.input)?) {
                (Claim::InvalidInput, None) if are_all_there => {
                    return Ok(Some(
                        Finding::error("this input should be invalid, but no validator objects").file(&case.input),
                    ));
                }
                (Claim::InvalidInput, _) => return Ok(None),
                (_, Some(objection)) => return Ok(Some(invalid(case, &objection))),
                (Claim::InvalidOutput(output), None) => (output, false),
                (Claim::ValidOutput(output), None) => (output, true),
            };
            if suite.problem.task.interactor().is_some() || suite.tests.iter().all(Result::is_err) {
                return Ok(None);
            }
            let [input, answer, stored] = [&case.input, &case.answer, output].map(|path| TestFile::as_it_is(path));
            let judgement = check_stored(&mut output_checker, case, &input?, &answer?, &stored?)?;
            Ok(match (should_pass, judgement.is_accepted) {
                (true, false) => Some(format!("this output should be accepted, but: {}", judgement.reason())),
                (false, true) => Some("this output should be rejected, but the checker accepts it".to_owned()),
                _ => None,
            }
            .map(|message| Finding::error(message).file(output)))
        };
        suite
            .problem
            .authoring
            .self_tests
            .iter()
            .filter_map(|test| try_out(test).unwrap_or_else(|fault| Some(fault.into())))
            .collect()
    }
}

fn invalid(case: &Case, objection: &str) -> Finding {
    Finding::error(format!("invalid input: {objection}")).file(&case.input).help("correct the input, or the validator")
}
