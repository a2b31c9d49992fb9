//! Checks test sets, and gathers everything that is wrong with them.

mod inputs;
mod jury;
mod margins;
mod narrowed;
mod part;
mod self_tests;
mod strength;
mod trivial_outputs;

pub use narrowed::Narrowed;
pub use part::{Part, left_out};

use crate::checker::Validators;
use crate::engine::calibrate::{self, TimedSolution};
use crate::engine::{self, Engine, Event, PreparedProblem, Purpose};
use crate::model::{Finding, Problem, Result, Severity, Work};
use crate::record::{Command, ProblemRecord, Record, SubmissionRecord};

/// A few problems keep the slots busy, and a whole contest's builds are never on disk at once.
const PROBLEMS_AT_ONCE: usize = 3;

struct Verified {
    problem: ProblemRecord,
    solutions: Vec<SubmissionRecord>,
    findings: Vec<Finding>,
}

/// With `stop_at`, it goes no further once there is a finding of that severity.
pub fn verify(engine: &Engine, parts: &[&Part], stop_at: Option<Severity>) -> Result<Record> {
    if stop_at.is_none() && parts.len() > 1 {
        for verified in verify_together(engine, parts) {
            report(engine, verified?);
        }
    } else {
        for part in parts {
            announce_builds(engine, &[part]);
            let verified = verify_problem(engine, part, stop_at)?;
            let is_last = has_to_stop(&verified.findings, stop_at);
            report(engine, verified);
            if is_last {
                break;
            }
        }
    }
    engine.events.found(engine.builder.take_warnings());
    Ok(engine.events.take_record(Command::Verify, engine.builder.sandbox.tier()))
}

fn verify_together(engine: &Engine, parts: &[&Part]) -> Vec<Result<Verified>> {
    announce_builds(engine, parts);
    engine.events.emit(Event::ProblemsOverlap(parts.len()));
    engine.scheduler.map_overlapping(parts, PROBLEMS_AT_ONCE, |part| {
        let verified = verify_problem(engine, part, None);
        engine.events.emit(Event::OverlappingProblemDone);
        verified
    })
}

/// Solutions of different problems and stages can share a precompiled header, or a compiler that is kept running.
fn announce_builds(engine: &Engine, parts: &[&Part]) {
    let mut programs = Vec::new();
    for part in parts {
        for &place in &part.solutions {
            if let Work::Program(program) = &part.whole.authoring.jury[place].work {
                programs.push((program, part.whole));
            }
        }
    }
    // Whatever fails here fails again in the build, and is reported there.
    engine.scheduler.map(&programs, |_, (program, problem)| engine.builder.announce(program, problem));
}

fn report(engine: &Engine, Verified { problem, solutions, findings }: Verified) {
    let name = problem.name.clone();
    engine.events.emit(Event::ProblemFinished(Box::new(problem)));
    for solution in solutions {
        engine.events.emit(Event::SubmissionFinished(Box::new(solution)));
    }
    engine.events.found(findings.into_iter().map(|finding| finding.problem(&name)));
}

fn verify_problem(engine: &Engine, part: &Part, stop_at: Option<Severity>) -> Result<Verified> {
    let problem = part.problem();
    let mut prepared = prepare(engine, part);
    let mut about_tests = problem.authoring.verify_findings.clone();
    about_tests.extend(about_inputs(engine, part, &prepared));
    let mut timed = Vec::new();
    if !has_to_stop(&prepared.findings, stop_at) && !has_to_stop(&about_tests, stop_at) {
        timed = settle_time_limit(engine, part, &mut prepared);
    }
    let mut findings = [prepared.findings.clone(), about_tests].concat();

    let mut solutions = Vec::new();
    let at_once = if stop_at.is_some() { 1 } else { usize::MAX };
    for places in part.solutions.chunks(at_once) {
        if has_to_stop(&findings, stop_at) {
            break;
        }
        let judged = jury::judge(engine, &prepared, places, &timed, part.narrowed.as_ref());
        engine.check_cancelled()?;
        for solution in judged {
            findings.extend(jury::unexpected(engine, &prepared, &solution));
            solutions.push(solution);
        }
    }
    findings.extend(margins::too_narrow(engine, &prepared, &solutions));
    let about_the_rest = part.notes_on_the_rest(&solutions);
    let records: Vec<_> = solutions.into_iter().map(|solution| solution.record).collect();
    // A part of the cases or of the solutions says nothing about the strength of the whole.
    if about_the_rest.is_empty() {
        findings.extend(strength::of(engine, &prepared, &records).unwrap_or_else(|fault| vec![fault.into()]));
    }
    findings.extend(unconfirmed(part.whole));
    findings.extend(about_the_rest);
    engine.check_cancelled()?;
    Ok(Verified { problem: prepared.record(), solutions: records, findings })
}

fn prepare<'a>(engine: &Engine, part: &'a Part) -> PreparedProblem<'a> {
    // A suite is refused if all its tests pass without a solution, which a few of them well may.
    if let Some(narrowed) = &part.narrowed
        && part.whole.task.as_unit_tests().is_some()
    {
        return engine::prepare(engine, part.whole, Purpose::Verify).narrowed(&narrowed.problem, &narrowed.chosen);
    }
    engine::prepare(engine, part.problem(), Purpose::Verify)
}

fn about_inputs(engine: &Engine, part: &Part, prepared: &PreparedProblem) -> Vec<Finding> {
    let validators = Validators::build(&engine.builder, prepared.problem);
    let mut findings = inputs::invalid(engine, prepared, &validators);
    if part.narrowed.is_none() {
        findings.extend(self_tests::run(engine, prepared, &validators));
    }
    findings.extend(inputs::not_as_generated(engine, prepared));
    findings.extend(inputs::empty_generated(prepared));
    findings.extend(inputs::duplicates(prepared));
    findings
}

/// Derives the time limit where it has to be, always from all cases and all solutions. Returns the results that stand.
fn settle_time_limit(engine: &Engine, part: &Part, prepared: &mut PreparedProblem) -> Vec<TimedSolution> {
    if part.narrowed.is_none() || !part.whole.limits.time_rule.derive {
        return calibrate::derive_time_limit(engine, prepared);
    }
    let mut whole = engine::prepare(engine, part.whole, Purpose::Verify);
    whole.findings.clear();
    calibrate::derive_time_limit(engine, &mut whole);
    if whole.usable_tests().next().is_none()
        && let Err(fault) = whole.check_usable()
    {
        if prepared.usable_tests().next().is_some() {
            prepared.make_unusable(fault);
        }
        return Vec::new();
    }
    prepared.limits = whole.limits;
    let help = "that takes every case; state a limit, or give one with --time-limit, to run only those of --case";
    prepared.findings.extend(whole.findings.into_iter().map(|note| note.help(help)));
    Vec::new()
}

fn unconfirmed(problem: &Problem) -> Option<Finding> {
    let authoring = &problem.authoring;
    let has_accepted = authoring.jury.iter().any(|solution| solution.expectation.must_pass());
    if authoring.reference.is_some() || has_accepted || problem.unsupported.is_some() {
        return None;
    }
    let what = if problem.task.as_unit_tests().is_some() { "tests" } else { "answers" };
    let warning =
        Finding::warning(format!("nothing confirms the {what}: there is no reference and no accepted solution"));
    Some(warning.help("add one to submissions/accepted/, or name one with --reference"))
}

fn has_to_stop(findings: &[Finding], stop_at: Option<Severity>) -> bool {
    stop_at.is_some_and(|severity| findings.iter().any(|finding| finding.severity >= severity))
}
