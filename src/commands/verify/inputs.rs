//! Checks a problem's inputs: that they are valid, what the generator makes, and no repeats.

use crate::checker::Validators;
use crate::engine::authoring::{generate, validate};
use crate::engine::{Engine, PreparedProblem};
use crate::model::Finding;
use std::collections::HashMap;

pub fn invalid(engine: &Engine, prepared: &PreparedProblem, validators: &Validators) -> Vec<Finding> {
    let inputs: Vec<_> = prepared.usable_tests().map(|(case, test)| (case, &test.input)).collect();
    let mut findings = validators.findings.clone();
    findings.extend(validate::objections(engine, validators, &inputs).into_iter().flatten());
    findings
}

pub fn not_as_generated(engine: &Engine, prepared: &PreparedProblem) -> Vec<Finding> {
    let generated_cases = &prepared.problem.authoring.generated_cases;
    let inputs = match generate::inputs(engine, prepared.problem, generated_cases) {
        Ok(inputs) => inputs,
        Err(fault) => return vec![fault.into()],
    };
    let mut findings = Vec::new();
    for (generated, input) in generated_cases.iter().zip(inputs) {
        match (input, &prepared.tests[generated.case]) {
            (Err(fault), _) => findings.push(fault.into()),
            (Ok(input), Ok(test)) if !input.differs_at_most_in_final_newline(&test.input) => {
                let error = Finding::error("this is not what the generator makes").help("run `juror regen`");
                findings.push(error.file(&prepared.cases()[generated.case].input));
            }
            _ => {}
        }
    }
    findings
}

/// A link to another case, or the same input with other arguments, is a repeat on purpose.
pub fn duplicates(prepared: &PreparedProblem) -> Vec<Finding> {
    let problem = prepared.problem;
    let mut first_with_input = HashMap::new();
    let mut findings = Vec::new();
    for (id, test) in prepared.usable_tests() {
        let case = &prepared.cases()[id];
        if case.input.is_symlink() {
            continue;
        }
        let key = (test.given.key, &case.extras.checker_flags);
        let (first, first_answer) = *first_with_input.entry(key).or_insert((case, test.answer.digest));
        if first.name == case.name {
            continue;
        }
        let message = format!("this input is the same as that of case {}", first.name);
        let finding = if first_answer != test.answer.digest && problem.task.compares_with_answers() {
            Finding::new(problem.authoring.strictness, message + ", but its answer differs")
        } else if first.public && !case.public {
            // Repeating a sample among the scored cases is common, and can be meant.
            Finding::warning(message)
        } else {
            Finding::new(problem.authoring.strictness, message)
        };
        findings.push(finding.file(&case.input).help("remove or change one of them"));
    }
    findings
}
