//! One person's grade for one problem, from the tests, the rubric, people's marks and lateness.

use super::marks::Assigned;
use super::membership::Member;
use super::timeliness::Timeliness;
use crate::model::{Inspection, Marker, Points, RubricItem, Verdict};
use crate::record::{Mark, Marking, ProblemRecord, SubmissionRecord};

const BEFORE_LATE_ATTEMPT: &str = "when this attempt came, since a later one is late";
const CONTRADICTED: &str = "when this attempt came, since its folder is dated in time and a sheet is not";
const SHARED_TIME: &str = "when this work came, since the upload's time may be that of a problem that is due later";
const UNGRADED_ATTEMPT: &str = "whether an earlier attempt was in time, which the setting `attempts` would show";

/// What can be pending about the time of the work.
pub const TIME_QUESTIONS: [&str; 4] = [BEFORE_LATE_ATTEMPT, CONTRADICTED, SHARED_TIME, UNGRADED_ATTEMPT];

/// What a grade rests on besides the run's result.
pub struct GradeInputs<'a> {
    pub member: &'a Member,
    pub marks: &'a Assigned,
    /// Whether an earlier run found this upload late.
    pub was_late: bool,
    /// Whether the upload also has work for a problem with a later deadline.
    pub has_work_due_later: bool,
}

/// A copy of `result` under the member's name, with their score before any override.
pub fn grade(
    result: &SubmissionRecord,
    timeliness: &Timeliness,
    problem: &ProblemRecord,
    inputs: &GradeInputs,
) -> SubmissionRecord {
    let GradeInputs { member, marks, was_late, has_work_due_later } = inputs;
    let has_time_of_upload = result.attempt.as_ref().is_none_or(|attempt| attempt.time.is_none());
    let mut marking = Marking {
        comment: marks.entry.comment.clone(),
        line_comments: marks.comments.clone(),
        roster_only: member.upload.is_none(),
        team: member.team.clone(),
        upload_of: if member.is_coauthor { member.upload.clone() } else { None },
        was_late: *was_late && has_time_of_upload && matches!(timeliness, Timeliness::Unknown(_)),
        ..Marking::default()
    };
    for item in &problem.rubric {
        let points = marks.entry.points.get(&item.name).copied().or(unmarked_points(item, result, member));
        if points.is_none() && (item.given_by == Marker::Person || result.verdict != Verdict::JudgeError) {
            marking.pending.push(item.name.clone());
        }
        marking.marks.push(after_deductions(item, points, marks));
    }
    if let Some(pending) = marks.pending {
        marking.pending.push(pending.question().to_owned());
    }
    if result.verdict == Verdict::Missing || member.has_competing_upload {
        marking.pending.extend(member.open_questions.iter().cloned());
    }
    if marking.was_late {
        marking.pending.push("how late the upload is".to_owned());
    }
    marking.pending.extend(time_question(result, timeliness, *has_work_due_later).map(str::to_owned));

    let mut score = result.test_score.map(|tests| tests + marking.marks.iter().filter_map(|mark| mark.points).sum());
    if let Timeliness::Late(lateness) = timeliness {
        marking.late = Some(lateness.in_words.clone());
        marking.penalty = score.map(|earned| lateness.cost(earned)).filter(|cost| *cost > Points::ZERO);
    }
    score = score.map(|earned| (earned - marking.penalty.unwrap_or(Points::ZERO)).rounded());
    let contestant = member.contestant.name.clone();
    SubmissionRecord { contestant, score, max_score: problem.max_score, marking, ..result.clone() }
}

/// The mark that is left of the points `given`. Comments take no more than there is, and settle no pending mark.
fn after_deductions(item: &RubricItem, given: Option<Points>, marks: &Assigned) -> Mark {
    let deductions = marks.comments.iter().filter_map(|comment| comment.wording.deduction.as_ref());
    let asked: Points = deductions.filter(|deduction| deduction.item == item.name).map(|one| one.points).sum();
    let deducted = given.map(|given| given.min(asked)).filter(|points| *points > Points::ZERO);
    let points = given.map(|given| given - deducted.unwrap_or(Points::ZERO));
    Mark { name: item.name.clone(), points, max_points: item.points, deducted }
}

/// The grade with the score that a person has set, if one has.
pub fn with_override(mut grade: SubmissionRecord, marks: &Assigned) -> SubmissionRecord {
    if marks.entry.score.is_some() {
        grade.score = marks.entry.score;
        grade.marking.overridden = true;
        grade.marking.penalty = None;
        grade.marking.pending.clear();
    }
    grade
}

/// What has to be settled about the time of the work.
fn time_question(result: &SubmissionRecord, timeliness: &Timeliness, has_work_due_later: bool) -> Option<&'static str> {
    let has_time_of_upload = result.attempt.as_ref().is_none_or(|attempt| attempt.time.is_none());
    match timeliness {
        Timeliness::BeforeLateAttempt => Some(BEFORE_LATE_ATTEMPT),
        Timeliness::Contradicted => Some(CONTRADICTED),
        // The time is that of the last attempt at any problem.
        Timeliness::Late(_) if has_work_due_later && has_time_of_upload && result.verdict != Verdict::Missing => {
            Some(SHARED_TIME)
        }
        Timeliness::Late(lateness) if result.has_ungraded_attempts && lateness.is_past_cutoff => Some(UNGRADED_ATTEMPT),
        _ => None,
    }
}

/// What an item gives where nobody has entered points. `None` if that is still open.
fn unmarked_points(item: &RubricItem, result: &SubmissionRecord, member: &Member) -> Option<Points> {
    // A program for another problem leaves nothing to mark in this one, but a document or typed text may.
    let may_have_text = !member.contestant.documents.is_empty() || member.contestant.submitted.is_some();
    match item.given_by {
        Marker::Convention if result.verdict == Verdict::JudgeError => None,
        Marker::Convention if result.keeps_convention => Some(item.points),
        Marker::Person if result.verdict != Verdict::Missing || may_have_text => None,
        Marker::Person | Marker::Convention => Some(Points::ZERO),
        _ if matches!(result.verdict, Verdict::Missing | Verdict::CompileError) => Some(Points::ZERO),
        _ => match result.inspections.get(&item.name)? {
            Inspection::Passed => Some(item.points),
            Inspection::Failed(_) => Some(Points::ZERO),
            Inspection::Undecided(_) => None,
        },
    }
}
