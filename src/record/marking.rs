//! What people and the calendar add to the tests' score.

use crate::model::Points;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marking {
    /// One for each item of the rubric.
    pub marks: Vec<Mark>,
    /// How late the upload was, in words.
    pub late: Option<String>,
    /// The points that lateness cost.
    pub penalty: Option<Points>,
    /// Whether a person set the whole score.
    pub overridden: bool,
    pub comment: Option<String>,
    /// What a person still has to settle before the score is a grade.
    pub pending: Vec<String>,
    /// Whether the row exists only because the roster lists the person.
    pub roster_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    /// `None` while it is pending.
    pub points: Option<Points>,
    pub max_points: Points,
}

impl Marking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
