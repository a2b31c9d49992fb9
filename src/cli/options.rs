//! Options that mean the same in every command that takes them.

use crate::cache::Cache;
use crate::classroom::{Classroom, Markable, Sources};
use crate::config::{self, Config, JuryProgramSetting, SandboxChoice, Settings};
use crate::model::units::{Size, Time};
use crate::model::{Context, Fault, Ranking, Result, text};
use crate::record::{GradeOptions, Record};
use clap::Args;
use std::{num::NonZeroUsize, path::Path, path::PathBuf};

#[derive(Args)]
pub struct ConfigOption {
    /// Read settings from this file [default: ./config.toml, if there is one]
    #[arg(long, value_name = "FILE", help_heading = None)]
    config: Option<PathBuf>,
}

impl ConfigOption {
    pub fn load(&self) -> Result<Config> {
        Config::load(self.config.as_deref())
    }

    /// The file that is read if it exists.
    pub fn path(&self) -> &Path {
        self.config.as_deref().unwrap_or(Path::new(config::FILE_NAME))
    }
}

#[derive(Args)]
pub struct CacheOption {
    /// Keep builds and results here [default: juror in the XDG cache folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

impl CacheOption {
    pub fn folder(&self, config: &Config) -> Option<PathBuf> {
        self.cache_dir.clone().or_else(|| config.cache_dir.clone()).or_else(Cache::default_folder)
    }
}

#[derive(Args)]
pub struct OutOption {
    /// Write reports into this folder [default: reports]
    #[arg(long, value_name = "DIR", help_heading = "Reports")]
    out: Option<PathBuf>,
}

impl OutOption {
    pub fn path(&self, config: &Config) -> PathBuf {
        self.stated(config).unwrap_or_else(|| "reports".into())
    }

    pub fn stated(&self, config: &Config) -> Option<PathBuf> {
        self.out.clone().or_else(|| config.out.clone())
    }

    /// Makes the folder, so as to fail before the work is done rather than after it.
    pub fn create(&self, config: &Config) -> Result<PathBuf> {
        let out = self.path(config);
        std::fs::create_dir_all(&out).and_then(|()| tempfile::tempfile_in(&out)).cannot("write reports to", &out)?;
        Ok(out)
    }
}

#[derive(Args)]
pub struct RankingOption {
    /// Rank by solved problems and time (icpc), or by points (ioi) [default: as the contest says]
    #[arg(long, value_name = "RULES", hide_possible_values = true, help_heading = "Reports")]
    pub ranking: Option<Ranking>,
}

impl RankingOption {
    /// Changes the ranking of saved results.
    pub fn apply(&self, results: &mut Record) -> Result<()> {
        let Some(ranking) = self.ranking else { return Ok(()) };
        let Some(contest) = &mut results.contest else {
            return Err(Fault::new("these results were graded without a ranking, so they lack what standings need")
                .help("give --ranking to `juror grade`; what is in the cache is not run again"));
        };
        contest.ranking = ranking;
        contest.check_ranking()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Marks")]
pub struct SheetOptions {
    /// The class list; everyone on it gets a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Marks, overrides and comments [default: marks.csv in the output folder]
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// A course system's exported sheet, to fill in as gradebook.csv in the output folder
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The assignment's column in that sheet, where it has several
    #[arg(long, value_name = "TITLE")]
    gradebook_column: Option<String>,
}

impl SheetOptions {
    pub fn read(&self, config: &Config, out: &Path, problems: &[Markable]) -> Result<Classroom> {
        let sources = Sources {
            roster: self.roster.as_deref().or(config.roster.as_deref()),
            marks: self.marks.as_deref().or(config.marks.as_deref()),
            gradebook: self.gradebook.as_deref().or(config.gradebook.as_deref()),
            gradebook_column: self.gradebook_column.as_deref().or(config.gradebook_column.as_deref()),
            config,
            out,
        };
        Classroom::read(&sources, problems)
    }

    /// These options as they were given, with the file of settings that was read.
    pub fn as_given(&self, config: &Config) -> GradeOptions {
        GradeOptions {
            config: config.path.as_deref().map(text::path),
            roster: self.roster.as_deref().map(text::path),
            marks: self.marks.as_deref().map(text::path),
            gradebook: self.gradebook.as_deref().map(text::path),
            gradebook_column: self.gradebook_column.clone(),
        }
    }

    /// The sheets that exist. They hold people's grades, so programs must not read them.
    pub fn paths(&self, config: &Config) -> Vec<PathBuf> {
        let named = [&self.roster, &self.marks, &self.gradebook, &config.roster, &config.marks, &config.gradebook];
        named.into_iter().flatten().filter(|path| path.exists()).cloned().collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    #[command(flatten)]
    pub config: ConfigOption,
    /// Run this many programs at once [default: the physical cores that there is memory for]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// CPU time for one case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", help_heading = "In place of the problem's settings")]
    time_limit: Option<Time>,
    /// Memory for one case, such as 256MiB
    #[arg(long, value_name = "SIZE", help_heading = "In place of the problem's settings")]
    memory_limit: Option<Size>,
    /// What computes the answers: builtin:NAME, or a program
    #[arg(long, value_name = "REFERENCE", help_heading = "In place of the problem's settings")]
    reference: Option<JuryProgramSetting>,
    /// How to isolate programs [default: auto]
    #[arg(long, value_name = "TIER")]
    pub sandbox: Option<SandboxChoice>,
    #[command(flatten)]
    pub cache: CacheOption,
    /// Neither read nor write the cache
    #[arg(long)]
    pub no_cache: bool,
    /// Start every compile and every run afresh, with no warm runtime and no precompiled header
    #[arg(long)]
    pub cold: bool,
}

impl RunOptions {
    /// For a command that changes no setting and has a cache of its own.
    pub fn with_cache_in(folder: PathBuf, config: ConfigOption, sandbox: Option<SandboxChoice>) -> Self {
        Self { cache: CacheOption { cache_dir: Some(folder) }, no_cache: false, ..Self::without_cache(config, sandbox) }
    }

    /// For a command that changes no setting and keeps nothing.
    pub fn without_cache(config: ConfigOption, sandbox: Option<SandboxChoice>) -> Self {
        Self {
            config,
            jobs: None,
            time_limit: None,
            memory_limit: None,
            reference: None,
            sandbox,
            cache: CacheOption { cache_dir: None },
            no_cache: true,
            cold: false,
        }
    }

    /// The problem settings that these options give.
    pub fn settings(&self) -> Settings {
        Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            reference: self.reference.clone(),
            ..Settings::default()
        }
    }
}
