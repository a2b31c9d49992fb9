//! Chooses the attempt that counts, once lateness has been taken off each.

use super::score::{self, GradeInputs};
use super::timeliness::Timeliness;
use crate::model::{AttemptRule, Points, Verdict};
use crate::record::{Marking, ProblemRecord, SubmissionRecord};

/// One attempt's result, and whether it came in time.
pub struct TimedAttempt {
    pub result: SubmissionRecord,
    pub timeliness: Timeliness,
}

/// An attempt with what it would give.
struct Candidate {
    grade: SubmissionRecord,
    /// Its score, or for a JE the most that it could get.
    most: Points,
    is_past_cutoff: bool,
    is_in_time: bool,
}

/// The grade of the attempt that counts, with the others inside it. `attempts` starts with the first.
pub fn grade(
    attempts: &[TimedAttempt],
    rule: AttemptRule,
    problem: &ProblemRecord,
    inputs: &GradeInputs,
) -> SubmissionRecord {
    let mut candidates: Vec<Candidate> = attempts.iter().map(|one| Candidate::new(one, problem, inputs)).collect();
    let mut counted = candidates.remove(choose(&candidates, rule)).grade;
    if !candidates.is_empty() {
        counted.marking.attempt_rule = Some(rule);
    }
    counted.other_attempts = candidates.into_iter().map(|other| without_personal_marking(other.grade)).collect();
    score::with_override(counted, inputs.marks)
}

impl Candidate {
    fn new(TimedAttempt { result, timeliness }: &TimedAttempt, problem: &ProblemRecord, inputs: &GradeInputs) -> Self {
        let grade = score::grade(result, timeliness, problem, inputs);
        let most = grade.score.or_else(|| score::grade(&flawless(problem), timeliness, problem, inputs).score);
        Self {
            grade,
            most: most.expect("a flawless result has a score"),
            is_past_cutoff: matches!(timeliness, Timeliness::Late(lateness) if lateness.is_past_cutoff),
            is_in_time: matches!(timeliness, Timeliness::InTime),
        }
    }
}

fn flawless(problem: &ProblemRecord) -> SubmissionRecord {
    let result =
        SubmissionRecord::new("", &problem.name, Verdict::Accepted, Some(problem.test_points), problem.max_score);
    SubmissionRecord { keeps_convention: true, ..result }
}

/// The place of the attempt that counts. A JE is the best, and leaves the grade open, if it could beat all others.
fn choose(candidates: &[Candidate], rule: AttemptRule) -> usize {
    let numbered = candidates.iter().enumerate();
    // Of equal ones, this takes the last.
    let chosen = match rule {
        AttemptRule::Last => numbered.max_by_key(|(_, one)| !one.is_past_cutoff),
        AttemptRule::Best => {
            numbered.max_by_key(|(_, one)| (!one.is_past_cutoff, one.most, one.grade.score.is_some(), one.is_in_time))
        }
    };
    chosen.expect("there is an attempt").0
}

/// Leaves what explains the attempt's own score.
fn without_personal_marking(grade: SubmissionRecord) -> SubmissionRecord {
    let Marking { marks, late, penalty, .. } = grade.marking;
    SubmissionRecord { marking: Marking { marks, late, penalty, ..Marking::default() }, ..grade }
}
