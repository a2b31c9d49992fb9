//! Tries one program on one new input.

use super::generators::InputMaker;
use super::tester::Tester;
use crate::cache::Cache;
use crate::checker::{ValidatorRunner, matching};
use crate::engine::authoring::BuiltJuryProgram;
use crate::engine::authoring::reference::ReferenceRunner;
use crate::engine::{CaseExecutor, CaseOutcome, Purpose, Slot, Test};
use crate::files::TestFile;
use crate::model::{Case, CaseId, Result, Verdict, text};
use crate::record::Counterexample;
use crate::solvers::Solver;
use crate::toolchain::{Executable, OwnFiles};
use std::collections::HashSet;

const EXCERPT: usize = 1000;

/// An input that the program fails, and how.
#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub verdict: Verdict,
    pub message: String,
    pub output: String,
    pub stderr: String,
    /// How it was found, in words for the contestant.
    pub origin: Option<String>,
}

pub enum Trial {
    /// The input is not known to be legal and to have a sure answer, for this reason.
    Unusable(String),
    Passed,
    Failed(Failure),
}

/// One program and its problem's tools in one slot.
pub struct Probe<'a, 's> {
    slot: &'a Slot<'s>,
    tester: &'a Tester<'a>,
    /// New inputs are run as this case is, with its flags.
    pub case: Case,
    executor: CaseExecutor<'a>,
    reference: ReferenceRunner<'a>,
    validators: ValidatorRunner<'a>,
    pub generator: Option<InputMaker<'a>>,
    /// The digests of the inputs that must not be shown.
    secrets: HashSet<blake3::Hash>,
}

impl Failure {
    pub(super) fn of(test: &Test, outcome: CaseOutcome) -> Result<Self> {
        let detail = outcome.detail.unwrap_or_default();
        Ok(Self {
            input: test.input.bytes()?,
            answer: test.answer.bytes()?,
            verdict: outcome.verdict,
            message: outcome.message.unwrap_or_default(),
            output: detail.output,
            stderr: detail.stderr,
            origin: None,
        })
    }

    /// The excerpts that reports show.
    pub fn shown(&self) -> Counterexample {
        Counterexample {
            verdict: self.verdict,
            message: self.message.clone(),
            input: text::excerpt(&self.input, EXCERPT),
            answer: text::excerpt(&self.answer, EXCERPT),
            output: self.output.clone(),
            stderr: self.stderr.clone(),
            origin: self.origin.clone(),
        }
    }
}

impl<'a, 's> Probe<'a, 's> {
    pub fn new(
        slot: &'a Slot<'s>,
        tester: &'a Tester<'a>,
        executable: &'a Executable,
        own_files: OwnFiles,
        keeps_secrets: bool,
    ) -> Self {
        let (builder, prepared) = (&tester.engine.builder, &tester.prepared);
        let (problem, cases) = (prepared.problem, prepared.cases());
        let mut secrets = HashSet::new();
        for (case, test) in prepared.usable_tests() {
            if keeps_secrets && !problem.tests.is_shown(&cases[case]) {
                secrets.insert(test.input.digest);
            }
        }
        Self {
            slot,
            tester,
            // The last case is usually of the group with the widest bounds.
            case: Case { name: "stress".to_owned(), ..cases[cases.len() - 1].clone() },
            executor: CaseExecutor::new(builder, prepared, executable, own_files),
            reference: ReferenceRunner::new(builder, problem, &tester.reference, Purpose::Verify),
            validators: tester.validators.runner(builder),
            generator: tester.generators.in_slot(builder, problem),
            secrets,
        }
    }

    pub fn solver(&self) -> Option<&'static dyn Solver> {
        if let BuiltJuryProgram::Builtin(solver) = self.tester.reference { Some(solver) } else { None }
    }

    /// Whether an input of our own making can be known to be legal.
    pub fn can_validate(&self) -> bool {
        let validators = &self.tester.validators;
        self.solver().is_some() || (!validators.is_empty() && validators.findings.is_empty())
    }

    pub fn check_cancelled(&self) -> Result<()> {
        self.tester.engine.check_cancelled()
    }

    /// Tries one of the problem's own cases. Later inputs take on its flags.
    pub fn try_case(&mut self, case: CaseId) -> Result<Trial> {
        self.case = self.tester.prepared.cases()[case].clone();
        self.judge(self.tester.prepared.test(case)?)
    }

    pub fn try_input(&mut self, input: &[u8]) -> Result<Trial> {
        self.slot.give_way();
        // Most candidates are invalid, and a built-in solver can say so without any file.
        if let Some(Err(invalid)) = self.solver().map(|solver| solver.solve(input)) {
            return Ok(Trial::Unusable(invalid.to_string()));
        }
        let input = TestFile::save(input, self.tester.engine.builder.work())?;
        let trial = self.try_file(&input);
        self.check_cancelled()?;
        trial
    }

    fn try_file(&mut self, input: &TestFile) -> Result<Trial> {
        if self.secrets.contains(&input.digest) {
            return Ok(Trial::Unusable("it is a secret case".to_owned()));
        }
        if let Some(objection) = self.validators.objection(&self.case, &input.path)? {
            return Ok(Trial::Unusable(objection));
        }
        // Thousands of tries would push everything of worth out of the cache.
        let computed = match self.reference.answer(&self.case, input, &Cache::default()) {
            Ok(computed) => computed,
            Err(failure) => return Ok(Trial::Unusable(failure.message)),
        };
        let usable = matching::check_answer(&self.tester.prepared.problem.task, &self.case, &computed.answer);
        match (computed.warning, usable) {
            (Some(doubt), _) => Ok(Trial::Unusable(doubt.to_owned())),
            (None, Err(finding)) => Ok(Trial::Unusable(finding.message)),
            (None, Ok(())) => {
                Test::new(&self.case, input.clone(), computed.answer.clone()).and_then(|test| self.judge(&test))
            }
        }
    }

    fn judge(&mut self, test: &Test) -> Result<Trial> {
        let outcome = self.executor.judge(self.slot, &self.case, test, self.tester.prepared.limits)?;
        if let Some(fault) = outcome.fault {
            return Err(fault);
        }
        if outcome.verdict == Verdict::Accepted {
            return Ok(Trial::Passed);
        }
        Failure::of(test, outcome).map(Trial::Failed)
    }
}

/// Wrong answers and crashes shrink quickly, while each try at a time-out takes the whole limit.
pub fn is_quick_to_repeat(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError)
}
