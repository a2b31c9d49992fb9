//! The options that grades were derived with, so that later commands can repeat them.

use crate::model::text;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The file of settings that is read without being named.
const DEFAULT_CONFIG: &str = "config.toml";

/// In results.json its paths start from the output folder, so that a course's files can be moved together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct GradeOptions {
    pub config: Option<String>,
    pub roster: Option<String>,
    pub marks: Option<String>,
    pub gradebook: Option<String>,
    pub gradebook_column: Option<String>,
}

impl GradeOptions {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        [&self.config, &self.roster, &self.marks, &self.gradebook].into_iter().flatten()
    }

    pub fn with_paths(&self, convert: impl Fn(&Path) -> String) -> Self {
        let converted = |path: &Option<String>| path.as_ref().map(|path| convert(Path::new(path)));
        Self {
            config: converted(&self.config),
            roster: converted(&self.roster),
            marks: converted(&self.marks),
            gradebook: converted(&self.gradebook),
            gradebook_column: self.gradebook_column.clone(),
        }
    }

    /// These options, with those of `other` that they lack.
    pub fn or(&self, other: Self) -> Self {
        Self {
            config: self.config.clone().or(other.config),
            roster: self.roster.clone().or(other.roster),
            marks: self.marks.clone().or(other.marks),
            gradebook: self.gradebook.clone().or(other.gradebook),
            gradebook_column: self.gradebook_column.clone().or(other.gradebook_column),
        }
    }

    /// The shell command that marks what is in `out`.
    pub fn mark_command(&self, out: &Path) -> String {
        self.command(&["mark", &text::path(out)])
    }

    /// The shell command that writes the reports in `out` again.
    pub fn report_command(&self, results: &Path, out: &Path) -> String {
        self.command(&["report", &text::path(results), "--out", &text::path(out)])
    }

    fn command(&self, start: &[&str]) -> String {
        let mut words = [&["juror"], start].concat();
        for (flag, value) in [
            ("--config", self.config.as_ref().filter(|path| *path != DEFAULT_CONFIG)),
            ("--roster", self.roster.as_ref()),
            ("--marks", self.marks.as_ref()),
            ("--gradebook", self.gradebook.as_ref()),
            ("--gradebook-column", self.gradebook_column.as_ref()),
        ] {
            words.extend(value.iter().flat_map(|value| [flag, value.as_str()]));
        }
        shlex::try_join(words).unwrap_or_default()
    }
}
