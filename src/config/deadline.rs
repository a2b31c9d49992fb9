//! `[deadline]`: when the work was due, and what lateness costs.

use crate::model::{DeadlineTerms, Period};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The table in config.toml, or among a problem's settings.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Table"))]
#[serde(from = "Table")]
pub struct DeadlineSettings(pub DeadlineTerms);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Table {
    time: Option<Written>,
    zone: Option<String>,
    penalty: Option<Written>,
    per: Option<Period>,
    grace: Option<Written>,
    max_penalty: Option<Written>,
    cutoff: Option<Written>,
    #[serde(default)]
    extensions: BTreeMap<String, Written>,
}

impl From<Table> for DeadlineSettings {
    fn from(table: Table) -> Self {
        Self(DeadlineTerms {
            time: table.time.map(String::from),
            zone: table.zone,
            penalty: table.penalty.map(String::from),
            per: table.per,
            grace: table.grace.map(String::from),
            max_penalty: table.max_penalty.map(String::from),
            cutoff: table.cutoff.map(String::from),
            extensions: table.extensions.into_iter().map(|(who, until)| (who, until.into())).collect(),
        })
    }
}

/// A value that may come with or without quotes, as times and numbers do.
#[derive(Deserialize)]
pub(super) struct Written(toml::Value);

impl From<Written> for String {
    fn from(Written(value): Written) -> Self {
        match value {
            toml::Value::String(text) => text,
            toml::Value::Datetime(time) => time.to_string(),
            other => other.to_string(),
        }
    }
}
