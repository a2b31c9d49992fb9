//! When a problem is due, and which attempt at it counts.

use super::AttemptRule;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What grades need of a problem beside config.toml. Results keep it, since `report` loads no problem.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct HandIn {
    /// The rule under which it was graded. Without one, only the last attempt has results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub graded_as: Option<AttemptRule>,
    /// What problem.toml says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempts: Option<AttemptRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<DeadlineTerms>,
}

/// A `[deadline]` table as it is written. Its times and amounts are checked where they are used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct DeadlineTerms {
    pub time: Option<String>,
    pub zone: Option<String>,
    pub penalty: Option<String>,
    pub per: Option<Period>,
    pub grace: Option<String>,
    pub max_penalty: Option<String>,
    pub cutoff: Option<String>,
    pub extensions: BTreeMap<String, String>,
}

/// The span of lateness that costs one penalty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Hour,
    Day,
}

impl DeadlineTerms {
    /// These terms with `upper` laid over them, so that its keys win.
    pub fn under(mut self, upper: &Self) -> Self {
        let upper = upper.clone();
        self.extensions.extend(upper.extensions);
        Self {
            time: upper.time.or(self.time),
            zone: upper.zone.or(self.zone),
            penalty: upper.penalty.or(self.penalty),
            per: upper.per.or(self.per),
            grace: upper.grace.or(self.grace),
            max_penalty: upper.max_penalty.or(self.max_penalty),
            cutoff: upper.cutoff.or(self.cutoff),
            extensions: self.extensions,
        }
    }
}
