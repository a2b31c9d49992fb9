//! How cases are grouped.

use super::glob::Glob;
use super::values::{ScoringSetting, Worth};
use crate::config::parse::Words;
use regex::Regex;
use serde::Deserialize;

/// One `[[group]]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "GroupTable"))]
#[serde(try_from = "GroupTable")]
pub struct GroupSetting {
    pub name: String,
    /// The patterns of its cases.
    pub cases: Vec<Glob>,
    /// Whether the table has `cases`. Otherwise the one pattern is the folder of the group's name.
    pub states_cases: bool,
    pub points: Option<Worth>,
    pub scoring: Option<ScoringSetting>,
    pub requires: Words,
    pub validator_args: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GroupTable {
    name: String,
    cases: Option<Words>,
    points: Option<Worth>,
    scoring: Option<ScoringSetting>,
    #[serde(default)]
    requires: Words,
    validator_args: Option<Arguments>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
enum Arguments {
    Line(String),
    List(Vec<String>),
}

impl TryFrom<GroupTable> for GroupSetting {
    type Error = String;

    fn try_from(table: GroupTable) -> Result<Self, String> {
        let GroupTable { name, cases, points, scoring, requires, validator_args } = table;
        let states_cases = cases.is_some();
        let patterns = cases.map_or_else(|| vec![format!("**/{name}/*")], |cases| cases.0);
        if patterns.is_empty() {
            return Err(format!("the `cases` of group {name:?} is empty"));
        }
        let mut cases = Vec::new();
        for text in patterns {
            cases.push(Glob::new(&text).ok_or_else(|| format!("the brackets of the pattern {text:?} are not valid"))?);
        }
        let validator_args = match validator_args {
            None => Vec::new(),
            Some(Arguments::List(words)) => words,
            Some(Arguments::Line(line)) => shlex::split(&line)
                .ok_or_else(|| format!("a quote in the `validator_args` of group {name:?} is not closed"))?,
        };
        Ok(Self { name, cases, states_cases, points, scoring, requires, validator_args })
    }
}

/// What part of a case's name is its group.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "SwitchOrPattern"))]
#[serde(try_from = "SwitchOrPattern")]
pub enum GroupByName {
    Off,
    FirstNumber,
    /// What the one capture group of this takes.
    Captured(Regex),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected `true`, `false` or a regular expression")]
enum SwitchOrPattern {
    Switch(bool),
    Pattern(String),
}

impl TryFrom<SwitchOrPattern> for GroupByName {
    type Error = String;

    fn try_from(value: SwitchOrPattern) -> Result<Self, String> {
        match value {
            SwitchOrPattern::Switch(false) => Ok(Self::Off),
            SwitchOrPattern::Switch(true) => Ok(Self::FirstNumber),
            SwitchOrPattern::Pattern(pattern) => match Regex::new(&pattern) {
                Ok(regex) if regex.captures_len() == 2 => Ok(Self::Captured(regex)),
                _ => {
                    Err(r"write `true`, or a regular expression that captures the group's name once, as '_(\d+)' does"
                        .to_owned())
                }
            },
        }
    }
}
