//! The settings that speak of cases: how their files are named, and how they are grouped.

use super::{ScoringSetting, Worth};
use crate::config::parse::Words;
use regex_lite::Regex;
use serde::Deserialize;

/// Each `*` of `answer` stands for what the same `*` of `input` matched.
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
        let leaves_the_folder = |pattern: &str| pattern.split('/').any(|part| ["", ".", ".."].contains(&part));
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

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "GroupTable")]
pub struct GroupSetting {
    pub name: String,
    /// Never empty.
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
        let cases = patterns.into_iter().map(Glob::new).collect::<Result<_, _>>()?;
        Ok(Self { name, cases, points, scoring, requires })
    }
}

/// Matches the name of a case, or of a folder that it lies below.
#[derive(Clone, Debug)]
pub struct Glob {
    pub text: String,
    regex: Regex,
}

impl Glob {
    fn new(text: String) -> Result<Self, String> {
        let (mut regex, mut rest) = (String::new(), text.trim_end_matches('/'));
        let (mut in_set, mut in_choice) = (false, false);
        while let Some(first) = rest.chars().next() {
            let letter = &rest[..first.len_utf8()];
            let escaped = regex_lite::escape(letter);
            let (taken, meaning) = match first {
                '*' if rest.starts_with("**/") => ("**/", "(?:.*/)?"),
                '*' if rest.starts_with("**") => ("**", ".*"),
                '*' => (letter, "[^/]*"),
                '?' => (letter, "[^/]"),
                '[' if rest.starts_with("[!") => ("[!", "[^"),
                '[' | ']' => (letter, letter),
                '-' if in_set => (letter, letter),
                '{' => (letter, "(?:"),
                ',' if in_choice => (letter, "|"),
                '}' => (letter, ")"),
                _ => (letter, escaped.as_str()),
            };
            regex += meaning;
            in_set = first == '[' || (in_set && first != ']');
            in_choice = first == '{' || (in_choice && first != '}');
            rest = &rest[taken.len()..];
        }
        let regex = Regex::new(&format!("^{regex}(?:/|$)"));
        Ok(Self { regex: regex.map_err(|_| format!("the brackets of the pattern {text:?} are not valid"))?, text })
    }

    pub fn matches(&self, case: &str) -> bool {
        self.regex.is_match(case)
    }
}
