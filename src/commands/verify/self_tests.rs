//! Runs a package's tests of its own validators and checker.

use crate::checker::{OutputChecker, ValidatorRunner, Validators};
use crate::engine::authoring::validate;
use crate::engine::{Engine, PreparedProblem, check_file};
use crate::files::TestFile;
use crate::model::{Case, Claim, Finding, Result, SelfTest};
use std::path::Path;

struct Tools<'a> {
    validators: ValidatorRunner<'a>,
    /// False if a validator cannot run, since that one might be the one to object.
    has_all_validators: bool,
    /// `None` where outputs cannot be checked on their own.
    output_checker: Option<OutputChecker<'a>>,
}

pub fn run(engine: &Engine, prepared: &PreparedProblem, validators: &Validators) -> Vec<Finding> {
    let can_check = !prepared.problem.task.is_interactive() && prepared.usable_tests().next().is_some();
    let mut tools = Tools {
        validators: validators.runner(&engine.builder),
        has_all_validators: validators.findings.is_empty() && validators.not_run().is_empty(),
        output_checker: if can_check { Some(prepared.output_checker(&engine.builder)) } else { None },
    };
    let mut findings = Vec::new();
    for test in &prepared.problem.authoring.self_tests {
        findings.extend(tools.failure_of(test).unwrap_or_else(|fault| Some(fault.into())));
    }
    findings
}

impl Tools<'_> {
    fn failure_of(&mut self, SelfTest { case, claim }: &SelfTest) -> Result<Option<Finding>> {
        match (claim, self.validators.objection(case, &case.input)?) {
            (Claim::InvalidInput, None) if self.has_all_validators => {
                Ok(Some(Finding::error("this input should be invalid, but no validator objects").file(&case.input)))
            }
            (Claim::InvalidInput, _) => Ok(None),
            (_, Some(objection)) => Ok(Some(validate::invalid_input(case, &objection))),
            (Claim::InvalidOutput(output), None) => self.misjudged(case, output, false),
            (Claim::ValidOutput(output), None) => self.misjudged(case, output, true),
        }
    }

    fn misjudged(&mut self, case: &Case, output: &Path, is_valid: bool) -> Result<Option<Finding>> {
        let Some(output_checker) = &mut self.output_checker else { return Ok(None) };
        let (input, answer) = (TestFile::as_it_is(&case.input)?, TestFile::as_it_is(&case.answer)?);
        let judgement = check_file(output_checker, case, &input, &answer, &TestFile::as_it_is(output)?)?;
        let message = match (is_valid, judgement.is_accepted) {
            (true, false) => format!("this output should be accepted, but: {}", judgement.reason()),
            (false, true) => "this output should be rejected, but the checker accepts it".to_owned(),
            _ => return Ok(None),
        };
        Ok(Some(Finding::error(message).file(output)))
    }
}
