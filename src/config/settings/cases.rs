//! The settings that speak of cases: how their files are named, and how they are grouped.

use super::glob::Glob;
use super::values::{ScoringSetting, Worth};
use crate::config::parse::Words;
use serde::Deserialize;

/// How inputs and answers are named. Each `*` of `answer` stands for what the same `*` of `input` matched.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "CaseFilesTable")]
pub struct CaseFiles {
    pub input: String,
    pub answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFilesTable {
    input: String,
    answer: String,
}

impl TryFrom<CaseFilesTable> for CaseFiles {
    type Error = &'static str;

    fn try_from(CaseFilesTable { input, answer }: CaseFilesTable) -> Result<Self, Self::Error> {
        if !input.contains('*') || input.matches('*').count() != answer.matches('*').count() {
            Err("`input` and `answer` need the same number of `*`, and at least one")
        } else if input.eq_ignore_ascii_case(&answer) {
            Err("`input` and `answer` have to differ")
        } else if leaves_the_folder(&input) || leaves_the_folder(&answer) {
            Err("`input` and `answer` are paths within the problem's folder, without `.` or `..`")
        } else {
            Ok(Self { input, answer })
        }
    }
}

fn leaves_the_folder(pattern: &str) -> bool {
    pattern.split('/').any(|part| ["", ".", ".."].contains(&part))
}

/// One `[[group]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "GroupTable")]
pub struct GroupSetting {
    pub name: String,
    /// The patterns of its cases. There is at least one.
    pub cases: Vec<Glob>,
    pub points: Option<Worth>,
    pub scoring: Option<ScoringSetting>,
    pub requires: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupTable {
    name: String,
    cases: Option<Words>,
    points: Option<Worth>,
    scoring: Option<ScoringSetting>,
    #[serde(default)]
    requires: Words,
}

impl TryFrom<GroupTable> for GroupSetting {
    type Error = String;

    fn try_from(GroupTable { name, cases, points, scoring, requires }: GroupTable) -> Result<Self, String> {
        let patterns = cases.map_or_else(|| vec![format!("**/{name}/*")], |cases| cases.0);
        if patterns.is_empty() {
            return Err(format!("the `cases` of group {name:?} is empty"));
        }
        let mut cases = Vec::new();
        for text in patterns {
            cases.push(Glob::new(&text).ok_or_else(|| format!("the brackets of the pattern {text:?} are not valid"))?);
        }
        Ok(Self { name, cases, points, scoring, requires })
    }
}
