//! Tries one program on one new input.

use super::Kit;
use crate::cache::Cache;
use crate::checker::ValidatorsAtWork;
use crate::files::TestFile;
use crate::model::{Case, Fault, Result, Verdict, text};
use crate::record::Counterexample;
use crate::runner::generate::InputMaker;
use crate::runner::reference::{Answerer, Maker};
use crate::runner::{Runner, station::Station, suite::Purpose, suite::Test};
use crate::sandbox::interrupt;
use crate::solvers::Solver;
use crate::toolchain::Executable;
use std::collections::HashSet;

const EXCERPT: usize = 1000;

#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub verdict: Verdict,
    pub message: String,
    pub output: String,
    pub stderr: String,
}

pub enum Trial {
    /// Not known to be a legal input with a sure answer.
    Unusable(String),
    Passed,
    Failed(Failure),
}

pub struct Probe<'a> {
    runner: &'a Runner<'a>,
    kit: &'a Kit<'a>,
    /// New inputs are run as this case is, with its flags.
    case: Case,
    station: Station<'a>,
    answerer: Answerer<'a>,
    validators: ValidatorsAtWork<'a>,
    pub generator: Option<InputMaker<'a>>,
    /// Inputs that must not be shown.
    secrets: HashSet<blake3::Hash>,
}

impl Failure {
    pub fn shown(&self) -> Counterexample {
        let (input, answer) = (text::excerpt(&self.input, EXCERPT), text::excerpt(&self.answer, EXCERPT));
        Counterexample {
            verdict: self.verdict,
            message: self.message.clone(),
            input,
            answer,
            output: self.output.clone(),
            stderr: self.stderr.clone(),
        }
    }
}

impl<'a> Probe<'a> {
    pub(super) fn new(
        runner: &'a Runner<'a>,
        kit: &'a Kit<'a>,
        executable: &'a Executable,
        keep_secrets: bool,
    ) -> Self {
        let (builder, problem) = (runner.builder, kit.suite.problem);
        let cases = problem
            .tests
            .cases
            .iter()
            .zip(&kit.suite.tests)
            .filter(|(case, _)| keep_secrets && !case.public && !problem.tests.reveals_secrets);
        Self {
            runner,
            kit,
            // The last case is usually of the group with the widest bounds.
            case: Case { name: "stress".to_owned(), ..problem.tests.cases[problem.tests.cases.len() - 1].clone() },
            station: Station::new(builder, &kit.suite, executable),
            answerer: Answerer::new(builder, problem, &kit.reference, Purpose::Verify),
            validators: kit.validators.at_work(builder),
            generator: kit.generator.as_ref().map(|generator| InputMaker::new(builder, problem, generator)),
            secrets: cases.filter_map(|(_, test)| Some(test.as_ref().ok()?.input.digest)).collect(),
        }
    }

    pub fn solver(&self) -> Option<&'static dyn Solver> {
        if let Maker::Builtin(solver) = self.kit.reference { Some(solver) } else { None }
    }

    /// Whether an input of our own making can be known to be legal.
    pub fn can_validate(&self) -> bool {
        self.solver().is_some() || (!self.kit.validators.is_empty() && self.kit.validators.findings.is_empty())
    }

    /// One of the problem's own cases, whose name comes back too. Later inputs take on its flags.
    pub fn try_case(&mut self, index: usize) -> Result<(String, Trial)> {
        let (case, test) =
            (&self.kit.suite.problem.tests.cases[index], self.kit.suite.tests[index].as_ref().map_err(Fault::clone)?);
        self.case = case.clone();
        Ok((case.name.clone(), self.judge(test)?))
    }

    pub fn try_input(&mut self, input: &[u8]) -> Result<Trial> {
        // Most candidates are invalid, and a built-in solver can say so without any file.
        if let Some(Err(invalid)) = self.solver().map(|solver| solver.solve(input)) {
            return Ok(Trial::Unusable(invalid.to_string()));
        }
        let input = TestFile::save(input, self.runner.builder.work())?;
        let trial = self.try_stored(&input);
        let _ = std::fs::remove_file(&input.path);
        interrupt::check().and(trial)
    }

    fn try_stored(&mut self, input: &TestFile) -> Result<Trial> {
        if self.secrets.contains(&input.digest) {
            return Ok(Trial::Unusable("it is a secret case".to_owned()));
        }
        // Thousands of tries would push everything of worth out of the cache.
        let answered = self.runner.beside_others(|| match self.validators.objection(&self.case, &input.path)? {
            Some(objection) => Ok(Err(objection)),
            None => Ok::<_, Fault>(
                self.answerer.answer(&self.case, input, &Cache::default()).map_err(|finding| finding.message),
            ),
        })?;
        let computed = match answered {
            Ok(computed) => computed,
            Err(why) => return Ok(Trial::Unusable(why)),
        };
        let trial = match computed.warning {
            Some(doubt) => Ok(Trial::Unusable(doubt.to_owned())),
            None => Test::new(&self.case, input.clone(), computed.answer.clone()).and_then(|test| self.judge(&test)),
        };
        let _ = std::fs::remove_file(&computed.answer.path);
        trial
    }

    fn judge(&mut self, test: &Test) -> Result<Trial> {
        let record = self.runner.judge_case(&mut self.station, &self.case, test, self.kit.suite.limits).record;
        let (message, detail) = (record.message.unwrap_or_default(), record.detail.unwrap_or_default());
        Ok(match record.verdict {
            Verdict::Accepted => Trial::Passed,
            Verdict::JudgeError => return Err(Fault::new(message)),
            verdict => Trial::Failed(Failure {
                input: test.input.bytes()?,
                answer: test.answer.bytes()?,
                verdict,
                message,
                output: detail.output,
                stderr: detail.stderr,
            }),
        })
    }
}
