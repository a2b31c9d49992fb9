//! Runs one program on one case, and judges it.

use super::Runner;
use super::suite::{Suite, Test};
use crate::checker;
use crate::config::Language;
use crate::files::buffer;
use crate::judge::run::{self, Evidence};
use crate::model::{End, Facts, Fault, Io, Limits, Problem, Result, Verdict, text};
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

impl Runner<'_> {
    pub(super) fn judge_case(&self, suite: &Suite, index: usize, launcher: &mut Launcher) -> CaseRecord {
        let name = &suite.problem.cases[index].name;
        let mut judge =
            || self.time_fairly(suite.problem, name, suite.tests[index].as_ref().map_err(Fault::clone)?, launcher);
        // A bug of ours must cost one case its verdict, not the whole class its reports.
        let judged = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&mut judge));
        let judged = judged.unwrap_or_else(|_| Err(Fault::new("juror has a bug; please report the message above")));
        judged.unwrap_or_else(|fault| CaseRecord::faulted(name, &fault))
    }

    fn time_fairly(&self, problem: &Problem, name: &str, test: &Test, launcher: &mut Launcher) -> Result<CaseRecord> {
        let limits = problem.limits.stretched(launcher.executable.language().time_factor);
        let (first, first_facts) = self.beside_others(|| self.attempt(problem, name, test, launcher, limits))?;
        if !run::is_borderline(&first_facts, limits) {
            return Ok(first);
        }
        let patient = Limits { wall: limits.wall * PATIENCE_ALONE, ..limits };
        let (second, second_facts) = self.alone(|| self.attempt(problem, name, test, launcher, patient))?;
        let attempts = vec![Attempt::new(first.verdict, &first_facts), Attempt::new(second.verdict, &second_facts)];
        let counted = if first.verdict != Verdict::TimeLimit {
            first
        } else if run::was_starved(&second_facts, limits) {
            let fault = Fault::new("the machine was too busy to time this run").help("grade again when it is quieter");
            CaseRecord::faulted(name, &fault)
        } else {
            second
        };
        Ok(CaseRecord { borderline: true, attempts, ..counted })
    }

    fn attempt(
        &self,
        problem: &Problem,
        name: &str,
        test: &Test,
        launcher: &mut Launcher,
        limits: Limits,
    ) -> Result<(CaseRecord, Facts)> {
        let execution = execute(launcher, &problem.io, &test.input.path, run::with_grace(limits))?;
        let (facts, language) = (execution.facts, launcher.executable.language());
        let ended_well = facts.end == End::Exited(0);
        let stderr = if ended_well { String::new() } else { launcher.error_text(&execution.stderr, EXCERPT * 2)? };
        let reported_no_memory = language.out_of_memory.iter().any(|sign| stderr.contains(sign));
        let evidence = Evidence { facts: &facts, output_size: execution.output_size()?, reported_no_memory };
        let mut detail = Detail::default();
        let (verdict, message) = match (run::failure(&evidence, with_allowance(limits, language)), &execution.output) {
            (Some(failure), _) => failure,
            (None, Err(why)) => (Verdict::WrongAnswer, why.clone()),
            (None, Ok(output)) => match checker::check(&problem.checker, &test.answer.path, output)? {
                None => return Ok((CaseRecord::measured(name, Verdict::Accepted, &facts), facts)),
                Some(rejection) => {
                    (detail.mismatch, detail.diff) = (rejection.mismatch, rejection.diff);
                    (Verdict::WrongAnswer, rejection.message)
                }
            },
        };
        if verdict == Verdict::RunTimeError {
            self.rule_out_our_fault(problem, language, &facts, &stderr)?;
        }
        detail.stderr = launcher.error_text(&execution.stderr, EXCERPT * 2)?;
        if let Ok(output) = &execution.output {
            detail.output = text::excerpt(&buffer::head(output, EXCERPT + 1)?, EXCERPT);
        }
        let record = CaseRecord {
            message: Some(message),
            detail: Some(detail.into()),
            ..CaseRecord::measured(name, verdict, &facts)
        };
        Ok((record, facts))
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
