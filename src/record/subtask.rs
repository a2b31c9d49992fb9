//! A jury solution's results by subtasks, beside what is expected of it.

use crate::model::{Points, Verdict};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A jury solution's result on one subtask.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SubtaskRecord {
    pub name: String,
    /// That of its first failed case. Without one it is AC, or SKIPPED unless all were run.
    pub verdict: Verdict,
    /// The first failed case, or else the slowest.
    pub case: Option<String>,
    pub score: Points,
    pub max_score: Points,
    /// The time of its slowest case.
    pub cpu_us: Option<u64>,
    /// The verdicts that the solution may get here, if any are stated.
    pub expected: Vec<Verdict>,
    pub unexpected: bool,
}

/// The score that a jury solution is meant to get.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ExpectedScore {
    /// Less than the maximum.
    Partial,
    /// The least and the most.
    Between(Points, Points),
}

impl ExpectedScore {
    pub fn allows(self, score: Points, max_score: Points) -> bool {
        match self {
            Self::Partial => score < max_score,
            Self::Between(least, most) => (least.rounded()..=most.rounded()).contains(&score),
        }
    }
}

impl fmt::Display for ExpectedScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Partial => f.write_str("partial score"),
            Self::Between(least, most) if least == most => write!(f, "score {least}"),
            Self::Between(least, most) => write!(f, "score {least} to {most}"),
        }
    }
}
