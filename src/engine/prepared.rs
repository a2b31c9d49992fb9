//! A problem that is ready to judge programs on.

use super::test::Test;
use crate::checker::{OutputChecker, Tools};
use crate::model::{Case, CaseId, Fault, Finding, Limits, Problem, Result, Reveal, text};
use crate::record::{ProblemRecord, TestRecord};
use crate::toolchain::Builder;
use std::collections::HashMap;

pub struct PreparedProblem<'a> {
    pub problem: &'a Problem,
    pub purpose: Purpose,
    pub tools: Tools,
    /// The limits of a submission, with the time limit derived where it has to be.
    pub limits: Limits,
    /// For each case its test, or why it cannot be used.
    pub tests: Vec<Result<Test>>,
    /// For each case, the case whose run gives its result: the first one that is just like it.
    pub run_by: Vec<CaseId>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A reference program only fills in absent answers.
    Grade,
    /// The reference runs on every case, and inputs are held to the letter of the rules.
    Verify,
}

impl<'a> PreparedProblem<'a> {
    pub fn cases(&self) -> &'a [Case] {
        &self.problem.tests.cases
    }

    pub fn test(&self, case: CaseId) -> Result<&Test> {
        self.tests[case].as_ref().map_err(Fault::clone)
    }

    /// The cases that can be used, with their tests.
    pub fn usable_tests(&self) -> impl Iterator<Item = (CaseId, &Test)> {
        CaseId::with_each(&self.tests).filter_map(|(id, test)| Some((id, test.as_ref().ok()?)))
    }

    /// Fails if any case cannot be used, since no grade for the problem can be trusted then.
    pub fn check_usable(&self) -> Result<()> {
        for case in CaseId::all(&self.tests) {
            self.test(case)?;
        }
        Ok(())
    }

    /// Whether `fault` is why one of the cases cannot be used.
    pub fn is_fault_of_a_case(&self, fault: &Fault) -> bool {
        self.tests.iter().any(|test| test.as_ref().err() == Some(fault))
    }

    pub fn output_checker<'s>(&'s self, builder: &'s Builder) -> OutputChecker<'s> {
        OutputChecker::new(builder, self.problem, &self.tools)
    }

    /// How far past its limit a run has to go on, where a package asks for a gap to be shown.
    pub fn grace(&self) -> Option<f64> {
        match self.purpose {
            Purpose::Grade => None,
            Purpose::Verify => self.problem.limits.time_rule.below_slow,
        }
    }

    /// The same for `problem`, which has only the `chosen` cases of this one, in the same order.
    pub fn narrowed(self, problem: &'a Problem, chosen: &[CaseId]) -> Self {
        let mut first_run_by = HashMap::new();
        let mut run_by = Vec::new();
        for (id, &old) in CaseId::with_each(chosen) {
            run_by.push(*first_run_by.entry(self.run_by[old]).or_insert(id));
        }
        let mut tests = Vec::new();
        for (old, test) in CaseId::all(&self.run_by).zip(self.tests) {
            if chosen.contains(&old) {
                tests.push(test);
            }
        }
        Self { problem, tests, run_by, ..self }
    }

    /// Keeps anything from being judged.
    pub fn make_unusable(&mut self, fault: Fault) {
        self.tests.fill_with(|| Err(fault.clone()));
        self.findings.push(Finding::from(fault).problem(&self.problem.name));
    }

    pub fn record(&self) -> ProblemRecord {
        let problem = self.problem;
        let has_manager = problem.task.as_communication().is_some();
        let mut cases = Vec::new();
        for (case, test) in self.cases().iter().zip(&self.tests) {
            // The file of a unit test is no input, and has the other tests too.
            let test = if problem.task.as_unit_tests().is_some() { None } else { test.as_ref().ok() };
            cases.push(TestRecord {
                name: case.name.clone(),
                public: problem.tests.is_shown(case),
                description: case.extras.description.clone(),
                command: case.extras.command.as_ref().and_then(|command| command.text.clone()),
                files: list_of_files(case),
                input: if case.has_input() { test.map(|test| test.input.excerpt.clone()) } else { None },
                answer: if has_manager { None } else { test.map(|test| test.answer.excerpt.clone()) },
            });
        }
        ProblemRecord {
            name: problem.name.clone(),
            max_score: problem.scoring.max_score.rounded(),
            test_points: problem.scoring.max_score.rounded(),
            rubric: problem.scoring.rubric.clone(),
            names: problem.aliases.clone(),
            hand_in: problem.hand_in.clone(),
            reveals_first_failure: problem.tests.reveal == Reveal::FirstFailure,
            time_limit_us: self.limits.cpu.as_micros() as u64,
            memory_limit_bytes: self.limits.memory,
            cases,
        }
    }
}

/// What a command names comes last among a case's files, and first here.
fn list_of_files(case: &Case) -> Option<String> {
    let inputs = case.extras.command.iter().flat_map(|command| &command.invocation.input_names);
    let names: Vec<&String> = inputs.chain(case.extras.files.iter().rev().map(|file| &file.name)).collect();
    (!names.is_empty()).then(|| text::list(names, 30))
}
