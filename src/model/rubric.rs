//! Points beside those of the tests.

use super::{Points, Remark};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RubricItem {
    pub name: String,
    pub points: Points,
    pub given_by: Marker,
    /// The names and keywords that [`Marker::Forbid`] looks for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbid: Vec<String>,
    /// The shell command of [`Marker::Command`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Marker {
    /// A person enters the points in the marks sheet.
    Person,
    /// Earned by a program that builds and keeps to the I/O convention.
    Convention,
    /// Earned by one that builds without a warning.
    NoWarnings,
    /// Earned by one that has no memory errors and no leaks.
    Memcheck,
    /// Earned by one that uses nothing of a list.
    Forbid,
    /// Earned by one whose sources a command accepts.
    Command,
}

impl Marker {
    /// Whether a program is inspected for it, which gives an [`Inspection`].
    pub fn inspects(self) -> bool {
        !matches!(self, Self::Person | Self::Convention)
    }
}

/// What came of inspecting a program for one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Inspection {
    Passed,
    /// What cost the points. The contestant may read it.
    Failed(Vec<Remark>),
    /// Why a person has to give the mark. It is for the teacher alone.
    Undecided(String),
}

impl Inspection {
    /// So many remarks show what is wrong, and no program can bloat the record.
    pub const MOST_REMARKS: usize = 10;

    /// It is passed if there is nothing to remark.
    pub fn of(mut remarks: Vec<Remark>) -> Self {
        remarks.truncate(Self::MOST_REMARKS);
        if remarks.is_empty() { Self::Passed } else { Self::Failed(remarks) }
    }
}
