//! Tries the other programs of an upload, where the chosen one shows no sign of being a solution.

use crate::engine::Engine;
use crate::engine::events::Stage;
use crate::engine::job::{Job, Judged};
use crate::engine::run::run_jobs;
use crate::model::{Fault, Program, Result, Verdict, text};

/// Makes the result of a job JE if another program of its upload does better, or cannot be judged.
pub fn rule_out_wrong_choices(engine: &Engine, jobs: &[Job], results: &mut [Result<Judged>]) {
    let (mut places, mut other_jobs) = (Vec::new(), Vec::new());
    for (at, (job, result)) in jobs.iter().zip(&*results).enumerate() {
        if result.as_ref().is_ok_and(may_be_wrong_choice) {
            for program in &job.program.alternatives {
                places.push(at);
                other_jobs.push(Job::new(job.prepared, program));
            }
        }
    }
    let other_results = run_jobs(engine, Stage::RunningAlternatives, &other_jobs);
    for ((at, other_job), other) in places.into_iter().zip(&other_jobs).zip(other_results) {
        if let Ok(chosen) = &results[at]
            && let Some(fault) = rival_fault(&jobs[at], chosen, other_job.program, other)
        {
            results[at] = Err(fault);
        }
    }
}

/// A program whose output follows the input is an attempt at the problem, however wrong it is.
fn may_be_wrong_choice(judged: &Judged) -> bool {
    match judged {
        Judged::DoesNotCompile(_) => true,
        Judged::Ran(results) => {
            let has_failed = results.cases.iter().any(|case| case.verdict.is_failure());
            has_failed && results.fault.is_none() && !results.diagnosis.depends_on_input
        }
    }
}

/// The fault that `other_program` may be the one that is meant.
fn rival_fault(job: &Job, chosen: &Judged, other_program: &Program, other: Result<Judged>) -> Option<Fault> {
    let cases = job.prepared.tests.len();
    let passed = chosen.count(Verdict::Accepted);
    let other_fares = match other {
        Err(fault) => format!("cannot be judged: {}", fault.what),
        Ok(other) => match (other.fault(), other.count(Verdict::Accepted)) {
            (Some(fault), _) => format!("cannot be judged: {}", fault.what),
            (None, other_passed) if other_passed > passed && 2 * other_passed > cases => {
                format!("passes {other_passed}")
            }
            (None, _) => return None,
        },
    };
    let [name, other_name] = if job.program.entry == other_program.entry {
        [job.program, other_program].map(|program| text::path(&program.origin))
    } else {
        [job.program, other_program].map(|program| text::visible(&program.entry))
    };
    let cases = text::count(cases, "case");
    let what =
        format!("{name} was taken for the program and passes {passed} of {cases}, but {other_name} {other_fares}");
    Some(Fault::new(what).help("remove the one that is not meant and grade again, or enter an override"))
}
