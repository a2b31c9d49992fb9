//! Computes expected answers, with a built-in solver or a program.

use super::suite::{Purpose, Stimulus};
use super::{Runner, execute};
use crate::cache::{Cache, Key};
use crate::files::{TestFile, buffer, test_text};
use crate::judge::run::{Evidence, failure};
use crate::model::{Case, Fault, Finding, JuryProgram, Limits, Problem, Result};
use crate::sandbox::interrupt;
use crate::solvers::{self, Solver};
use crate::toolchain::{Builder, Executable, Launcher};
use rayon::prelude::*;
use std::fs::File;

pub struct Computed {
    pub answer: TestFile,
    pub warning: Option<&'static str>,
}

/// A reference or a generator, ready to run.
pub enum Maker {
    Builtin(&'static dyn Solver),
    Program(Executable),
}

/// A reference on one thread.
pub struct Answerer<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    maker: &'a Maker,
    purpose: Purpose,
    launcher: Option<Launcher<'a>>,
}

impl Maker {
    pub fn generator(builder: &Builder, problem: &Problem, generator: &JuryProgram) -> Result<Self> {
        Ok(match generator {
            JuryProgram::Builtin(name) => Self::Builtin(solvers::named(name)),
            JuryProgram::Program(program) => {
                Self::Program(builder.build_tool(program, "generator", problem.limits.compile)?)
            }
        })
    }

    pub fn reference(builder: &Builder, problem: &Problem, reference: &JuryProgram) -> Result<Self> {
        Ok(match reference {
            JuryProgram::Builtin(name) => Self::Builtin(solvers::named(name)),
            JuryProgram::Program(program) => Self::Program(builder.build_solution(program, "reference", problem)?),
        })
    }
}

impl<'a> Answerer<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, maker: &'a Maker, purpose: Purpose) -> Self {
        Self { builder, problem, maker, purpose, launcher: None }
    }

    pub fn answer(&mut self, case: &Case, input: &TestFile, cache: &Cache) -> Result<Computed, Finding> {
        interrupt::check()?;
        match self.maker {
            Maker::Builtin(solver) => {
                let bytes = input.bytes()?;
                let text = match self.purpose {
                    Purpose::Grade => test_text::without_trailing_blank_lines(&bytes),
                    Purpose::Verify => &bytes,
                };
                let solution = solver.solve(text).map_err(|invalid| {
                    let finding = Finding::error(format!("invalid input: {}", invalid.rule));
                    finding.file(&case.input).line(invalid.line).help("correct the input, then run `juror regen`")
                })?;
                Ok(Computed {
                    answer: TestFile::save(&solution.answer, self.builder.work())?,
                    warning: solution.warning,
                })
            }
            Maker::Program(executable) => {
                let bytes = buffer::head(&self.output(executable, case, input, cache)?, usize::MAX)?;
                let answer = TestFile::save_output(&bytes, self.problem.tests.clean_text, self.builder.work())?;
                Ok(Computed { answer, warning: None })
            }
        }
    }

    fn output(
        &mut self,
        executable: &'a Executable,
        case: &Case,
        input: &TestFile,
        cache: &Cache,
    ) -> Result<File, Finding> {
        let problem = self.problem;
        let limits =
            Limits { output: problem.limits.run.output.max(problem.limits.tools.output), ..problem.limits.tools };
        let stimulus = Stimulus::of(case, input)?;
        let key = Key::of(("answer", executable.key, problem.task.io(), limits, stimulus.key));
        if let Some((_, output)) = cache.get::<()>(key).and_then(|(_, mut files)| files.pop()) {
            return Ok(output);
        }
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        let run = execute::execute(launcher, problem.task.io(), case, &input.open()?, limits)?;
        stimulus.check_unchanged()?;
        let failed = |how: String| Finding::error(format!("the reference failed: {how}")).file(&case.input);
        let evidence = Evidence { facts: &run.facts, output_size: run.output_size()?, reported_no_memory: false };
        if let Some((_, reason)) = failure(&evidence, limits.with_more_memory(executable.language().memory_allowance)) {
            let said = launcher.error_text(&run.stderr, 400)?;
            return Err(
                failed(format!("{reason}\n{said}").trim_end().to_owned()).help("mend the reference or the input")
            );
        }
        let output = run.output.map_err(|why| failed(why).help("check the setting `io`"))?;
        cache.put(key, &(), [("answer", &output)]);
        Ok(output)
    }
}

impl Runner<'_> {
    /// One result for each of `inputs`. The outer error is that the reference cannot run at all.
    pub(super) fn compute_answers(
        &self,
        problem: &Problem,
        reference: &JuryProgram,
        inputs: &[(&Case, &TestFile)],
        purpose: Purpose,
    ) -> Result<Vec<Result<Computed, Finding>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        self.progress.begin("computing answers", inputs.len());
        let maker = Maker::reference(self.builder, problem, reference)?;
        let new = || Answerer::new(self.builder, problem, &maker, purpose);
        let answer = |answerer: &mut Answerer, &(case, input): &(&Case, &TestFile)| {
            self.progress.advance(1);
            answerer.answer(case, input, &self.builder.cache)
        };
        let JuryProgram::Program(program) = reference else {
            let computed = inputs.par_iter().map_init(new, answer).collect();
            return interrupt::check().map(|()| computed);
        };
        let computed = self.on_slots(inputs, new, answer);
        interrupt::check()?;
        // One empty answer can be right. Nothing but empty answers means that the output went somewhere else.
        let is_empty =
            |result: &Result<Computed, Finding>| result.as_ref().is_ok_and(|computed| computed.answer.size == 0);
        let was_empty = |case: &Case| case.answer.metadata().is_ok_and(|answer| answer.len() == 0);
        let others_exist = inputs.len() < problem.tests.cases.len();
        if computed.iter().all(is_empty) && !others_exist && !inputs.iter().all(|(case, _)| was_empty(case)) {
            return Err(Fault::at(&program.origin, "the reference printed nothing for any case")
                .help("check that it reads and writes as the setting `io` says"));
        }
        Ok(computed)
    }
}
