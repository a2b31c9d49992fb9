//! config.toml and problem.toml.

mod deadline;
mod language;
mod parse;
mod rubric;
mod settings;

pub use deadline::{DeadlineSettings, Period};
pub use language::{EXECUTABLE, Language, Languages, Wildcards};
pub use parse::read;
pub use settings::*;

use crate::model::{Result, Tier};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = "config.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(deserialize_with = "parse::one_or_many")]
    pub problems: Vec<PathBuf>,
    #[serde(deserialize_with = "parse::one_or_many")]
    pub submissions: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub marks: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub gradebook_column: Option<String>,
    pub deadline: Option<DeadlineSettings>,
    pub jobs: Option<NonZeroUsize>,
    pub sandbox: Option<SandboxChoice>,
    pub cache_dir: Option<PathBuf>,
    pub cache_limit: Option<crate::model::units::Size>,
    pub defaults: Settings,
    pub problem: BTreeMap<String, Settings>,
    language: BTreeMap<String, language::Overrides>,
    /// The built-in languages with the overrides applied.
    #[serde(skip)]
    pub languages: Languages,
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SandboxChoice {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl SandboxChoice {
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
    /// A file that was named has to exist; the default one need not.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let default = Path::new(FILE_NAME);
        let Some(path) = named.or(default.symlink_metadata().is_ok().then_some(default)) else {
            return Ok(Self { languages: Languages::with(BTreeMap::new())?, ..Self::default() });
        };
        let mut config: Self = read(path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let single =
            [&mut config.out, &mut config.cache_dir, &mut config.roster, &mut config.marks, &mut config.gradebook];
        for named in config.problems.iter_mut().chain(&mut config.submissions).chain(single.into_iter().flatten()) {
            *named = folder.join(&named);
        }
        for settings in config.problem.values_mut().chain([&mut config.defaults]) {
            settings.anchor(path)?;
        }
        config.language.values_mut().for_each(|language| language.anchor(folder));
        config.languages = Languages::with(std::mem::take(&mut config.language))
            .map_err(|fault| fault.within(crate::model::text::path(path)))?;
        config.path = Some(path.to_owned());
        Ok(config)
    }

    /// The table `[problem.NAME]`, in any letter case.
    pub fn settings_of(&self, name: &str) -> Option<&Settings> {
        let alike = || self.problem.iter().find(|(key, _)| key.to_lowercase() == name.to_lowercase());
        self.problem.get(name).or_else(|| alike().map(|(_, settings)| settings))
    }
}
