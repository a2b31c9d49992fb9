//! Gets a problem ready: its tools built, every input readable and valid, every answer present and trusted.

use super::reference::Computed;
use super::{Runner, doubts};
use crate::cache::Key;
use crate::checker::{CheckRequest, Judgement, OutputChecker, Tools};
use crate::files::TestFile;
use crate::model::{Case, Fault, Finding, JuryProgram, Limits, Problem, Result, text, units};
use crate::record::{ProblemRecord, TestRecord};
use rayon::prelude::*;
use std::collections::HashMap;

/// A case's input, and its answer if one is stored.
pub type Files = (Result<TestFile>, Option<Result<TestFile>>);

pub struct Test {
    pub input: TestFile,
    pub answer: TestFile,
    stimulus: Stimulus,
    /// Equal for tests that run and are checked alike.
    pub key: Key,
}

/// All that a program gets from a case.
pub struct Stimulus {
    pub key: Key,
    files: Vec<TestFile>,
}

pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub purpose: Purpose,
    pub tools: Tools,
    /// The problem's, with the time limit derived where it has to be.
    pub limits: Limits,
    /// One for each case.
    pub tests: Vec<Result<Test>>,
    /// For each case, the first one that is just like it. They share a run.
    pub twins: Vec<usize>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A reference program only fills in absent answers.
    Grade,
    Verify,
}

impl Test {
    pub fn new(case: &Case, input: TestFile, answer: TestFile) -> Result<Self> {
        let stimulus = Stimulus::of(case, &input)?;
        let key = Key::of((stimulus.key, answer.digest, answer.original, &case.extras.checker_flags));
        Ok(Self { input, answer, stimulus, key })
    }

    /// A result counts only if this holds after the run.
    pub fn check_unchanged(&self) -> Result<()> {
        self.stimulus.check_unchanged()?;
        self.answer.check_unchanged()
    }
}

impl Stimulus {
    pub fn of(case: &Case, input: &TestFile) -> Result<Self> {
        let mut files = vec![input.clone()];
        for file in &case.extras.files {
            files.push(TestFile::as_it_is(&file.path)?);
        }
        let names: Vec<_> = case.extras.files.iter().map(|file| &file.name).collect();
        let digests: Vec<_> = files.iter().map(|file| file.digest).collect();
        Ok(Self { key: Key::of((digests, names, &case.extras.arguments)), files })
    }

    pub fn check_unchanged(&self) -> Result<()> {
        self.files.iter().try_for_each(TestFile::check_unchanged)
    }
}

/// Asks the checker about one stored file as the output, with another as the answer.
pub fn check_stored(
    output_checker: &mut OutputChecker,
    case: &Case,
    input: &TestFile,
    answer: &TestFile,
    output: &TestFile,
) -> Result<Judgement> {
    let question = CheckRequest { case, input: &input.open()?, answer: &answer.open()?, notes: &[] };
    let judgement = output_checker.check(&question, &output.open()?)?;
    [input, answer, output].into_iter().try_for_each(TestFile::check_unchanged)?;
    Ok(judgement)
}

