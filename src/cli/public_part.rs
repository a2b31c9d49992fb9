//! The part of a problem that contestants may see, for `check` and `handout`.

use super::options::RunOptions;
use super::selection;
use super::workspace::Workspace;
use crate::model::{CaseId, Expectation, Fault, JurySolution, OutputNames, Problem, Result};
use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

/// The problem with only its shown cases, and with the limits of the whole. Fails if it has no such case.
pub fn of(workspace: &Workspace, options: &RunOptions, problem: &Problem, secrets: &[PathBuf]) -> Result<Problem> {
    if let Some(fault) = &problem.unsupported {
        return Err(fault.clone());
    }
    let tests = &problem.tests;
    let shown: Vec<CaseId> = CaseId::all(&tests.cases).filter(|&id| tests.is_shown(&tests.cases[id])).collect();
    if shown.is_empty() {
        return Err(Fault::at(&problem.folder, "this problem has no public case to check a program on")
            .help("public cases are those in a folder named sample/, and unit tests that are not named as secret"));
    }
    let mut part = problem.clone();
    part.limits = workspace.settled_limits(options, slice::from_ref(problem), secrets, problem)?;
    selection::narrow(&mut part, &shown);
    // They compute absent answers, and show that a failure is not the problem's fault.
    part.authoring.jury = problem.authoring.jury.iter().map(without_cases_in_expectation).collect();
    if part.admission.outputs.is_some() {
        // Beside secret cases a sample needs no output, and would pass unseen.
        part.admission.outputs = Some(Arc::new(OutputNames::new(&problem.names(), &part.tests.cases)));
    }
    Ok(part)
}

fn without_cases_in_expectation(solution: &JurySolution) -> JurySolution {
    let expectation = if solution.expectation.must_pass() { Expectation::of_folder("accepted") } else { None };
    JurySolution { expectation: expectation.unwrap_or_default(), ..solution.clone() }
}
