//! Derives a time limit from the jury's solutions, where a package states none.

use super::Engine;
use super::events::Stage;
use super::job::{Job, Judged};
use super::prepared::PreparedProblem;
use super::run::run_jobs;
use crate::model::units::Time;
use crate::model::{CaseId, Fault, Finding, JurySolution, Limits, TimeRule, Verdict, Work};
use crate::record::CaseRecord;
use std::time::Duration;

/// Only a solution that is still computing after the first limit gets the second, so one that hangs costs little.
const FIRST_LIMIT: Duration = Duration::from_secs(10);
const SECOND_LIMIT: Duration = Duration::from_secs(300);

/// A jury solution that has run.
pub struct TimedSolution {
    /// Its place in the jury.
    pub place: usize,
    pub judged: Judged,
}

/// Sets the time limit if it has to be derived. Returns the results that stand under it, which need not be run again.
pub fn derive_time_limit(engine: &Engine, prepared: &mut PreparedProblem) -> Vec<TimedSolution> {
    let problem = prepared.problem;
    let rule = problem.limits.time_rule;
    if !rule.derive || prepared.usable_tests().next().is_none() {
        return Vec::new();
    }
    let mut timed = time_fast_solutions(engine, prepared);
    let jury = &problem.authoring.jury;
    let times = timed.iter().filter_map(|one| {
        let solution = &jury[one.place];
        Some((time_that_counts(engine, solution, one.judged.cases())?, &solution.name))
    });
    let Some((time, name)) = times.max() else {
        let fault =
            Fault::at(&problem.folder, "no time limit is stated, and no accepted solution ran to derive one from")
                .help("give one with --time-limit, or make a solution in submissions/accepted/ work");
        prepared.make_unusable(fault);
        return Vec::new();
    };
    let limit = least_limit(time, rule);
    prepared.limits = Limits::new(limit, prepared.limits.memory, prepared.limits.output);
    let note = format!("the time limit of {} is derived from {name}, which takes {}", Time(limit), Time(time));
    prepared
        .findings
        .push(Finding::note(note).topic("the time limit is derived from a solution").problem(&problem.name));
    timed.retain(|one| one.judged.cases().iter().all(|case| is_within(case, prepared.limits)));
    timed
}

/// The lowest limit that leaves the rule's margin above a fast solution's `time`.
pub fn least_limit(time: Duration, rule: TimeRule) -> Duration {
    let steps = (time.as_secs_f64() * rule.above_fast / rule.resolution).ceil().max(1.0);
    Duration::from_secs_f64(steps * rule.resolution)
}

/// Whether time-outs count when looking for the slowest case.
#[derive(Clone, Copy, PartialEq)]
pub enum Timeouts {
    Count,
    Skip,
}

/// The longest CPU time and its case's name, among some cases or with `None` all of them.
pub fn slowest<'a>(
    cases: &'a [CaseRecord],
    among: &Option<Vec<CaseId>>,
    timeouts: Timeouts,
) -> Option<(Duration, &'a str)> {
    let mut times = Vec::new();
    for (id, case) in CaseId::with_each(cases) {
        let is_chosen = among.as_ref().is_none_or(|among| among.contains(&id));
        let counts = timeouts == Timeouts::Count || case.verdict != Verdict::TimeLimit;
        if let (true, Some(cpu)) = (is_chosen && counts, case.cpu_us) {
            times.push((Duration::from_micros(cpu), case.name.as_str()));
        }
    }
    times.into_iter().max()
}

fn time_fast_solutions(engine: &Engine, prepared: &PreparedProblem) -> Vec<TimedSolution> {
    let jury = &prepared.problem.authoring.jury;
    let fast: Vec<usize> = (0..jury.len()).filter(|&at| !jury[at].expectation.timing.fast_on.is_empty()).collect();
    let (unfinished, mut timed): (Vec<_>, Vec<_>) = run_solutions(engine, prepared, &fast, FIRST_LIMIT)
        .into_iter()
        .partition(|one| was_still_computing(&jury[one.place], one.judged.cases()));
    let unfinished: Vec<usize> = unfinished.iter().map(|one| one.place).collect();
    timed.extend(run_solutions(engine, prepared, &unfinished, SECOND_LIMIT));
    timed
}

/// Leaves out the solutions that cannot be judged.
fn run_solutions(engine: &Engine, prepared: &PreparedProblem, places: &[usize], limit: Duration) -> Vec<TimedSolution> {
    let limits = Limits::new(limit, prepared.limits.memory, prepared.limits.output);
    let (mut job_places, mut jobs) = (Vec::new(), Vec::new());
    for &place in places {
        if let Some(job) = Job::of_jury(prepared, &prepared.problem.authoring.jury[place]) {
            job_places.push(place);
            jobs.push(Job { limits, ..job });
        }
    }
    let results = job_places.into_iter().zip(run_jobs(engine, Stage::DerivingTimeLimit, &jobs));
    results.filter_map(|(place, result)| Some(TimedSolution { place, judged: result.ok()? })).collect()
}

/// A solution may be meant to be fast on some cases only, and to time out on the others.
fn was_still_computing(solution: &JurySolution, cases: &[CaseRecord]) -> bool {
    let mut times =
        solution.expectation.timing.fast_on.iter().filter_map(|among| slowest(cases, among, Timeouts::Count));
    times.any(|(time, _)| time > FIRST_LIMIT)
}

/// The solution's longest time where it has to be fast, without its language's allowance.
fn time_that_counts(engine: &Engine, solution: &JurySolution, cases: &[CaseRecord]) -> Option<Duration> {
    let Work::Program(program) = &solution.work else { return None };
    let factor = engine.builder.language(&program.language).ok()?.time_factor;
    let times = solution.expectation.timing.fast_on.iter().filter_map(|among| slowest(cases, among, Timeouts::Skip));
    Some(times.map(|(time, _)| time).max()?.div_f64(factor))
}

fn is_within(case: &CaseRecord, limits: Limits) -> bool {
    case.verdict != Verdict::TimeLimit
        && case.cpu_us.is_none_or(|cpu| Duration::from_micros(cpu) <= limits.cpu)
        && case.wall_us.is_none_or(|wall| Duration::from_micros(wall) <= limits.wall)
}
