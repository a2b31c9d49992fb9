//! The settings of a problem: one set of keys for `[defaults]`, problem.toml, `[problem.NAME]` and flags.

mod cases;
mod generated;
mod glob;
mod tools;

pub use cases::{CaseFiles, GroupSetting};
pub use glob::Glob;
pub use tools::{ToolList, ToolSetting};

use super::parse::{WordOrTable, Words, layered};
use crate::model::units::{Size, Time};
use crate::model::{Fault, Io, Points, Result, SolverName, Spacing, text};
use crate::solvers;
use serde::Deserialize;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

layered! {
    pub struct Settings {
        names: Words,
        time_limit: Time,
        wall_limit: Time,
        memory_limit: Size,
        output_limit: Size,
        compile_time_limit: Time,
        compile_memory_limit: Size,
        processes: bool,
        max_timeouts: usize,
        skip_scored_cases: bool,
        reference: JuryProgramSetting,
        generator: JuryProgramSetting,
        generate: Vec<generated::GenerateSetting>,
        io: IoSetting,
        case_files: CaseFiles,
        clean_text: bool,
        compare: CompareSetting,
        float_tolerance: Margin,
        ignore_case: bool,
        decimal_comma: bool,
        checker: ToolSetting,
        validator: ToolList,
        interactor: ToolSetting,
        passes: NonZeroUsize,
        tool_time_limit: Time,
        tool_memory_limit: Size,
        scoring: ScoringSetting,
        points_per_case: Worth,
        points: Worth,
        group: Vec<GroupSetting>,
        rubric: super::rubric::Rubric,
        reveal_secret_cases: bool,
    }
}

impl Settings {
    /// The keys of `upper` win.
    pub fn under(mut self, upper: &Self) -> Self {
        if upper.points.is_some() || upper.points_per_case.is_some() {
            (self.points, self.points_per_case) = (None, None);
        }
        self.overlay(upper.clone())
    }

    /// Makes paths relative to the file that named them, and checks keys against each other.
    pub fn anchor(&mut self, file: &Path) -> Result<()> {
        let folder = file.parent().unwrap_or(Path::new(""));
        for setting in self.reference.iter_mut().chain(&mut self.generator) {
            if let JuryProgramSetting::Path(path) = setting {
                *path = folder.join(&path);
            }
        }
        let validators = self.validator.iter_mut().flat_map(|list| &mut list.0);
        for tool in self.checker.iter_mut().chain(&mut self.interactor).chain(validators) {
            tool.program = folder.join(&tool.program);
        }
        if self.points.is_some() && self.points_per_case.is_some() {
            return Err(Fault::at(file, "one table sets both `points` and `points_per_case`").help("keep one of them"));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Deserialize)]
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

pub fn solver_named(name: &str) -> Result<&'static dyn solvers::Solver, String> {
    solvers::find(name).ok_or_else(|| {
        let known = text::list(solvers::all().iter().map(|solver| solver.name()), usize::MAX);
        format!("there is no built-in solver {name:?}; there are {known}")
    })
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum CompareSetting {
    Spacing(Spacing),
    Builtin(SolverName),
}

impl TryFrom<String> for CompareSetting {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match (text.as_str(), text.strip_prefix("builtin:")) {
            (_, Some(name)) => solver_named(name).map(|solver| Self::Builtin(solver.name())),
            ("tokens", _) => Ok(Self::Spacing(Spacing::Tokens)),
            ("lines", _) => Ok(Self::Spacing(Spacing::Lines)),
            ("exact", _) => Ok(Self::Spacing(Spacing::Exact)),
            _ => Err(format!("unknown value `{text}`, expected `tokens`, `lines`, `exact` or `builtin:NAME`")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoringSetting {
    #[serde(alias = "sum")]
    PerCase,
    AllOrNothing,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WordOrTable<IoWord, IoFiles>")]
pub struct IoSetting(pub Io);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum IoWord {
    Stdio,
    Args,
}

#[derive(Deserialize)]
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
            WordOrTable::Table(IoFiles { input, output }) => {
                let is_bad = |name: &&String| name.contains(['/', '\0']) || ["", ".", ".."].contains(&name.as_str());
                match input.iter().chain(&output).find(is_bad) {
                    Some(name) => Err(format!("{name:?} is not a plain file name")),
                    None => Ok(Self(Io::Files { input, output })),
                }
            }
        }
    }
}

/// A float tolerance.
#[derive(Clone, Copy, Debug, Deserialize)]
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
