//! Grades each attempt as a submission of its own, and joins their results again.

use crate::model::{AttemptLabel, Attempts, Submission};
use crate::record::SubmissionRecord;

/// A class's submissions, each followed by its earlier attempts.
pub struct Spread {
    pub submissions: Vec<Submission>,
    /// For each of them, the place of the latest attempt of its contestant at its problem.
    pub latest: Vec<usize>,
}

pub fn spread(class: &[Submission]) -> Spread {
    let mut spread = Spread { submissions: Vec::new(), latest: Vec::new() };
    for submission in class {
        let place = spread.submissions.len();
        let mut own = submission.each_attempt();
        own.rotate_right(1);
        spread.latest.extend(own.iter().map(|_| place));
        spread.submissions.extend(own);
    }
    spread
}

/// One record for each contestant and problem, from those of a [`Spread`] in its order.
pub fn join<'a>(records: impl Iterator<Item = (&'a Submission, SubmissionRecord)>) -> Vec<SubmissionRecord> {
    let mut joined: Vec<SubmissionRecord> = Vec::new();
    for (submission, mut record) in records {
        record.attempt = label_of(submission);
        record.has_ungraded_attempts = matches!(submission.attempts, Attempts::OthersIgnored);
        match joined.last_mut() {
            Some(latest) if is_earlier_attempt(&record, latest) => latest.other_attempts.push(record),
            _ => joined.push(record),
        }
    }
    joined
}

fn label_of(submission: &Submission) -> Option<AttemptLabel> {
    match &submission.attempts {
        Attempts::Graded { latest, .. } => Some(latest.clone()),
        Attempts::Single | Attempts::OthersIgnored => None,
    }
}

fn is_earlier_attempt(record: &SubmissionRecord, latest: &SubmissionRecord) -> bool {
    record.contestant == latest.contestant && record.problem == latest.problem
}
