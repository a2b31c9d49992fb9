//! config.toml and problem.toml.

mod contest;
mod deadline;
mod document;
mod language;
mod parse;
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
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "parse::one_or_many")]
    pub problems: Vec<PathBuf>,
    #[serde(deserialize_with = "parse::one_or_many")]
    pub submissions: Vec<PathBuf>,
    /// The code page of names in archives that are not in UTF-8.
    pub archive_encoding: Option<CodePage>,
    pub out: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub marks: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    pub deadline: Option<DeadlineSettings>,
    pub contest: ContestSettings,
    /// Stands for the key in `[defaults]`, since it is written beside `[deadline]`.
    attempts: Option<AttemptRule>,
    pub jobs: Option<NonZeroUsize>,
    pub sandbox: Option<SandboxChoice>,
    pub cache_dir: Option<PathBuf>,
    pub cache_limit: Option<Size>,
    pub defaults: Settings,
    pub problem: BTreeMap<String, Settings>,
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
