//! Judges a class's programs, each distinct one once, and has their failures reviewed.

use super::outputs;
use crate::engine::{self, Engine, Job, Judged, PreparedProblem, Stage, review};
use crate::model::{Result, Submission, Verdict, Work};
use crate::record::Record;
use std::collections::HashSet;

/// For each submission its result, if it is a program or outputs in one of `groups`. A group holds the places of identical
/// submissions, and `kept` the earlier results of other contestants.
pub fn judge(
    engine: &Engine,
    prepared: &[PreparedProblem],
    submissions: &[Submission],
    groups: &[Vec<usize>],
    kept: Option<&Record>,
    explains_failures: bool,
) -> Vec<Option<Result<Judged>>> {
    let mut results = vec![None; submissions.len()];
    let (mut running_groups, mut jobs) = (Vec::new(), Vec::new());
    for group in groups {
        let Some(job) = group.first().and_then(|&at| job_of(&submissions[at], prepared)) else { continue };
        match job.prepared.check_usable() {
            Ok(()) => {
                running_groups.push(group);
                jobs.push(job);
            }
            Err(fault) => {
                for &at in group {
                    results[at] = Some(Err(fault.clone()));
                }
            }
        }
    }
    let mut shared_results = engine::run_jobs(engine, Stage::Running, &jobs);
    review::try_other_setups(engine, &jobs, &mut shared_results);
    for (index, problem) in prepared.iter().enumerate() {
        let class = submissions.iter().filter(|one| one.problem == index).filter_map(|one| job_of(one, prepared));
        let class: Vec<_> = class.map(|job| job.program).collect();
        let own = jobs.iter().zip(&mut shared_results).filter(|(job, _)| std::ptr::eq(job.prepared, problem));
        let accepted_before = kept.map(|kept| accepted_cases(kept, &problem.problem.name)).unwrap_or_default();
        review::review_class(engine, problem, own.collect(), &class, &accepted_before);

        let places = groups.iter().flatten().copied().filter(|&at| submissions[at].problem == index);
        for (at, result) in outputs::judge(engine, problem, submissions, places, !accepted_before.is_empty()) {
            results[at] = Some(result);
        }
    }

    engine::inspect(engine, &jobs, &mut shared_results, explains_failures);

    // Identical programs may have come with different others, so from here on each submission stands alone.
    let (mut places, mut own_jobs, mut own_results) = (Vec::new(), Vec::new(), Vec::new());
    for (group, result) in running_groups.into_iter().zip(shared_results) {
        places.extend_from_slice(group);
        own_jobs.extend(group.iter().filter_map(|&at| job_of(&submissions[at], prepared)));
        own_results.extend(std::iter::repeat_n(result, group.len()));
    }
    review::rule_out_wrong_choices(engine, &own_jobs, &mut own_results);
    for (at, result) in places.into_iter().zip(own_results) {
        results[at] = Some(result);
    }
    results
}

fn job_of<'a>(submission: &'a Submission, prepared: &'a [PreparedProblem<'a>]) -> Option<Job<'a>> {
    match &submission.work {
        Work::Program(program) => Some(Job { may_run_warm: true, ..Job::new(&prepared[submission.problem], program) }),
        Work::Outputs(_) | Work::Missing | Work::Unclear(_) => None,
    }
}

/// The names of the problem's cases that some submission in `record` passed.
fn accepted_cases<'a>(record: &'a Record, problem: &str) -> HashSet<&'a str> {
    let own = record.submissions.iter().filter(|submission| submission.problem == problem);
    let accepted = own.flat_map(|submission| &submission.cases).filter(|case| case.verdict == Verdict::Accepted);
    accepted.map(|case| case.name.as_str()).collect()
}
