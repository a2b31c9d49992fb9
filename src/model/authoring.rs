//! What a problem's setters use to make and check its tests. Grading needs little of it.

use super::{Case, Finding, Generation, JuryProgram, JurySolution, Program, Severity, Tool, Work};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Authoring {
    /// What computes the answers.
    pub reference: Option<JuryProgram>,
    /// Whether a right program that is not at hand is known to pass every case, as a handout says of its own.
    pub reference_passes: bool,
    /// What makes inputs from a seed and a size.
    pub generator: Option<JuryProgram>,
    /// What the list of tests makes beside the judged cases: self-tests, settings, and samples that are only shown.
    pub other_generations: Vec<Arc<Generation>>,
    /// Files among the generated ones that no entry of the list makes.
    pub unlisted: Vec<PathBuf>,
    pub validators: Vec<Tool>,
    pub self_tests: Vec<SelfTest>,
    pub jury: Vec<JurySolution>,
    /// Answers without an input.
    pub unpaired: Vec<PathBuf>,
    /// The severity of flaws that published packages commonly have, such as a repeated input.
    pub strictness: Severity,
    /// What loading noticed about the jury's solutions and tools. Only `verify` shows it.
    pub verify_findings: Vec<Finding>,
}

impl Authoring {
    /// The jury's programs that have to be right on every case.
    pub fn accepted_solutions(&self) -> Vec<&Program> {
        let mut programs = Vec::new();
        for solution in self.jury.iter().filter(|solution| solution.expectation.must_pass()) {
            if let Work::Program(program) = &solution.work {
                programs.push(program);
            }
        }
        programs
    }

    /// The reference if it is a program, and then the accepted solutions.
    pub fn right_programs(&self) -> Vec<&Program> {
        let mut programs = self.accepted_solutions();
        if let Some(JuryProgram::Program(reference)) = &self.reference {
            programs.insert(0, reference);
        }
        programs
    }
}

/// A case that tests the tools rather than a submission.
#[derive(Clone, Debug)]
pub struct SelfTest {
    pub case: Case,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub enum Claim {
    InvalidInput,
    InvalidOutput(PathBuf),
    ValidOutput(PathBuf),
}
