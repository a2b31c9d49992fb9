//! config.toml and problem.toml.

mod contest;
mod deadline;
mod document;
pub mod excerpt;
mod language;
mod parse;
#[cfg(test)]
mod schema;
mod settings;

pub use contest::ContestSettings;
pub use deadline::DeadlineSettings;
pub use document::read;
pub use language::{EXECUTABLE, Language, Languages, PYPY, SCRIPTS, Wildcards};
pub use settings::*;

use crate::files::archive::CodePage;
use crate::model::units::Size;
use crate::model::{AttemptRule, Result, Tier, text};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = "config.toml";

/// The content of config.toml.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Problems, or folders of them, when the command names none.
    #[serde(deserialize_with = "parse::one_or_many")]
    #[cfg_attr(test, schemars(with = "parse::Words"))]
    pub problems: Vec<PathBuf>,
    /// Submissions, when the command names none.
    #[serde(deserialize_with = "parse::one_or_many")]
    #[cfg_attr(test, schemars(with = "parse::Words"))]
    pub submissions: Vec<PathBuf>,
    /// The code page of names in archives that are not in UTF-8.
    pub archive_encoding: Option<CodePage>,
    /// The folder for reports.
    pub out: Option<PathBuf>,
    /// The class list.
    pub roster: Option<PathBuf>,
    /// The sheet of marks, overrides and comments.
    pub marks: Option<PathBuf>,
    /// A course system's exported sheet, to fill in.
    pub gradebook: Option<PathBuf>,
    /// The assignment's column in that sheet.
    pub gradebook_column: Option<String>,
    /// When the work was due, and what lateness costs.
    pub deadline: Option<DeadlineSettings>,
    /// The rules of a contest.
    pub contest: ContestSettings,
    /// Stands for the key in `[defaults]`, since it is written beside `[deadline]`.
    attempts: Option<AttemptRule>,
    /// How many programs run at once.
    pub jobs: Option<NonZeroUsize>,
    /// How programs are isolated.
    pub sandbox: Option<SandboxChoice>,
    /// Where builds and results are kept.
    pub cache_dir: Option<PathBuf>,
    /// The most that the cache holds.
    pub cache_limit: Option<Size>,
    /// Settings for every problem.
    pub defaults: Settings,
    /// Settings for one problem, by its folder's name.
    pub problem: BTreeMap<String, Settings>,
    /// New languages, and changes to the built-in ones.
    language: BTreeMap<String, language::Overrides>,
    /// The built-in languages with the overrides applied.
    #[serde(skip)]
    pub languages: Languages,
    /// The file that was read, if any.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// The sandbox that a setting or a flag asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SandboxChoice {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl SandboxChoice {
    /// The tier to use, or `None` for the best one that works.
    pub fn tier(self) -> Option<Tier> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Tier::Namespaces),
            Self::Landlock => Some(Tier::Landlock),
            Self::None => Some(Tier::None),
        }
    }
}

impl Config {
    /// Reads the file that was named, or else config.toml if there is one.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let path = named.unwrap_or(Path::new(FILE_NAME));
        if named.is_none() && path.symlink_metadata().is_err() {
            return Self::built_in();
        }
        let mut config: Self = read(path)?;
        config.anchor(path)?;
        config.defaults.attempts = config.defaults.attempts.or(config.attempts);
        let overrides = mem::take(&mut config.language);
        config.languages = Languages::with(overrides).map_err(|fault| fault.within(text::path(path)))?;
        config.path = Some(path.to_owned());
        Ok(config)
    }

    /// What holds without a config.toml.
    pub fn built_in() -> Result<Self> {
        Ok(Self { languages: Languages::with(BTreeMap::new())?, ..Self::default() })
    }

    /// Makes paths relative to the file that named them.
    fn anchor(&mut self, file: &Path) -> Result<()> {
        let folder = file.parent().unwrap_or(Path::new(""));
        for path in self.problems.iter_mut().chain(&mut self.submissions) {
            *path = folder.join(&path);
        }
        let optional = [&mut self.out, &mut self.cache_dir, &mut self.roster, &mut self.marks, &mut self.gradebook];
        for path in optional.into_iter().flatten() {
            *path = folder.join(&path);
        }
        for settings in self.problem.values_mut() {
            settings.anchor(file)?;
        }
        self.defaults.anchor(file)?;
        for language in self.language.values_mut() {
            language.anchor(folder);
        }
        Ok(())
    }

    /// The table `[problem.NAME]`, in any letter case.
    pub fn settings_of(&self, name: &str) -> Option<&Settings> {
        if let Some(settings) = self.problem.get(name) {
            return Some(settings);
        }
        let (_, settings) = self.problem.iter().find(|(key, _)| key.to_lowercase() == name.to_lowercase())?;
        Some(settings)
    }
}
