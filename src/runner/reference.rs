//! Computes expected answers, with a built-in solver or a program.

use super::{Runner, execute};
use crate::cache::Key;
use crate::files::{Stored, buffer};
use crate::judge::run::{Evidence, failure};
use crate::model::{Case, Finding, Problem, Program, Reference, Result};
use crate::toolchain::Launcher;
use crate::{sandbox::interrupt, solvers};
use rayon::prelude::*;

pub struct Computed {
    pub answer: Stored,
    pub warning: Option<&'static str>,
}

impl Runner<'_> {
    /// One result for each of `inputs`. The outer error is that the reference cannot run at all.
    pub(super) fn compute_answers(
        &self,
        problem: &Problem,
        reference: &Reference,
        inputs: &[(&Case, &Stored)],
    ) -> Result<Vec<Result<Computed, Finding>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        self.progress.begin("computing answers", inputs.len());
        let computed = match reference {
            Reference::Builtin(name) => inputs.par_iter().map(|(case, input)| self.solve(name, case, input)).collect(),
            Reference::Program(program) => self.run_reference(problem, program, inputs)?,
        };
        interrupt::check()?;
        Ok(computed)
    }

    fn solve(&self, name: crate::model::SolverName, case: &Case, input: &Stored) -> Result<Computed, Finding> {
        self.progress.advance(1);
        interrupt::check()?;
        let solver = solvers::named(name);
        let solution = solver.solve(&buffer::head(&buffer::open(&input.path)?, usize::MAX)?).map_err(|invalid| {
            let finding = Finding::error(format!("invalid input: {}", invalid.rule));
            finding.file(&case.input).line(invalid.line).help("correct the input, then run `juror regen`")
        })?;
        Ok(Computed { answer: Stored::save(&solution.answer, self.workshop.work())?, warning: solution.warning })
    }

    fn run_reference(
        &self,
        problem: &Problem,
        program: &Program,
        inputs: &[(&Case, &Stored)],
    ) -> Result<Vec<Result<Computed, Finding>>> {
        let executable =
            self.workshop.build_tool(&problem.admission.complete(program), "reference", problem.compile_limits)?;
        let limits = crate::model::Limits {
            output: problem.limits.output.max(problem.tool_limits.output),
            ..problem.tool_limits
        };
        let save = |output: &std::fs::File| {
            let bytes = buffer::head(output, usize::MAX)?;
            let bytes =
                if problem.clean_text { crate::files::encoding::clean(&bytes) } else { bytes.as_slice().into() };
            Ok(Computed { answer: Stored::save(&bytes, self.workshop.work())?, warning: None })
        };
        let compute = |launcher: &mut Launcher, &(case, input): &(&Case, &Stored)| {
            self.progress.advance(1);
            let key = Key::of((
                "answer",
                executable.key,
                &problem.io,
                limits,
                problem.clean_text,
                super::suite::stimulus(case, input)?,
            ));
            if let Some((_, output)) = self.workshop.cache.get::<()>(key).and_then(|(_, mut files)| files.pop()) {
                return save(&output);
            }
            let run = execute::execute(launcher, &problem.io, case, &input.open()?, limits)?;
            let failed = |how: String| Finding::error(format!("the reference failed: {how}")).file(&case.input);
            let evidence = Evidence { facts: &run.facts, output_size: run.output_size()?, reported_no_memory: false };
            let allowed = limits.with_more_memory(executable.language().memory_allowance);
            if let Some((_, reason)) = failure(&evidence, allowed) {
                let said = launcher.error_text(&run.stderr, 400)?;
                return Err(
                    failed(format!("{reason}\n{said}").trim_end().to_owned()).help("mend the reference or the input")
                );
            }
            let output = run.output.map_err(|why| failed(why).help("check the setting `io`"))?;
            self.workshop.cache.put(key, &(), [("answer", &output)]);
            save(&output)
        };
        let computed = self.on_slots(inputs, || Launcher::new(self.workshop, &executable, true), compute);
        // One empty answer can be right. Nothing but empty answers means that the output went somewhere else.
        let is_empty =
            |result: &Result<Computed, Finding>| result.as_ref().is_ok_and(|computed| computed.answer.size == 0);
        let was_empty = |case: &Case| case.answer.metadata().is_ok_and(|answer| answer.len() == 0);
        let others_exist = inputs.len() < problem.cases.len();
        if computed.iter().all(is_empty) && !others_exist && !inputs.iter().all(|(case, _)| was_empty(case)) {
            return Err(crate::model::Fault::at(&program.origin, "the reference printed nothing for any case")
                .help("check that it reads and writes as the setting `io` says"));
        }
        Ok(computed)
    }
}
