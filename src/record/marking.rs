//! What people and the calendar add to the tests' score.

use crate::model::{AttemptRule, Points, SourceLine, text};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How a grade follows from the tests' score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Marking {
    /// A mark for each item of the rubric.
    pub marks: Vec<Mark>,
    /// How late the upload was, in words.
    pub late: Option<String>,
    /// The points that lateness cost.
    pub penalty: Option<Points>,
    /// Whether a person set the whole score.
    pub overridden: bool,
    pub comment: Option<String>,
    /// What comments.csv says about the work.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line_comments: Vec<LineComment>,
    /// What a person still has to settle before the score is a grade.
    pub pending: Vec<String>,
    /// Whether the row exists only because the roster lists the person.
    pub roster_only: bool,
    /// The team that the person handed in with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// The upload that the results are from, where it bears a team's or a teammate's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload_of: Option<String>,
    /// Whether an earlier run found the upload late, by a time that is no longer known.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub was_late: bool,
    /// The rule that chose this attempt among several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt_rule: Option<AttemptRule>,
    /// The points that other attempts add, where each subtask counts with its best score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_other_attempts: Option<Points>,
}

/// The points for one item of a rubric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mark {
    pub name: String,
    /// The points given, or `None` while they are pending.
    pub points: Option<Points>,
    pub max_points: Points,
    /// What comments have taken off, so that `points` are left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deducted: Option<Points>,
}

/// What a person said about a line, or about the work as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LineComment {
    pub place: Option<SourceLine>,
    #[serde(flatten)]
    pub wording: Wording,
}

/// The part of a comment that can be used again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Wording {
    pub text: String,
    pub deduction: Option<Deduction>,
}

/// The points that a comment takes from an item of the rubric.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Deduction {
    pub item: String,
    pub points: Points,
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} off {}", self.points, text::name(&self.item))
    }
}

impl Marking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
