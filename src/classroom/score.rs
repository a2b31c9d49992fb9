//! One submission's score, from its tests, the rubric, people's marks and lateness.

use super::{deadline::Lateness, marks::Entry};
use crate::model::{Marker, Points, RubricItem, Verdict};
use crate::record::{Mark, SubmissionRecord};

/// `has_work` tells whether the contestant handed in anything at all that a person could mark.
pub fn settle(
    submission: &mut SubmissionRecord,
    rubric: &[RubricItem],
    entry: &Entry,
    late: Option<&Lateness>,
    has_work: bool,
) {
    let marking = &mut submission.marking;
    for item in rubric {
        let points = entry.points.get(&item.name).copied().or(match item.given_by {
            Marker::Convention if submission.verdict == Verdict::JudgeError => None,
            Marker::Convention if submission.keeps_convention => Some(item.points),
            Marker::Person if has_work => None,
            _ => Some(Points::ZERO),
        });
        marking.pending.extend((points.is_none() && item.given_by == Marker::Person).then(|| item.name.clone()));
        marking.marks.push(Mark { name: item.name.clone(), points, max_points: item.points });
    }
    marking.pending.extend(entry.is_disputed.then(|| "which row of the marks sheet counts".to_owned()));
    marking.comment.clone_from(&entry.comment);
    marking.late = late.map(|late| late.in_words.clone());
    if entry.score.is_some() {
        marking.overridden = true;
        marking.pending.clear();
        submission.score = entry.score;
        return;
    }
    let earned = submission.test_score.map(|tests| tests + marking.marks.iter().filter_map(|mark| mark.points).sum());
    marking.penalty = late.zip(earned).map(|(late, earned)| late.cost(earned)).filter(|cost| *cost > Points::ZERO);
    submission.score = earned.map(|earned| (earned - marking.penalty.unwrap_or(Points::ZERO)).rounded());
}
