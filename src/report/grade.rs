//! A score as the reports show it, and how many contestants reached each total.

use crate::model::Points;
use crate::record::{Record, Row, SubmissionRecord};
use std::{collections::BTreeMap, fmt};

/// A score, and whether it may still change.
#[derive(Clone, Copy)]
pub enum Grade {
    Final(Points),
    SoFar(Points),
    Unjudged,
}

impl Grade {
    fn new(score: Option<Points>, is_pending: bool) -> Self {
        match score {
            Some(points) if is_pending => Self::SoFar(points),
            Some(points) => Self::Final(points),
            None => Self::Unjudged,
        }
    }

    pub fn of(submission: &SubmissionRecord) -> Self {
        Self::new(submission.score, !submission.marking.pending.is_empty())
    }

    pub fn total(row: &Row) -> Self {
        Self::new(row.total(), row.is_pending())
    }

    /// The grade as text, with `placeholder` where there is none.
    pub fn text_or(self, placeholder: &str) -> String {
        match self {
            Self::Unjudged => placeholder.to_owned(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Final(points) => write!(f, "{points}"),
            Self::SoFar(points) => write!(f, "{points} + pending"),
            Self::Unjudged => Ok(()),
        }
    }
}

/// The number of contestants at each total, from the highest. Totals that are not final come last.
pub fn count_by_total(record: &Record) -> Vec<(String, usize)> {
    let mut final_counts = BTreeMap::<Points, usize>::new();
    let (mut pending, mut unjudged) = (0, 0);
    for row in record.rows() {
        match Grade::total(&row) {
            Grade::Final(points) => *final_counts.entry(points).or_default() += 1,
            Grade::SoFar(_) => pending += 1,
            Grade::Unjudged => unjudged += 1,
        }
    }
    let mut counts: Vec<_> = final_counts.iter().rev().map(|(points, count)| (points.to_string(), *count)).collect();
    if pending > 0 {
        counts.push(("pending".to_owned(), pending));
    }
    if unjudged > 0 {
        counts.push(("not judged".to_owned(), unjudged));
    }
    counts
}
