//! What a handout needs of the engine: the files of the cases, and a program that passes them.

use super::faultless;
use crate::engine::{self, Engine, Job, Judged, PreparedProblem, Stage};
use crate::files::TestFile;
use crate::model::{Fault, Problem, Program, Result, Verdict, text};

/// So many of the jury's right programs are tried, since the first may be in a language that is not installed.
const MOST_TRIED: usize = 3;

/// Each case's input and answer, generated or computed where they are not stored.
pub fn inputs_and_answers(engine: &Engine, problem: &Problem) -> Result<Vec<[TestFile; 2]>> {
    let prepared = faultless::prepare(engine, problem)?;
    Ok(prepared.usable_tests().map(|(_, test)| [test.input.clone(), test.answer.clone()]).collect())
}

/// One of the jury's right programs that passes every case, if there is one.
pub fn passing_program<'a>(engine: &Engine, problem: &'a Problem) -> Result<Option<&'a Program>> {
    let prepared = faultless::prepare(engine, problem)?;
    let mut programs = problem.authoring.right_programs().into_iter().take(MOST_TRIED);
    let passing = programs.find(|program| run(engine, &prepared, program).is_ok_and(|judged| judged.passes_all()));
    engine.check_cancelled()?;
    Ok(passing)
}

/// Fails unless `program` passes every case.
pub fn check_passes(engine: &Engine, problem: &Problem, program: &Program) -> Result<()> {
    let prepared = faultless::prepare(engine, problem)?;
    let judged = run(engine, &prepared, program)?;
    let failure = judged.cases().iter().find(|case| case.verdict != Verdict::Accepted);
    let how = match (&judged, failure) {
        (Judged::DoesNotCompile(log), _) => format!("does not compile\n{log}"),
        (_, Some(case)) => format!("fails {}: {}", case.name, case.message.as_deref().unwrap_or_default()),
        (_, None) => return Ok(()),
    };
    Err(Fault::new(format!("{} {how}", text::path(&program.origin)).trim_end()))
}

fn run(engine: &Engine, prepared: &PreparedProblem, program: &Program) -> Result<Judged> {
    engine::run_job(engine, Stage::TryingReference, Job::new(prepared, program))
}