impl Runner<'_> {
    pub(super) fn read_files(&self, problem: &Problem, case: &Case) -> Files {
        let read = |path| TestFile::read(path, problem.tests.clean_text, self.builder.work());
        let is_generated = || {
            problem.authoring.generated_cases.iter().any(|recipe| problem.tests.cases[recipe.case].name == case.name)
        };
        let input = read(&case.input)
            .map_err(|fault| if is_generated() { fault.help("`juror regen` generates it") } else { fault });
        (input, case.has_answer.then(|| read(&case.answer)))
    }

    pub(super) fn prepare<'p>(&self, problem: &'p Problem, purpose: Purpose) -> Suite<'p> {
        let mut files: Vec<_> = problem.tests.cases.par_iter().map(|case| self.read_files(problem, case)).collect();
        let mut findings = problem.findings.clone();
        if purpose == Purpose::Grade {
            findings.extend(self.generate_absent(problem, &mut files));
        }
        findings.extend(doubts::about_files(problem, &files, purpose));
        let tools = problem.unsupported.clone().map_or_else(|| Tools::build(self.builder, problem), Err);
        let (tools, broken) = tools.map_or_else(|fault| (Tools::default(), Some(fault)), |tools| (tools, None));
        let computed = self.answers_wanted(problem, &files, purpose);

        let mut output_checker = OutputChecker::new(self.builder, problem, &tools);
        let mut tests = Vec::new();
        for ((case, (input, stored)), computed) in problem.tests.cases.iter().zip(files).zip(computed) {
            if purpose == Purpose::Verify {
                findings.extend(verify_findings(case, computed.as_ref()));
            }
            let test = broken.clone().map_or(input, Err).map_err(Finding::from).and_then(|input| {
                let answer = self.settle(problem, case, &input, stored, computed, &mut output_checker)?;
                Ok(Test::new(case, input, answer)?)
            });
            findings.extend(test.as_ref().err().filter(|finding| !findings.contains(finding)).cloned());
            tests.push(test.map_err(|finding| Fault::from(&finding)));
        }
        drop(output_checker);
        let mut first_with = HashMap::new();
        let twin = |(at, test): (usize, &Result<Test>)| {
            test.as_ref().map_or(at, |test| *first_with.entry(test.key).or_insert(at))
        };
        let twins = tests.iter().enumerate().map(twin).collect();
        let findings = findings.into_iter().map(|finding| finding.problem(&problem.name)).collect();
        Suite { problem, purpose, tools, limits: problem.limits.run, tests, twins, findings }
    }

    /// The reference's answer for each case that needs one.
    fn answers_wanted(
        &self,
        problem: &Problem,
        files: &[Files],
        purpose: Purpose,
    ) -> Vec<Option<Result<Computed, Finding>>> {
        let is_always_run =
            purpose == Purpose::Verify || matches!(problem.authoring.reference, Some(JuryProgram::Builtin(_)));
        let wanted = (0..files.len()).filter(|&at| is_always_run || !problem.tests.cases[at].has_answer);
        let readable = wanted.filter_map(|at| Some((at, (&problem.tests.cases[at], files[at].0.as_ref().ok()?))));
        let (places, inputs): (Vec<usize>, Vec<_>) = readable.unzip();
        let mut computed: Vec<_> = files.iter().map(|_| None).collect();
        let reference = problem.authoring.reference.as_ref().filter(|_| problem.task.as_batch().is_some());
        match reference.map(|reference| self.compute_answers(problem, reference, &inputs, purpose)) {
            Some(Ok(results)) => places.iter().zip(results).for_each(|(&at, result)| computed[at] = Some(result)),
            Some(Err(fault)) => places.iter().for_each(|&at| computed[at] = Some(Err(fault.clone().into()))),
            None => {}
        }
        computed
    }

    /// The answer to judge by.
    fn settle(
        &self,
        problem: &Problem,
        case: &Case,
        input: &TestFile,
        stored: Option<Result<TestFile>>,
        computed: Option<Result<Computed, Finding>>,
        output_checker: &mut OutputChecker,
    ) -> Result<TestFile, Finding> {
        let answer = match (stored.transpose()?, computed.transpose()?) {
            (Some(stored), Some(Computed { answer: computed, .. })) if !is_confirmed(problem, &stored, &computed) => {
                // For a checker program, an answer file need not be a valid output at all.
                let (answer, output) =
                    if problem.task.compares_with_answers() { (&computed, &stored) } else { (&stored, &computed) };
                let judgement = check_stored(output_checker, case, input, answer, output)?;
                if !judgement.is_accepted {
                    let message = format!(
                        "the stored answer of case {} contradicts the reference: {}",
                        case.name,
                        judgement.reason()
                    );
                    return Err(Finding::error(message)
                        .file(&case.answer)
                        .help("if the reference is right, run `juror regen`"));
                }
                stored
            }
            (Some(stored), _) => stored,
            (None, Some(computed)) => computed.answer,
            (None, None) if problem.task.interactor().is_some() => TestFile::save(b"", self.builder.work())?,
            (None, None) => {
                let name = text::path(case.answer.file_name().unwrap_or_default().as_ref());
                let finding =
                    Finding::error("this input has no answer, and the problem has no reference").file(&case.input);
                return Err(finding.help(format!("add {name}, or name a reference with --reference")));
            }
        };
        if answer.size > problem.limits.run.output && problem.task.compares_with_answers() {
            let message =
                format!("the answer is larger than the output limit of {}", units::Size(problem.limits.run.output));
            return Err(Finding::error(message).file(&case.answer).help("raise `output_limit`"));
        }
        Ok(answer)
    }
}

/// A built-in solver speaks for the content of an answer, and not for how its file ends.
fn is_confirmed(problem: &Problem, stored: &TestFile, computed: &TestFile) -> bool {
    match problem.authoring.reference {
        Some(JuryProgram::Builtin(_)) => stored.differs_at_most_in_final_newline(computed),
        _ => stored.digest == computed.digest,
    }
}

fn verify_findings(case: &Case, computed: Option<&Result<Computed, Finding>>) -> Vec<Finding> {
    let Some(Ok(computed)) = computed else { return Vec::new() };
    let absent =
        (!case.has_answer).then(|| Finding::error("this input has no stored answer").help("run `juror regen`"));
    computed.warning.map(Finding::warning).into_iter().chain(absent).map(|finding| finding.file(&case.input)).collect()
}

impl Suite<'_> {
    pub fn test(&self, index: usize) -> Result<&Test> {
        self.tests[index].as_ref().map_err(Fault::clone)
    }

    /// Why no grade for this problem can be trusted.
    pub fn fault(&self) -> Option<&Fault> {
        self.tests.iter().find_map(|test| test.as_ref().err())
    }

    /// How far past its limit a run has to go on, where a package asks for a gap to be shown.
    pub fn grace(&self) -> Option<f64> {
        self.problem.limits.time_rule.below_slow.filter(|_| self.purpose == Purpose::Verify)
    }

    /// Keeps anything from being judged.
    pub fn condemn(&mut self, fault: Fault) {
        self.tests.iter_mut().for_each(|test| *test = Err(fault.clone()));
        self.findings.push(Finding::from(fault).problem(&self.problem.name));
    }

    pub fn record(&self) -> ProblemRecord {
        let problem = self.problem;
        let case = |(case, test): (&Case, &Result<Test>)| {
            let (input, answer) =
                test.as_ref().ok().map(|test| (test.input.excerpt.clone(), test.answer.excerpt.clone())).unzip();
            TestRecord { name: case.name.clone(), public: case.public || problem.tests.reveals_secrets, input, answer }
        };
        ProblemRecord {
            name: problem.name.clone(),
            max_score: problem.scoring.max_score.rounded(),
            test_points: problem.scoring.max_score.rounded(),
            rubric: problem.scoring.rubric.clone(),
            names: problem.aliases.clone(),
            time_limit_us: self.limits.cpu.as_micros() as u64,
            memory_limit_bytes: self.limits.memory,
            cases: problem.tests.cases.iter().zip(&self.tests).map(case).collect(),
        }
    }
}
