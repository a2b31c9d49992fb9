//! Runs one generator: a built-in solver's, or a program.

use super::BuiltJuryProgram;
use crate::files::buffer;
use crate::model::units::GIB;
use crate::model::{
    Admission, End, Fault, GeneratorCall, GeneratorOutput, INPUT, JuryProgram, Limits, Problem, Result,
};
use crate::solvers;
use crate::toolchain::{Builder, Call, Launcher, Outcome, OwnFiles};
use std::fs::File;

pub const ROLE: &str = "generator";

/// A package's limit on the output of its tools is meant for a checker's messages, and not for tests.
const LEAST_OUTPUT_LIMIT: u64 = GIB;

const STDERR_EXCERPT: usize = 600;

/// A shell's exit status after SIGPIPE.
const CLOSED_PIPE: i32 = 141;

pub fn build(builder: &Builder, problem: &Problem, generator: &JuryProgram) -> Result<BuiltJuryProgram> {
    Ok(match generator {
        JuryProgram::Builtin(name) => BuiltJuryProgram::Builtin(solvers::named(name)),
        JuryProgram::Program(program) => {
            BuiltJuryProgram::Program(Box::new(builder.build_tool(program, ROLE, problem.limits.compile)?))
        }
    })
}

pub fn limits(problem: &Problem) -> Limits {
    let tools = problem.limits.tools;
    Limits { output: tools.output.max(LEAST_OUTPUT_LIMIT), ..tools }
}

/// What a run that succeeded wrote.
pub struct Written {
    /// By their endings, or by their names where one run makes many cases.
    pub files: Vec<(String, File)>,
    pub seed: u64,
    pub stderr: String,
}

/// How a run failed, in words that go on from "the generator".
struct Failure {
    how: String,
    end: End,
}

/// A generator in one slot.
pub struct GeneratorRunner<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    generator: &'a BuiltJuryProgram,
    launcher: Option<Launcher<'a>>,
}

impl<'a> GeneratorRunner<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, generator: &'a BuiltJuryProgram) -> Self {
        Self { builder, problem, generator, launcher: None }
    }

    /// Runs `call` from `seed` on, until an attempt succeeds or none is left.
    pub fn run(&mut self, call: &GeneratorCall, mut seed: u64) -> Result<Written> {
        let mut attempts_left = call.attempts;
        loop {
            attempts_left -= 1;
            let failure = match self.attempt(call, seed)? {
                Ok(written) => return Ok(written),
                Err(failure) => failure,
            };
            if attempts_left == 0 || matches!(failure.end, End::Stopped(_)) {
                let what =
                    format!("{}: the generator {}", call.in_words(seed), self.with_own_names(call, &failure.how));
                return Err(Fault::new(what.trim_end()).help(cure(failure.end)));
            }
            seed = (seed + 1) % (1 << 31);
        }
    }

    fn attempt(&mut self, call: &GeneratorCall, seed: u64) -> Result<Result<Written, Failure>> {
        let executable = match self.generator {
            BuiltJuryProgram::Builtin(solver) => {
                let input = buffer::sealed(&solver.generate(seed, call.size().ok_or_else(Fault::bug)?)[..])?;
                return Ok(Ok(Written { files: vec![(INPUT.to_owned(), input)], seed, stderr: String::new() }));
            }
            BuiltJuryProgram::Program(executable) => executable,
        };
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        launcher.own_files = OwnFiles::WithInputs;
        let (arguments, collect) = (call.arguments_with(seed), names_to_collect(&call.output));
        let outcome = launcher.run(Call { arguments, collect, ..Call::new(limits(self.problem)) })?;
        let (end, stderr) = (outcome.facts.end, launcher.error_text(&outcome.stderr, STDERR_EXCERPT)?);
        if end != End::Exited(0) {
            return Ok(Err(Failure { how: format!("{end}\n{stderr}"), end }));
        }
        Ok(match files_of(outcome, &call.output)? {
            Some(files) => Ok(Written { files, seed, stderr }),
            None => Err(Failure { how: format!("wrote no input\n{stderr}"), end }),
        })
    }

    fn with_own_names(&self, call: &GeneratorCall, message: &str) -> String {
        let JuryProgram::Program(program) = &call.generator else { return message.to_owned() };
        let plan = self.builder.plan(program, &Admission::default());
        plan.map_or_else(|_| message.to_owned(), |plan| plan.with_own_names(message))
    }
}

fn cure(end: End) -> &'static str {
    match end {
        End::Stopped(_) => "mend it, or raise `tool_time_limit` or `tool_memory_limit`",
        End::Exited(CLOSED_PIPE) => "where `head` cuts a command short on purpose, write `(yes || true) | head`",
        _ => "mend it; of the problem's files it gets only those that it or its entry names",
    }
}

fn names_to_collect(output: &GeneratorOutput) -> Vec<String> {
    match output {
        GeneratorOutput::Stdout => Vec::new(),
        GeneratorOutput::Endings { stem, endings } => endings.iter().map(|ending| format!("{stem}.{ending}")).collect(),
        GeneratorOutput::File(_) => vec![".".to_owned()],
    }
}

/// `None` if there is no input among them.
fn files_of(outcome: Outcome, output: &GeneratorOutput) -> Result<Option<Vec<(String, File)>>> {
    let stem = match output {
        GeneratorOutput::Stdout => return Ok(Some(vec![(INPUT.to_owned(), outcome.stdout)])),
        GeneratorOutput::File(_) => return Ok(Some(outcome.files)),
        GeneratorOutput::Endings { stem, .. } => stem,
    };
    let mut files = Vec::new();
    for (name, file) in outcome.files {
        files.push((name[stem.len() + 1..].to_owned(), file));
    }
    if !files.iter().any(|(ending, _)| ending == INPUT) {
        if buffer::size(&outcome.stdout)? == 0 {
            return Ok(None);
        }
        files.push((INPUT.to_owned(), outcome.stdout));
    }
    Ok(Some(files))
}
