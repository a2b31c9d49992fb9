//! Finds an input that a program fails, and makes it small.

mod from_class;
mod generators;
mod probe;
mod search;
mod tester;

pub use from_class::{ClassProgram, ClassSearch};
pub use generators::has_generator;
pub use probe::{Failure, is_quick_to_repeat};
pub use search::{Found, SearchSettings, UnusableInputs};
pub use tester::Tester;

use crate::engine::authoring::choice;
use crate::engine::{self, Engine, Job, Judged, PreparedProblem, Purpose, Setup, Slot, Stage, calibrate, review};
use crate::model::{CaseId, Fault, Finding, Problem, Program, Result, Verdict};
use probe::Probe;

/// One program to search a failing input for.
pub struct SearchRequest<'a> {
    pub program: &'a Program,
    pub setup: Setup,
    pub settings: SearchSettings,
    /// A case that it is known to fail, to start from.
    pub failed_case: Option<CaseId>,
    /// Whether the input of a secret case must not be the result.
    pub keeps_secrets: bool,
}

/// Searches with the problem's generator, or else with the accepted programs of the jury and of `class`.
pub fn stress(
    engine: &Engine,
    problem: &Problem,
    program: &Program,
    class: &[ClassProgram],
    settings: SearchSettings,
) -> Result<Found> {
    if has_generator(problem) {
        return with_reference(engine, problem, program, settings);
    }
    choice::check_has_answers(problem)?;
    let mut prepared = engine::prepare(engine, problem, Purpose::Grade);
    calibrate::derive_time_limit(engine, &mut prepared);
    prepared.check_usable()?;
    let judged = judge(engine, &prepared, program)?;
    let has_failed_case = !judged.passes_all() && choice::check_possible(problem).is_ok();
    // A validator lets a case shrink below anything that the tests show.
    if has_failed_case && !problem.authoring.validators.is_empty() {
        return with_reference(engine, problem, program, settings);
    }
    let job = Job { setup: judged.setup(), ..Job::new(&prepared, program) };
    let found = ClassSearch::new(engine, &prepared, class, settings, false).and_then(|search| {
        engine.events.start_stage(Stage::Searching, 1);
        let found =
            engine.scheduler.in_one_slot(|slot| search.search(&mut search.runners(), slot, job, judged.cases()))?;
        let is_outvoted = judged.passes_all() && found.counterexample.is_some();
        let doubts = search.dispute().into_iter().chain(is_outvoted.then(outvoted_warning)).collect();
        Ok(Found { doubts, ..found })
    });
    match found {
        Ok(found) if found.counterexample.is_some() || judged.passes_all() => Ok(found),
        _ if has_failed_case => with_reference(engine, problem, program, settings),
        Ok(_) => as_failed_case(engine, job, &judged),
        Err(fault) => Err(fault),
    }
}

fn outvoted_warning() -> Finding {
    Finding::warning("this program passes every case too, so it may be the others that are wrong")
        .help("work the answer out from the statement")
}

/// Starts from the cases that the program fails, then tries generated inputs.
fn with_reference(engine: &Engine, problem: &Problem, program: &Program, settings: SearchSettings) -> Result<Found> {
    let tester = Tester::new(engine, problem)?;
    let judged = judge(engine, &tester.prepared, program)?;
    let failed_case = cheapest_failure(&tester.prepared, &judged);
    let request = SearchRequest { program, setup: judged.setup(), settings, failed_case, keeps_secrets: false };
    engine.events.start_stage(Stage::Searching, 1);
    engine.scheduler.in_one_slot(|slot| search_for(slot, &tester, &request))
}

/// The smallest case that the program fails, where no new input makes it fail.
fn as_failed_case(engine: &Engine, job: Job, judged: &Judged) -> Result<Found> {
    let id = cheapest_failure(job.prepared, judged).ok_or_else(Fault::bug)?;
    let (case, test) = (&job.prepared.cases()[id], job.prepared.test(id)?);
    let (_, executable) = job.rebuild(&engine.builder)?;
    let mut executor = engine::CaseExecutor::new(&engine.builder, job.prepared, &executable, job.setup.own_files);
    let outcome = engine.scheduler.in_one_slot(|slot| executor.judge(slot, case, test, job.limits))?;
    if outcome.verdict == Verdict::Accepted {
        return Ok(Found { unsteady_on: Some(case.name.clone()), ..Found::default() });
    }
    let origin = Some((format!("case {}", case.name), test.input.size as usize));
    Ok(Found { counterexample: Some(Failure::of(test, outcome)?), origin, ..Found::default() })
}

/// The program's results on the problem's own cases. The error may be that it does not compile.
fn judge(engine: &Engine, prepared: &PreparedProblem, program: &Program) -> Result<Judged> {
    let jobs = [Job::new(prepared, program)];
    let mut results = engine::run_jobs(engine, Stage::Running, &jobs);
    review::try_other_setups(engine, &jobs, &mut results);
    let judged = results.remove(0)?;
    if let Judged::DoesNotCompile(log) = &judged {
        let log = jobs[0].plan(&engine.builder)?.with_own_names(log);
        return Err(Fault::at(&program.origin, format!("it does not compile\n{log}")));
    }
    if let Some(unjudged) = judged.cases().iter().find(|case| case.verdict == Verdict::JudgeError) {
        return Err(Fault::new(unjudged.message.clone().unwrap_or_default()));
    }
    Ok(judged)
}

fn cheapest_failure(prepared: &PreparedProblem, judged: &Judged) -> Option<CaseId> {
    let cases = judged.cases();
    let failed = prepared.usable_tests().filter(|(case, _)| cases[*case].verdict.is_failure());
    failed.min_by_key(|(case, test)| (!is_quick_to_repeat(cases[*case].verdict), test.input.size)).map(|(case, _)| case)
}

pub fn search_for(slot: &Slot, tester: &Tester, request: &SearchRequest) -> Result<Found> {
    let job = Job { setup: request.setup, ..Job::new(&tester.prepared, request.program) };
    let (plan, executable) = job.rebuild(&tester.engine.builder)?;
    let mut probe = Probe::new(slot, tester, &executable, request.setup.own_files, request.keeps_secrets);
    let mut found = search::search(&mut probe, request.settings, request.failed_case)?;
    if let Some(failure) = &mut found.counterexample {
        failure.stderr = plan.with_own_names(&failure.stderr);
        if request.failed_case.is_none() {
            failure.origin =
                Some("This input comes from the problem's generator, and its answer from the reference.".to_owned());
        }
        tester.confirm(&probe.case, &failure.input, &failure.answer)?;
    }
    Ok(found)
}
