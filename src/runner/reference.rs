//! Computes expected answers, with a built-in solver or a program.

use super::suite::{Purpose, Stimulus};
use super::{Runner, execute};
use crate::cache::{Cache, Key};
use crate::files::{Stored, buffer, test_text};
use crate::judge::run::{Evidence, failure};
use crate::model::{Case, Fault, Finding, Limits, Problem, Reference, Result};
use crate::sandbox::interrupt;
use crate::solvers::{self, Solver};
use crate::toolchain::{Executable, Launcher, Workshop};
use rayon::prelude::*;
use std::fs::File;

pub struct Computed {
    pub answer: Stored,
    pub warning: Option<&'static str>,
}

/// A reference or a generator, ready to run.
pub enum Maker {
    Builtin(&'static dyn Solver),
    Program(Executable),
}

/// A reference on one thread.
pub struct Answerer<'a> {
    workshop: &'a Workshop,
    problem: &'a Problem,
    maker: &'a Maker,
    purpose: Purpose,
    launcher: Option<Launcher<'a>>,
}

impl Maker {
    pub fn generator(workshop: &Workshop, problem: &Problem, generator: &Reference) -> Result<Self> {
        Ok(match generator {
            Reference::Builtin(name) => Self::Builtin(solvers::named(name)),
            Reference::Program(program) => {
                Self::Program(workshop.build_tool(program, "generator", problem.compile_limits)?)
            }
        })
    }

    pub fn reference(workshop: &Workshop, problem: &Problem, reference: &Reference) -> Result<Self> {
        Ok(match reference {
            Reference::Builtin(name) => Self::Builtin(solvers::named(name)),
            Reference::Program(program) => Self::Program(workshop.build_solution(program, "reference", problem)?),
        })
    }
}

impl<'a> Answerer<'a> {
    pub fn new(workshop: &'a Workshop, problem: &'a Problem, maker: &'a Maker, purpose: Purpose) -> Self {
        Self { workshop, problem, maker, purpose, launcher: None }
    }

    pub fn answer(&mut self, case: &Case, input: &Stored, cache: &Cache) -> Result<Computed, Finding> {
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
                    answer: Stored::save(&solution.answer, self.workshop.work())?,
                    warning: solution.warning,
                })
            }
            Maker::Program(executable) => {
                let bytes = buffer::head(&self.output(executable, case, input, cache)?, usize::MAX)?;
                let answer = Stored::save_output(&bytes, self.problem.clean_text, self.workshop.work())?;
                Ok(Computed { answer, warning: None })
            }
        }
    }

    fn output(
        &mut self,
        executable: &'a Executable,
        case: &Case,
        input: &Stored,
        cache: &Cache,
    ) -> Result<File, Finding> {
        let problem = self.problem;
        let limits = Limits { output: problem.limits.output.max(problem.tool_limits.output), ..problem.tool_limits };
        let stimulus = Stimulus::of(case, input)?;
        let key = Key::of(("answer", executable.key, &problem.io, limits, stimulus.key));
        if let Some((_, output)) = cache.get::<()>(key).and_then(|(_, mut files)| files.pop()) {
            return Ok(output);
        }
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.workshop, executable, true));
        let run = execute::execute(launcher, &problem.io, case, &input.open()?, limits)?;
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
        reference: &Reference,
        inputs: &[(&Case, &Stored)],
        purpose: Purpose,
    ) -> Result<Vec<Result<Computed, Finding>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        self.progress.begin("computing answers", inputs.len());
        let maker = Maker::reference(self.workshop, problem, reference)?;
        let new = || Answerer::new(self.workshop, problem, &maker, purpose);
        let answer = |answerer: &mut Answerer, &(case, input): &(&Case, &Stored)| {
            self.progress.advance(1);
            answerer.answer(case, input, &self.workshop.cache)
        };
        let Reference::Program(program) = reference else {
            let computed = inputs.par_iter().map_init(new, answer).collect();
            return interrupt::check().map(|()| computed);
        };
        let computed = self.on_slots(inputs, new, answer);
        interrupt::check()?;
        // One empty answer can be right. Nothing but empty answers means that the output went somewhere else.
        let is_empty =
            |result: &Result<Computed, Finding>| result.as_ref().is_ok_and(|computed| computed.answer.size == 0);
        let was_empty = |case: &Case| case.answer.metadata().is_ok_and(|answer| answer.len() == 0);
        let others_exist = inputs.len() < problem.cases.len();
        if computed.iter().all(is_empty) && !others_exist && !inputs.iter().all(|(case, _)| was_empty(case)) {
            return Err(Fault::at(&program.origin, "the reference printed nothing for any case")
                .help("check that it reads and writes as the setting `io` says"));
        }
        Ok(computed)
    }
}
