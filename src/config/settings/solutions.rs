//! `[solution.NAME]`: the results that a jury solution is meant to get.

use super::values::Worth;
use crate::config::parse::one_or_many;
use crate::model::{Points, Verdict};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The name of a table, which is a solution's name or the end of its path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct SolutionName(pub String);

impl SolutionName {
    pub fn means(&self, name: &str, path: &Path) -> bool {
        !self.0.is_empty() && (self.0 == name || path.ends_with(&self.0))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "SolutionTable"))]
#[serde(try_from = "SolutionTable")]
pub struct SolutionSetting {
    /// The least and the most.
    pub score: Option<(Points, Points)>,
    /// By the name of a group, the verdicts that are allowed on it.
    pub groups: BTreeMap<String, Vec<Verdict>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
struct SolutionTable {
    score: Option<Score>,
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "BTreeMap<String, crate::config::parse::Words>"))]
    groups: BTreeMap<String, VerdictWords>,
    /// Kept, since `[solution.n2.cpp]` without quotes comes as the key `cpp`.
    #[serde(flatten)]
    #[cfg_attr(test, schemars(skip))]
    unknown: BTreeMap<String, serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected points from 0 to 1000000, or the least and the most as in [20, 40]")]
enum Score {
    Exactly(Worth),
    Between(Worth, Worth),
}

#[derive(Deserialize)]
#[serde(transparent)]
struct VerdictWords(#[serde(deserialize_with = "one_or_many")] Vec<String>);

impl TryFrom<SolutionTable> for SolutionSetting {
    type Error = String;

    fn try_from(table: SolutionTable) -> Result<Self, String> {
        if let Some(key) = table.unknown.keys().next() {
            return Err(format!(
                "a solution has `score` and `groups`, and no `{key}`; a name with a dot needs quotes, as in \
                 [solution.\"n2.cpp\"]"
            ));
        }
        let score = match table.score {
            None if table.groups.is_empty() => return Err("state the solution's `score` or `groups`".to_owned()),
            None => None,
            Some(Score::Exactly(points)) => Some((points.0, points.0)),
            Some(Score::Between(least, most)) if least.0 <= most.0 => Some((least.0, most.0)),
            Some(Score::Between(..)) => return Err("the least `score` comes first, and then the most".to_owned()),
        };
        let mut groups = BTreeMap::new();
        for (group, VerdictWords(words)) in table.groups {
            if words.is_empty() {
                return Err(format!("the list of verdicts for group {group:?} is empty"));
            }
            let verdicts = words.iter().map(|word| verdicts_of(word)).collect::<Result<Vec<_>, _>>()?;
            groups.insert(group, verdicts.concat());
        }
        Ok(Self { score, groups })
    }
}

fn verdicts_of(word: &str) -> Result<&'static [Verdict], String> {
    use Verdict::*;
    Ok(match word.to_uppercase().as_str() {
        "AC" => &[Accepted],
        "WA" => &[WrongAnswer],
        "TLE" => &[TimeLimit],
        // As in the folder `run_time_error`.
        "RTE" => &[RunTimeError, MemoryLimit],
        "MLE" => &[MemoryLimit],
        "OLE" => &[OutputLimit],
        "REJECTED" => &[WrongAnswer, TimeLimit, RunTimeError, MemoryLimit, OutputLimit],
        _ => return Err(format!("{word:?} is no verdict; write AC, WA, TLE, RTE, MLE, OLE or rejected")),
    })
}
