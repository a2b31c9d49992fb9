//! The stage after scoring: finds out why a program failed, with further runs where that takes them.
//! No verdict and no test's score depends on it.

mod convention;
mod final_newline;
mod forgiven;
mod guesses;
mod source;
mod transcript;

pub use final_newline::warning as final_newline_warning;
pub use guesses::warning as guessing_warning;

use super::built_job::Worker;
use super::job::Diagnosis;
use super::outcome::CaseOutcome;
use super::scheduler::Slot;
use super::tool_complaints::{ToolComplaint, tool_complaint};
use crate::judge::hints::{self, SubmissionHint};
use crate::model::{CaseId, Marker, Points, Problem, Result, Verdict};
use crate::record::CaseRecord;
use std::collections::{HashMap, HashSet};

/// `outcomes` and `records` have an item for each case. A record may get a transcript.
pub fn diagnose(
    worker: &mut Worker,
    slot: &Slot,
    outcomes: &[CaseOutcome],
    records: &mut [CaseRecord],
    score: Points,
) -> Result<Diagnosis> {
    let problem = worker.built.job.prepared.problem;
    let has_output = outcomes.iter().any(|outcome| has_output(problem, outcome));
    let other_convention = match convention::find_other(worker, slot, records, has_output) {
        Ok(hint) => hint,
        Err(fault) if problem.scoring.rubric.iter().any(|item| item.given_by == Marker::Convention) => {
            return Err(fault.within("cannot tell whether the program keeps to the I/O convention"));
        }
        Err(_) => None,
    };
    let need_newline = final_newline::cases_that_need_one(worker, slot, records);
    transcript::add_to_first_failure(worker, records);

    // The wrong convention explains all the other symptoms.
    let mut hints = match &other_convention {
        Some(hint) => hints::summarize(&[(hint, true)], 1),
        None => hints_of_cases(problem, outcomes),
    };
    let has_failed = records.iter().any(|record| record.verdict.is_failure());
    let warnings = if has_failed { worker.built.warnings() } else { Vec::new() };
    source::add_hints(&mut hints, &worker.built.plan, outcomes);
    if !need_newline.is_empty() {
        hints.insert(0, final_newline::hint(&need_newline));
    }
    Ok(Diagnosis {
        hints,
        forgiven: forgiven::settings(problem, outcomes, score),
        warnings,
        has_output,
        depends_on_input: depends_on_input(outcomes),
        uses_other_convention: other_convention.is_some(),
        needs_final_newline: !need_newline.is_empty(),
        passes_by_guessing: guesses::passes_by_guessing(worker.built.job.prepared, outcomes),
        tool_complaints: tool_complaints(problem, outcomes),
    })
}

fn has_output(problem: &Problem, outcome: &CaseOutcome) -> bool {
    let needs_no_output = problem.task.has_conversation() || problem.task.as_unit_tests().is_some();
    outcome.verdict == Verdict::Accepted
        || outcome.output_digest.is_some()
        || (needs_no_output && outcome.facts.is_some())
}

/// The hints of all cases, each once.
pub(super) fn hints_of_cases(problem: &Problem, outcomes: &[CaseOutcome]) -> Vec<SubmissionHint> {
    let mut found = Vec::new();
    for (case, outcome) in problem.tests.cases.iter().zip(outcomes) {
        found.extend(outcome.hints.iter().map(|hint| (hint, problem.tests.is_shown(case))));
    }
    hints::summarize(&found, outcomes.iter().filter(|outcome| outcome.verdict.is_failure()).count())
}

fn tool_complaints(problem: &Problem, outcomes: &[CaseOutcome]) -> HashMap<CaseId, ToolComplaint> {
    let mut complaints = HashMap::new();
    for (id, case) in CaseId::with_each(&problem.tests.cases) {
        if let Some(complaint) = outcomes[id].detail.as_ref().and_then(|detail| tool_complaint(case, &detail.stderr)) {
            complaints.insert(id, complaint);
        }
    }
    complaints
}

fn depends_on_input(outcomes: &[CaseOutcome]) -> bool {
    let mut behaviours = HashSet::new();
    for outcome in outcomes.iter().filter(|outcome| outcome.facts.is_some()) {
        let ended_well = matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        behaviours.insert((ended_well, &outcome.output_digest));
    }
    behaviours.len() > 1
}
