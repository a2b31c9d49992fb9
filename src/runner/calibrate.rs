//! Derives a time limit from the jury's solutions, where a package states none.

use super::Runner;
use super::job::{Job, Judged};
use super::suite::Suite;
use crate::model::units::Time;
use crate::model::{Fault, Finding, JurySolution, Limits, Verdict, Work};
use crate::record::CaseRecord;
use std::time::Duration;

/// No solution that a limit is derived from may need more.
const LONGEST_RUN: Duration = Duration::from_secs(300);

impl Runner<'_> {
    /// Returns the results of the solutions that ran, by their place in the jury, so that they need not run again.
    pub(super) fn calibrate(&self, suite: &mut Suite) -> Vec<(usize, Judged)> {
        let (problem, rule) = (suite.problem, suite.problem.time_rule);
        if !rule.derive || suite.tests.iter().all(Result::is_err) {
            return Vec::new();
        }
        // A solution that sleeps must not hold the run up for ten minutes.
        let generous = Limits { cpu: LONGEST_RUN, wall: LONGEST_RUN, ..suite.limits };
        let job = |(at, solution): (usize, &JurySolution)| match &solution.work {
            Work::Program(program) if !solution.expectation.timing.fast_on.is_empty() => {
                Some((at, Job::new(suite, program, generous)))
            }
            _ => None,
        };
        let (places, jobs): (Vec<usize>, Vec<_>) = problem.jury.iter().enumerate().filter_map(job).unzip();
        let results = self.run_jobs("deriving the time limit", &jobs);
        let ran: Vec<_> = places.into_iter().zip(results).filter_map(|(at, judged)| Some((at, judged.ok()?))).collect();
        let time_of = |(at, judged): &(usize, Judged)| {
            let (Judged::Ran(results), solution) = (judged, &problem.jury[*at]) else { return None };
            let Work::Program(program) = &solution.work else { return None };
            let factor = self.workshop.language(&program.language).ok()?.time_factor;
            let cases =
                solution.expectation.timing.fast_on.iter().filter_map(|cases| slowest(&results.cases, cases, false));
            Some((cases.map(|(time, _)| time).max()?.div_f64(factor), &solution.name))
        };
        let Some((time, name)) = ran.iter().filter_map(time_of).max() else {
            let fault =
                Fault::at(&problem.folder, "no time limit is stated, and no accepted solution ran to derive one from");
            suite.condemn(fault.help("give one with --time-limit, or make a solution in submissions/accepted/ work"));
            return Vec::new();
        };
        let steps = (time.as_secs_f64() * rule.above_fast / rule.resolution).ceil().max(1.0);
        let limit = Duration::from_secs_f64(steps * rule.resolution);
        suite.limits = Limits::new(limit, suite.limits.memory, suite.limits.output);
        let note = format!("the time limit of {} is derived from {name}, which takes {}", Time(limit), Time(time));
        suite.findings.push(Finding::note(note).problem(&problem.name));
        let is_within = |case: &CaseRecord| {
            case.cpu_us.is_none_or(|cpu| Duration::from_micros(cpu) <= limit)
                && case.wall_us.is_none_or(|wall| Duration::from_micros(wall) <= suite.limits.wall)
        };
        let stands = |(_, judged): &(usize, Judged)| !matches!(judged, Judged::Ran(results) if !results.cases.iter().all(is_within));
        ran.into_iter().filter(stands).collect()
    }
}

/// The longest CPU time among some cases, or all of them.
pub fn slowest<'a>(
    cases: &'a [CaseRecord],
    among: &Option<Vec<usize>>,
    with_timeouts: bool,
) -> Option<(Duration, &'a str)> {
    let chosen = cases.iter().enumerate().filter(|(at, _)| among.as_ref().is_none_or(|among| among.contains(at)));
    let counted = chosen.filter(|(_, case)| with_timeouts || case.verdict != Verdict::TimeLimit);
    counted.filter_map(|(_, case)| Some((Duration::from_micros(case.cpu_us?), case.name.as_str()))).max()
}
