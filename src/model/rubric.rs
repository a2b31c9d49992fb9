//! Points beside those of the tests.

use super::Points;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RubricItem {
    pub name: String,
    pub points: Points,
    pub given_by: Marker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Marker {
    /// A person enters the points in the marks sheet.
    Person,
    /// Earned by a program that builds and keeps to the I/O convention.
    Convention,
}
