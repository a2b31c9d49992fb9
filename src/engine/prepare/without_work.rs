//! Tries unit tests on no program at all. If they pass, they test a file of the teacher's and not the student's.

use crate::cache::Key;
use crate::engine::Engine;
use crate::engine::executor::CaseExecutor;
use crate::engine::prepared::PreparedProblem;
use crate::engine::scheduler::Slot;
use crate::model::{Fault, Program, Result, Verdict};
use crate::toolchain::{Build, OwnFiles};

/// Makes a problem unusable if every program would pass, or if its framework is absent.
pub fn check(engine: &Engine, prepared: &mut PreparedProblem) {
    let Some(suite) = prepared.problem.task.as_unit_tests() else { return };
    if prepared.check_usable().is_err() {
        return;
    }
    match engine.scheduler.in_one_slot(|slot| passes_all(engine, slot, prepared, &suite.empty_program())) {
        Ok(false) => {}
        Ok(true) => prepared.make_unusable(
            Fault::at(&prepared.problem.folder, "every test passes with no student's work at all")
                .help("move the solution out of the tests' folder and provided/, and into solution/"),
        ),
        Err(fault) => prepared.make_unusable(fault),
    }
}

fn passes_all(engine: &Engine, slot: &Slot, prepared: &PreparedProblem, program: &Program) -> Result<bool> {
    let (builder, problem) = (&engine.builder, prepared.problem);
    let plan = builder.plan(program, &problem.admission)?;
    let journal = builder.cache.journal(Key::of(("without work", builder.key(&plan, problem.limits.compile)?)));
    let selectors: Vec<_> = prepared.cases().iter().map(|case| &case.extras.arguments).collect();
    journal.get_or_compute(Key::of((prepared.limits, selectors)), || {
        let Build::Ready(executable) = builder.build(&plan, problem.limits.compile)? else { return Ok(false) };
        let mut executor = CaseExecutor::new(builder, prepared, &executable, OwnFiles::None);
        for (case, test) in prepared.usable_tests() {
            let outcome = executor.judge(slot, &prepared.cases()[case], test, prepared.limits);
            engine.check_cancelled()?;
            if !outcome.is_ok_and(|outcome| outcome.verdict == Verdict::Accepted) {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
