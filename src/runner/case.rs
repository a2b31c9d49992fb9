//! Runs one program on one case, and judges it.

use super::Runner;
use super::suite::{Suite, Test};
use crate::checker;
use crate::config::Language;
use crate::files::buffer;
use crate::judge::hints::{self, Hint};
use crate::judge::run::{self, Evidence};
use crate::model::{End, Facts, Fault, Io, Limits, Problem, Resource, Result, Verdict, text};
use crate::record::{Attempt, CaseRecord, Detail};
use crate::sandbox::Placed;
use crate::toolchain::{Call, Launcher};
use std::{fs::File, path::Path};

const EXCERPT: usize = 600;

/// How much longer a repeated run may take by the wall clock, in case other users keep the machine busy.
const PATIENCE_ALONE: u32 = 4;

pub struct Execution {
    pub facts: Facts,
    /// The output, or why there is none.
    pub output: Result<File, String>,
    pub stderr: File,
}

impl Execution {
    pub fn output_size(&self) -> Result<u64> {
        self.output.as_ref().map_or(Ok(0), buffer::size)
    }
}

/// Gives a program its input and takes its output, by the problem's convention.
pub fn execute(launcher: &mut Launcher, io: &Io, input: &Path, limits: Limits) -> Result<Execution> {
    let mut call = Call::new(limits);
    let (input_name, output_name) = match io {
        Io::Stdio => (None, None),
        Io::Args => (Some("input.txt"), Some("output.txt")),
        Io::Files { input, output } => (input.as_deref(), output.as_deref()),
    };
    if *io == Io::Args {
        call.arguments = input_name.into_iter().chain(output_name).map(String::from).collect();
    }
    match input_name {
        None => call.stdin = Some(buffer::sealed(buffer::open(input)?)?),
        Some(name) => call.files.push(Placed { name: name.to_owned(), content: buffer::open(input)? }),
    }
    call.collect.extend(output_name.map(String::from));
    let outcome = launcher.run(call)?;
    let output = match output_name {
        None => Ok(outcome.stdout),
        Some(name) => {
            let file = outcome.files.into_iter().find(|(found, _)| found == name);
            let which = if *io == Io::Args { "named by its second argument" } else { name };
            file.map(|(_, file)| file).ok_or_else(|| format!("it did not write the output file {which}"))
        }
    };
    Ok(Execution { facts: outcome.facts, output, stderr: outcome.stderr })
}

pub fn with_allowance(limits: Limits, language: &Language) -> Limits {
    Limits { memory: limits.memory + language.memory_allowance, ..limits }
}

/// What a case adds to a submission's record.
#[derive(Clone)]
pub struct CaseResult {
    pub record: CaseRecord,
    pub hints: Vec<Hint>,
    /// Whether anything was written where the output belongs.
    pub has_output: bool,
}

impl From<CaseRecord> for CaseResult {
    fn from(record: CaseRecord) -> Self {
        Self { has_output: record.verdict == Verdict::Accepted, record, hints: Vec::new() }
    }
}

