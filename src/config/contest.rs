//! `[contest]`: the rules of a contest, where its files state none or others.

use super::deadline::Written;
use crate::model::Ranking;
use serde::{Deserialize, Deserializer};

/// The table as it is written. Its times are checked where they are used.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ContestSettings {
    /// How the contestants are ranked.
    pub ranking: Option<Ranking>,
    /// When the contest began.
    #[serde(deserialize_with = "as_written")]
    #[cfg_attr(test, schemars(with = "Option<Written>"))]
    pub start: Option<String>,
    /// The zone of the times that name none.
    pub zone: Option<String>,
    /// How long it lasted.
    #[serde(deserialize_with = "as_written")]
    #[cfg_attr(test, schemars(with = "Option<Written>"))]
    pub duration: Option<String>,
    /// The time that a rejected attempt costs.
    #[serde(deserialize_with = "as_written")]
    #[cfg_attr(test, schemars(with = "Option<Written>"))]
    pub penalty: Option<String>,
    /// Whether a compile error costs the penalty.
    pub compile_penalty: Option<bool>,
}

fn as_written<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Written::deserialize(deserializer)?.into()))
}
