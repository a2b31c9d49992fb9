//! Computes expected answers, with a built-in solver or a program.

use super::BuiltJuryProgram;
use crate::cache::{Cache, Key};
use crate::engine::Engine;
use crate::engine::effects;
use crate::engine::events::Stage;
use crate::engine::execution::{self, Execution};
use crate::engine::prepared::Purpose;
use crate::engine::test::GivenFiles;
use crate::engine::tool_complaints::tool_complaint;
use crate::files::{TestFile, test_text};
use crate::judge::run::{Evidence, failure};
use crate::model::{
    ANSWER, Case, CaseId, Effect, End, Fault, Finding, Io, JuryProgram, Limits, Problem, Result, Verdict,
};
use crate::solvers::{self, Solver};
use crate::toolchain::{Builder, Crash, Executable, Launcher};
use std::collections::BTreeMap;

pub const ROLE: &str = "reference";

#[derive(Clone)]
pub struct Computed {
    pub answer: TestFile,
    /// One for each of the effects that the case expects.
    pub effects: Vec<TestFile>,
    /// What a built-in solver finds doubtful about the input.
    pub warning: Option<&'static str>,
}

impl Computed {
    pub fn of(answer: TestFile) -> Self {
        Self { answer, effects: Vec::new(), warning: None }
    }
}

pub fn build(builder: &Builder, problem: &Problem, reference: &JuryProgram) -> Result<BuiltJuryProgram> {
    Ok(match reference {
        JuryProgram::Builtin(name) => BuiltJuryProgram::Builtin(solvers::named(name)),
        JuryProgram::Program(program) => {
            BuiltJuryProgram::Program(Box::new(builder.build_solution(program, ROLE, problem)?))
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
    let has_effects =
        |computed: &Computed| computed.effects.iter().any(|effect| !["", "0\n"].contains(&&*effect.excerpt));
    computed.len() == cases.len()
        && !computed.iter().flatten().any(has_effects)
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
            BuiltJuryProgram::Builtin(_) if case.extras.command.is_some() => {
                Err(reference_failed(case, "a built-in solver runs no command").help("name a program as the reference"))
            }
            BuiltJuryProgram::Builtin(solver) => self.solve(*solver, case, input),
            BuiltJuryProgram::Program(executable) => {
                let mut files = self.recall_or_run(executable, case, input, cache)?;
                let answer = files.remove(ANSWER).ok_or_else(Fault::bug)?;
                let effects = (0..case.expected().len()).filter_map(|at| files.remove(&at.to_string())).collect();
                Ok(Computed { answer, effects, warning: None })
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
        Ok(Computed {
            answer: TestFile::save(&solution.answer, self.builder.work())?,
            effects: Vec::new(),
            warning: solution.warning,
        })
    }

    /// The answer, and under its position each of the effects that the case expects.
    fn recall_or_run(
        &mut self,
        executable: &'a Executable,
        case: &Case,
        input: &TestFile,
        cache: &Cache,
    ) -> Result<BTreeMap<String, TestFile>, Finding> {
        let (io, limits) = (self.problem.task.io(), self.problem.limits);
        let limits = Limits { output: limits.run.output.max(limits.tools.output), ..limits.tools };
        let given = GivenFiles::of(case, input)?;
        let (clean_text, work) = (self.problem.tests.clean_text, self.builder.work());
        let key = Key::of(("answer", executable.key, io, limits, given.key, clean_text));
        if let Some(((), files)) = cache.get_tests(key, work) {
            return Ok(files);
        }
        let launcher = self.launcher.get_or_insert_with(|| Launcher::new(self.builder, executable, true));
        let run = execution::execute(launcher, io, case, &input.open()?, limits)?;
        given.check_unchanged()?;
        let evidence = Evidence { facts: &run.facts, output_size: run.output_size()?, reported_no_memory: false };
        if let Some(failed) = failure(&evidence, limits.with_more_memory(executable.language().memory_allowance))
            && !(failed.verdict == Verdict::RunTimeError && is_meant_error(launcher, case, &run)?)
        {
            let how = format!("{}\n{}", failed.reason, launcher.error_text(&run.stderr, 400)?);
            let help = match (&case.extras.command, run.facts.end) {
                _ if run.is_end_of_other_tool => {
                    "mend the case's command, or state its exit code in a .rc file".to_owned()
                }
                (Some(_), End::Exited(code)) if !launcher.reports_uncaught_error(&run.stderr)? => {
                    format!("mend the reference, or write {code} into the case's .rc file")
                }
                _ => "mend the reference or the input".to_owned(),
            };
            return Err(reference_failed(case, how.trim_end()).help(help));
        }
        check_tools(launcher, case, &run)?;
        let help = if *io == Io::Call { "mend the reference or the input" } else { "check the setting `io`" };
        let output = run.output.map_err(|why| reference_failed(case, &why).help(help))?;
        let mut results = BTreeMap::from([(ANSWER.to_owned(), TestFile::save_output(&output, clean_text, work)?)]);
        for (at, (expected, found)) in case.expected().iter().zip(run.effects).enumerate() {
            let absence = reference_failed(case, &format!("it did not leave {}", expected.effect));
            let found = found.ok_or_else(|| absence.help("mend the reference, or remove that file from the case"))?;
            results.insert(at.to_string(), TestFile::save_output(&found, false, work)?);
        }
        cache.put_tests(key, &(), &results);
        Ok(results)
    }
}

/// Whether the reference's exit code is an answer. A new one is, if the case states any and no runtime reports a crash.
fn is_meant_error(launcher: &Launcher, case: &Case, run: &Execution) -> Result<bool> {
    let (Some(stored), end) = (case.exit_code(), run.facts.end) else { return Ok(false) };
    if end.exit_code() == Some(stored) {
        return Ok(!effects::is_unwanted_crash(launcher, case, run)?);
    }
    Ok(matches!(end, End::Exited(_)) && launcher.crash(&run.stderr)? < Some(Crash::Report))
}

/// Fails if another tool of the case's command complained, unless the case checks what is said on stderr.
fn check_tools(launcher: &Launcher, case: &Case, run: &Execution) -> Result<(), Finding> {
    if case.extras.command.is_none() || case.expected().iter().any(|expected| expected.effect == Effect::Stderr) {
        return Ok(());
    }
    let Some(complaint) = tool_complaint(case, &launcher.error_text(&run.stderr, 4096)?) else { return Ok(()) };
    let finding = Finding::error(format!("with the reference, a tool of the command fails\n{}", complaint.line));
    Err(finding
        .file(&case.input)
        .help("mend the case's .run file; if that is meant, send the tool's stderr to /dev/null"))
}

fn reference_failed(case: &Case, how: &str) -> Finding {
    Finding::error(format!("the reference failed: {how}")).file(&case.input)
}