impl Runner<'_> {
    pub(super) fn judge_case(&self, suite: &Suite, index: usize, launcher: &mut Launcher) -> CaseResult {
        let name = &suite.problem.cases[index].name;
        let mut judge =
            || self.time_fairly(suite.problem, name, suite.tests[index].as_ref().map_err(Fault::clone)?, launcher);
        // A bug of ours must cost one case its verdict, not the whole class its reports.
        let judged = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&mut judge));
        let judged = judged.unwrap_or_else(|_| Err(Fault::new("juror has a bug; please report the message above")));
        judged.unwrap_or_else(|fault| CaseRecord::faulted(name, &fault).into())
    }

    fn time_fairly(&self, problem: &Problem, name: &str, test: &Test, launcher: &mut Launcher) -> Result<CaseResult> {
        let limits = problem.limits.stretched(launcher.executable.language().time_factor);
        let (first, first_facts) = self.beside_others(|| self.attempt(problem, name, test, launcher, limits))?;
        if !run::is_borderline(&first_facts, limits) {
            return Ok(first);
        }
        let patient = Limits { wall: limits.wall * PATIENCE_ALONE, ..limits };
        let (second, second_facts) = self.alone(|| self.attempt(problem, name, test, launcher, patient))?;
        let attempts =
            vec![Attempt::new(first.record.verdict, &first_facts), Attempt::new(second.record.verdict, &second_facts)];
        let mut counted = if first.record.verdict != Verdict::TimeLimit {
            first
        } else if run::was_starved(&second_facts, limits) {
            let fault = Fault::new("the machine was too busy to time this run").help("grade again when it is quieter");
            CaseRecord::faulted(name, &fault).into()
        } else {
            second
        };
        (counted.record.borderline, counted.record.attempts) = (true, attempts);
        Ok(counted)
    }

    fn attempt(
        &self,
        problem: &Problem,
        name: &str,
        test: &Test,
        launcher: &mut Launcher,
        limits: Limits,
    ) -> Result<(CaseResult, Facts)> {
        let execution = execute(launcher, &problem.io, &test.input.path, run::with_grace(limits))?;
        let (facts, language) = (execution.facts, launcher.executable.language());
        let stderr = || launcher.error_text(&execution.stderr, EXCERPT * 2);
        let last_words = if facts.end == End::Exited(0) { String::new() } else { stderr()? };
        let reported_no_memory = language.out_of_memory.iter().any(|sign| last_words.contains(sign));
        let evidence = Evidence { facts: &facts, output_size: execution.output_size()?, reported_no_memory };
        let check = |output| checker::check(&problem.checker, &test.answer.path, output);
        let (mut detail, mut hints) = (Detail::default(), Vec::new());
        let (verdict, message) = match (run::failure(&evidence, with_allowance(limits, language)), &execution.output) {
            (Some(failure), output) => {
                if failure.0 == Verdict::RunTimeError {
                    self.rule_out_our_fault(problem, language, &facts, &last_words)?;
                }
                if failure.0 == Verdict::RunTimeError || facts.end == End::Stopped(Resource::Wall) {
                    let is_right = evidence.output_size > 0
                        && output.as_ref().is_ok_and(|output| matches!(check(output), Ok(None)));
                    hints = hints::for_crash(facts.end, &last_words, is_right);
                }
                failure
            }
            (None, Err(why)) => (Verdict::WrongAnswer, why.clone()),
            (None, Ok(output)) => match check(output)? {
                None => return Ok((CaseRecord::measured(name, Verdict::Accepted, &facts).into(), facts)),
                Some(rejection) => {
                    (detail.mismatch, detail.diff, hints) = (rejection.mismatch, rejection.diff, rejection.hints);
                    (Verdict::WrongAnswer, rejection.message)
                }
            },
        };
        detail.stderr = stderr()?;
        if let Ok(output) = &execution.output {
            detail.output = text::excerpt(&buffer::head(output, EXCERPT + 1)?, EXCERPT);
        }
        let record = CaseRecord {
            message: Some(message),
            detail: Some(detail.into()),
            ..CaseRecord::measured(name, verdict, &facts)
        };
        Ok((CaseResult { record, hints, has_output: evidence.output_size > 0 }, facts))
    }

    /// A crash counts against a contestant only where a correct program runs.
    fn rule_out_our_fault(&self, problem: &Problem, language: &Language, facts: &Facts, stderr: &str) -> Result<()> {
        let lacks_library =
            stderr.contains("error while loading shared libraries") || stderr.contains("' not found (required by");
        if language.name == crate::config::EXECUTABLE && matches!(facts.end, End::Exited(1 | 127)) && lacks_library {
            return Err(Fault::new(format!("this executable cannot run here: {stderr}")).help("ask for its source"));
        }
        self.workshop.prove(&language.name, problem.compile_limits)
    }
}
