//! Derives a time limit from the jury's solutions, where a package states none.

use super::Runner;
use super::job::{Job, Judged};
use super::suite::Suite;
use crate::model::units::Time;
use crate::model::{Fault, Finding, Limits, Verdict, Work};
use crate::record::CaseRecord;
use std::time::Duration;

/// Only a solution that is still computing after the first gets the second, so one that hangs costs little.
const PATIENCE: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(300)];

impl Runner<'_> {
    fn time_fast_solutions(&self, suite: &Suite) -> Vec<(usize, Judged)> {
        let jury = &suite.problem.authoring.jury;
        let mut waiting: Vec<usize> =
            (0..jury.len()).filter(|&at| !jury[at].expectation.timing.fast_on.is_empty()).collect();
        let mut ran = Vec::new();
        for patience in PATIENCE {
            let limits = Limits::new(patience, suite.limits.memory, suite.limits.output);
            let job = |at: usize| {
                if let Work::Program(program) = &jury[at].work {
                    Some((at, Job::new(suite, program, limits)))
                } else {
                    None
                }
            };
            let (places, jobs): (Vec<usize>, Vec<_>) = waiting.drain(..).filter_map(job).unzip();
            // A solution may be meant to be fast on some cases only, and to time out on the others.
            let was_computing = |at: usize, cases: &[CaseRecord]| {
                let mut times =
                    jury[at].expectation.timing.fast_on.iter().filter_map(|among| slowest(cases, among, true));
                times.any(|(time, _)| time > patience)
            };
            for (at, judged) in places.into_iter().zip(self.run_jobs("deriving the time limit", &jobs)) {
                match judged {
                    Ok(Judged::Ran(results)) if patience == PATIENCE[0] && was_computing(at, &results.cases) => {
                        waiting.push(at)
                    }
                    Ok(judged) => ran.push((at, judged)),
                    Err(_) => {}
                }
            }
        }
        ran
    }

    /// Returns the results of the solutions that ran, by their place in the jury, so that they need not run again.
    pub(super) fn calibrate(&self, suite: &mut Suite) -> Vec<(usize, Judged)> {
        let (problem, rule) = (suite.problem, suite.problem.limits.time_rule);
        if !rule.derive || suite.tests.iter().all(Result::is_err) {
            return Vec::new();
        }
        let ran = self.time_fast_solutions(suite);
        let time_of = |(at, judged): &(usize, Judged)| {
            let (Judged::Ran(results), solution) = (judged, &problem.authoring.jury[*at]) else { return None };
            let Work::Program(program) = &solution.work else { return None };
            let factor = self.builder.language(&program.language).ok()?.time_factor;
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
            case.verdict != Verdict::TimeLimit
                && case.cpu_us.is_none_or(|cpu| Duration::from_micros(cpu) <= limit)
                && case.wall_us.is_none_or(|wall| Duration::from_micros(wall) <= suite.limits.wall)
        };
        let stands = |(_, judged): &(usize, Judged)| !matches!(judged, Judged::Ran(results) if !results.cases.iter().all(is_within));
        ran.into_iter().filter(stands).collect()
    }
}

/// The longest CPU time among some cases, or all of them.
pub fn slowest<'a>(
    cases: &'a [CaseRecord],
    among: &Option<Vec<crate::model::CaseId>>,
    with_timeouts: bool,
) -> Option<(Duration, &'a str)> {
    let chosen = cases
        .iter()
        .enumerate()
        .filter(|(at, _)| among.as_ref().is_none_or(|among| among.contains(&crate::model::CaseId(*at))));
    let counted = chosen.filter(|(_, case)| with_timeouts || case.verdict != Verdict::TimeLimit);
    counted.filter_map(|(_, case)| Some((Duration::from_micros(case.cpu_us?), case.name.as_str()))).max()
}
