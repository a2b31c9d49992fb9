//! Computes expected answers, with a built-in solver or a program.

use super::BuiltJuryProgram;
use crate::cache::{Cache, Key};
use crate::engine::events::Stage;
use crate::engine::prepared::Purpose;
use crate::engine::test::GivenFiles;
use crate::engine::{Engine, execution};
use crate::files::{TestFile, buffer, test_text};
use crate::judge::run::{Evidence, failure};
use crate::model::{Case, CaseId, Fault, Finding, Io, JuryProgram, Limits, Problem, Result};
use crate::solvers::{self, Solver};
use crate::toolchain::{Builder, Executable, Launcher};
use std::fs::File;

pub struct Computed {
    pub answer: TestFile,
    /// What a built-in solver finds doubtful about the input.
    pub warning: Option<&'static str>,
}

pub fn build(builder: &Builder, problem: &Problem, reference: &JuryProgram) -> Result<BuiltJuryProgram> {
    Ok(match reference {
        JuryProgram::Builtin(name) => BuiltJuryProgram::Builtin(solvers::named(name)),
        JuryProgram::Program(program) => {
            BuiltJuryProgram::Program(builder.build_solution(program, "reference", problem)?)
        }
    })
}

/// One result for each of `inputs`. The outer error is that the reference cannot run at all.
pub fn compute_answers(
    engine: &Engine,
    problem: &Problem,
    reference: &JuryProgram,
    inputs: &[(CaseId, &TestFile)],
    purpose: Purpose,
) -> Result<Vec<Result<Computed, Finding>>> {
    if inputs.is_empty() {
        return Ok(Vec::new());
    }
    engine.events.start_stage(Stage::ComputingAnswers, inputs.len());
    let built = build(&engine.builder, problem, reference)?;
    let results = engine.scheduler.map_with(
        inputs,
        || ReferenceRunner::new(&engine.builder, problem, &built, purpose),
        |runner, _, &(id, input)| {
            engine.events.step_done();
            Ok(runner.answer(&problem.tests.cases[id], input, &engine.builder.cache))
        },
    );
    engine.check_cancelled()?;
    let computed = results.into_iter().collect::<Result<Vec<_>>>()?;
    if let JuryProgram::Program(program) = reference
        && wrote_elsewhere(problem, &computed)
    {
        return Err(Fault::at(&program.origin, "the reference printed nothing for any case")
            .help("check that it reads and writes as the setting `io` says"));
    }
    Ok(computed)
}

/// One empty answer can be right. Nothing but empty answers means that the output went somewhere else.
fn wrote_elsewhere(problem: &Problem, computed: &[Result<Computed, Finding>]) -> bool {
    let cases = &problem.tests.cases;
    computed.len() == cases.len()
        && computed.iter().all(|result| result.as_ref().is_ok_and(|computed| computed.answer.size == 0))
        && !cases.iter().all(|case| case.answer.metadata().is_ok_and(|answer| answer.len() == 0))
}

/// A reference in one slot.
pub struct ReferenceRunner<'a> {
    builder: &'a Builder,
    problem: &'a Problem,
    reference: &'a BuiltJuryProgram,
    purpose: Purpose,
    launcher: Option<Launcher<'a>>,
}

impl<'a> ReferenceRunner<'a> {
    pub fn new(builder: &'a Builder, problem: &'a Problem, reference: &'a BuiltJuryProgram, purpose: Purpose) -> Self {
        Self { builder, problem, reference, purpose, launcher: None }
    }

    pub fn answer(&mut self, case: &Case, input: &TestFile, cache: &Cache) -> Result<Computed, Finding> {
        match self.reference {
            BuiltJuryProgram::Builtin(solver) => self.solve(*solver, case, input),
            BuiltJuryProgram::Program(executable) => {
                let output = buffer::bytes(&self.recall_or_run(executable, case, input, cache)?)?;
                let answer = TestFile::save_output(&output, self.problem.tests.clean_text, self.builder.work())?;
                Ok(Computed { answer, warning: None })
            }
        }
    }

    fn solve(&self, solver: &dyn Solver, case: &Case, input: &TestFile) -> Result<Computed, Finding> {
        let bytes = input.bytes()?;
        let text = match self.purpose {
            Purpose::Grade => test_text::without_trailing_blank_lines(&bytes),
            Purpose::Verify => &bytes,
        };
        let solution = solver.solve(text).map_err(|invalid| {
            let finding = Finding::error(format!("invalid input: {}", invalid.rule));
            finding.file(&case.input).line(invalid.line).help("correct the input, then run `juror regen`")
        })?;
        Ok(Computed { answer: TestFile::save(&solution.answer, self.builder.work())?, warning: solution.warning })
    }

    fn recall_or_run(
        &mut self,
        executable: &'a Executable,
        case: &Case,
        input: &TestFile,
        cache: &Cache,
    ) -> Result<File, Finding> {
        let (io, limits) = (self.problem.task.io(), self.problem.limits);
        let limits = Limits { output: limits.run.output.max(limits.tools.output), ..limits.tools };
        let given = GivenFiles::of(case, input)?;
        let key = Key::of(("answer", executable.key, io, limits, given.key));
        if let Some((_, mut files)) = cache.get::<()>(key)
            && let Some((_, output)) = files.pop()
        {
            return Ok(output);
        }
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        let run = execution::execute(launcher, io, case, &input.open()?, limits)?;
        given.check_unchanged()?;
        let evidence = Evidence { facts: &run.facts, output_size: run.output_size()?, reported_no_memory: false };
        if let Some(failed) = failure(&evidence, limits.with_more_memory(executable.language().memory_allowance)) {
            let how = format!("{}\n{}", failed.reason, launcher.error_text(&run.stderr, 400)?);
            return Err(reference_failed(case, how.trim_end()).help("mend the reference or the input"));
        }
        let help = if *io == Io::Call { "mend the reference or the input" } else { "check the setting `io`" };
        let output = run.output.map_err(|why| reference_failed(case, &why).help(help))?;
        cache.put(key, &(), [("answer", &output)]);
        Ok(output)
    }
}

fn reference_failed(case: &Case, how: &str) -> Finding {
    Finding::error(format!("the reference failed: {how}")).file(&case.input)
}
