//! `[deadline]`: when the work was due, and what lateness costs.

use serde::Deserialize;
use std::collections::BTreeMap;

/// The table as it is written. Its times and its penalty are checked where they are used.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeadlineSettings {
    pub time: Written,
    pub zone: Option<String>,
    pub penalty: Option<Written>,
    pub per: Option<Period>,
    #[serde(default)]
    pub extensions: BTreeMap<String, Written>,
}

/// The span of lateness that costs one penalty.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Hour,
    Day,
}

/// A value as text, so that times and numbers may come with or without quotes.
#[derive(Deserialize)]
#[serde(from = "toml::Value")]
pub struct Written(pub String);

impl From<toml::Value> for Written {
    fn from(value: toml::Value) -> Self {
        Self(match value {
            toml::Value::String(text) => text,
            toml::Value::Datetime(time) => time.to_string(),
            other => other.to_string(),
        })
    }
}
