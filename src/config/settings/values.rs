//! The values of single keys, checked as they are read.

use crate::config::parse::{WordOrTable, one_or_many};
use crate::model::{Io, MatchMethod, Points, SolverName, Spacing, text};
use crate::solvers::{self, Solver};
use serde::Deserialize;
use std::path::PathBuf;
use std::str::FromStr;

/// A reference or a generator: `"builtin:NAME"`, or the path of a program.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub enum JuryProgramSetting {
    Builtin(SolverName),
    Path(PathBuf),
}

impl FromStr for JuryProgramSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_prefix("builtin:") {
            Some(name) => solver_named(name).map(|solver| Self::Builtin(solver.name())),
            None => Ok(Self::Path(text.into())),
        }
    }
}

impl TryFrom<String> for JuryProgramSetting {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// The built-in solver of this name, or a message that lists them all.
pub fn solver_named(name: &str) -> Result<&'static dyn Solver, String> {
    solvers::find(name).ok_or_else(|| {
        let known = text::list(solvers::all().iter().map(|solver| solver.name()), usize::MAX);
        format!("there is no built-in solver {name:?}; there are {known}")
    })
}

/// How outputs are compared: by a method of juror's, or by a built-in solver.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum CompareSetting {
    Method(MatchMethod),
    Builtin(SolverName),
}

impl CompareSetting {
    pub(in crate::config) const METHODS: [(&str, MatchMethod); 6] = [
        ("tokens", MatchMethod::Whole(Spacing::Tokens)),
        ("lines", MatchMethod::Whole(Spacing::Lines)),
        ("exact", MatchMethod::Whole(Spacing::Exact)),
        ("contains", MatchMethod::Contains),
        ("numbers", MatchMethod::Numbers),
        ("regex", MatchMethod::Regex),
    ];
}

impl TryFrom<String> for CompareSetting {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Some(name) = text.strip_prefix("builtin:") {
            return Ok(Self::Builtin(solver_named(name)?.name()));
        }
        match Self::METHODS.iter().find(|(name, _)| *name == text) {
            Some(&(_, method)) => Ok(Self::Method(method)),
            None => {
                let names = Self::METHODS.map(|(name, _)| name).join("`, `");
                Err(format!("unknown value `{text}`, expected `{names}` or `builtin:NAME`"))
            }
        }
    }
}

/// A regular expression that compiles. The empty one turns off that of a lower layer.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct ExtractSetting(pub Option<String>);

impl TryFrom<String> for ExtractSetting {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        if let Err(error) = regex::bytes::Regex::new(&pattern) {
            let error = error.to_string();
            let reason = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            return Err(format!(
                "this is no regular expression: {reason}; a symbol that stands for itself needs a `\\`"
            ));
        }
        Ok(Self(if pattern.is_empty() { None } else { Some(pattern) }))
    }
}

/// Whether each case earns its own points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ScoringSetting {
    #[serde(alias = "sum")]
    PerCase,
    AllOrNothing,
    /// The points times the lowest share that a case got.
    Min,
}

/// What contestants hand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum TaskSetting {
    Program,
    OutputOnly,
}

/// Where a program reads and writes: a word, or a table of file names.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "WordOrTable<IoWord, IoFiles>"))]
#[serde(try_from = "WordOrTable<IoWord, IoFiles>")]
pub struct IoSetting(pub Io);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum IoWord {
    Stdio,
    Args,
    Call,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct IoFiles {
    input: Option<String>,
    output: Option<String>,
}

impl TryFrom<WordOrTable<IoWord, IoFiles>> for IoSetting {
    type Error = String;

    fn try_from(value: WordOrTable<IoWord, IoFiles>) -> Result<Self, String> {
        match value {
            WordOrTable::Word(IoWord::Stdio) => Ok(Self(Io::Stdio)),
            WordOrTable::Word(IoWord::Args) => Ok(Self(Io::Args)),
            WordOrTable::Word(IoWord::Call) => Ok(Self(Io::Call)),
            WordOrTable::Table(IoFiles { input, output }) => {
                match input.iter().chain(&output).find(|name| !is_plain_file_name(name)) {
                    Some(name) => Err(format!("{name:?} is not a plain file name")),
                    None => Ok(Self(Io::Files { input, output })),
                }
            }
        }
    }
}

fn is_plain_file_name(name: &str) -> bool {
    !name.contains(['/', '\0']) && !["", ".", ".."].contains(&name)
}

/// One path, or a list of them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "crate::config::parse::Words"))]
#[serde(transparent)]
pub struct Paths(#[serde(deserialize_with = "one_or_many")] pub Vec<PathBuf>);

/// A float tolerance.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "f64"))]
#[serde(try_from = "f64")]
pub struct Margin(pub f64);

impl TryFrom<f64> for Margin {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let is_valid = value.is_finite() && value >= 0.0;
        if is_valid { Ok(Self(value)) } else { Err(format!("a tolerance is a number from 0 up, not {value}")) }
    }
}

/// Points that can be earned. The bounds keep every score within what JSON holds exactly.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Points")]
pub struct Worth(pub Points);

impl TryFrom<Points> for Worth {
    type Error = String;

    fn try_from(points: Points) -> Result<Self, String> {
        let is_valid = (Points::ZERO..=Points::from(1_000_000)).contains(&points);
        if is_valid {
            Ok(Self(points))
        } else {
            Err(format!("points lie between 0 and 1000000, and {points} does not"))
        }
    }
}
