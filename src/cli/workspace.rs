//! What every command that runs programs sets up: signals, a work folder, the sandbox, the cache and the engine.

use super::options::RunOptions;
use super::test_lister::SandboxedLister;
use super::{current_folder, loading, output, progress::ProgressBar, secrets};
use crate::cache::{self, Cache};
use crate::commands::grade;
use crate::config::{Config, SandboxChoice, Settings};
use crate::contests::Log;
use crate::engine::Engine;
use crate::files::WorkFolder;
use crate::model::{Fault, Finding, Problem, ProblemLimits, Result, spelling, text};
use crate::os::{CancelToken, capacity};
use crate::problems::{self, TestLister};
use crate::sandbox::LinuxSandbox;
use crate::toolchain::Builder;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub struct Workspace {
    /// The settings of `--config` or of the current folder.
    pub config: Config,
    /// Those of a folder above, which take their place once the problems are found from the current folder.
    outer_config: OnceLock<Config>,
    pub cancel: CancelToken,
    work: WorkFolder,
}

/// Where a command's problems are.
pub struct Location {
    pub paths: Vec<PathBuf>,
    /// Whether nothing named them, so that they are those of the current folder.
    pub is_implied: bool,
    /// Whether each `[problem.NAME]` has to be about one of them.
    is_all_of_config: bool,
}

impl Workspace {
    pub fn start(config: Config, cancel: &CancelToken) -> Result<Self> {
        cancel.cancel_on_signals()?;
        Self::another(config, cancel)
    }

    /// For a command that listens for signals already.
    pub fn another(config: Config, cancel: &CancelToken) -> Result<Self> {
        Ok(Self { config, outer_config: OnceLock::new(), cancel: cancel.clone(), work: WorkFolder::create()? })
    }

    pub fn work(&self) -> &Path {
        self.work.path()
    }

    /// The settings that hold for the problems that were located.
    pub fn config_in_force(&self) -> &Config {
        self.outer_config.get().unwrap_or(&self.config)
    }

    /// Loads the problems that are `named` on the command line, or else those of config.toml, or else, for a command
    /// without `submissions`, those of the current folder.
    pub fn problems(&self, options: &RunOptions, named: &[PathBuf], submissions: &[PathBuf]) -> Result<Vec<Problem>> {
        if named.is_empty() && self.config.problems.is_empty() && !submissions.is_empty() {
            return Err(Fault::new("no problem was named")
                .help("name the folder of the tests with --problem, or set `problems` in config.toml"));
        }
        self.load(options, &self.locate(named)?, submissions)
    }

    pub fn locate(&self, named: &[PathBuf]) -> Result<Location> {
        if !named.is_empty() {
            return Ok(Location { paths: named.to_vec(), is_implied: false, is_all_of_config: false });
        }
        if !self.config.problems.is_empty() {
            return Ok(Location { paths: self.config.problems.clone(), is_implied: false, is_all_of_config: true });
        }
        let found = current_folder::find(self.config.path.as_deref())?;
        if let Some(config) = found.config {
            self.outer_config.get_or_init(|| config);
        }
        Ok(Location { paths: found.paths, is_implied: true, is_all_of_config: found.is_all_of_config })
    }

    /// The places of the `submissions` help to tell how the problems are laid out.
    pub fn load(&self, options: &RunOptions, location: &Location, submissions: &[PathBuf]) -> Result<Vec<Problem>> {
        let (config, paths) = (self.config_in_force(), &location.paths);
        let problems = self.load_with(options, &[paths, submissions].concat(), |lister| {
            problems::load(paths, submissions, config, &options.settings(), self.work(), lister)
        })?;
        if location.is_all_of_config {
            check_problem_tables(config, &problems)?;
        }
        Ok(problems)
    }

    /// Loads the problems of a contest. Those that are `named`, or else those of config.toml, replace its own.
    pub fn problems_of(&self, log: &Log, options: &RunOptions, named: &[PathBuf]) -> Result<Vec<Problem>> {
        let paths = if named.is_empty() { &self.config.problems } else { named };
        let secrets = [paths, &log.secrets, log.problems_folder.as_slice()].concat();
        self.load_with(options, &secrets, |lister| {
            problems::load_rejudged(paths, log, &self.config, &options.settings(), self.work(), lister)
        })
    }

    /// Loads the problems at `path` as someone would who has no config.toml and gives no options.
    pub fn load_without_settings(&self, options: &RunOptions, path: &Path) -> Result<Vec<Problem>> {
        let (config, paths) = (Config::built_in()?, [path.to_owned()]);
        self.load_with(options, &paths, |lister| {
            problems::load(&paths, &[], &config, &Settings::default(), self.work(), lister)
        })
    }

    /// Runs `load` with a lister of unit tests, whose programs cannot read `secrets`.
    fn load_with(
        &self,
        options: &RunOptions,
        secrets: &[PathBuf],
        load: impl FnOnce(&dyn TestLister) -> Result<Vec<Problem>>,
    ) -> Result<Vec<Problem>> {
        let lister = SandboxedLister::new(|| {
            let secrets = secrets.iter().cloned().chain(self.cache_folders(options)).collect();
            self.builder(options.sandbox, self.open_cache(options), secrets)
        });
        loading::interruptibly(self.work(), &self.cancel, || load(&lister))
    }

    /// `secrets` are kept from programs, as the files that config.toml names always are.
    pub fn builder(&self, choice: Option<SandboxChoice>, cache: Cache, mut secrets: Vec<PathBuf>) -> Result<Builder> {
        let config = self.config_in_force();
        secrets.extend(secrets::of_config(config));
        let tier = choice.or(config.sandbox).and_then(SandboxChoice::tier);
        let sandbox = LinuxSandbox::choose(tier, self.work(), &secrets, &self.cancel)?;
        Ok(Builder::new(
            Box::new(sandbox),
            self.cancel.clone(),
            cache,
            config.languages.clone(),
            self.work().to_owned(),
        ))
    }

    /// Runs `command` on an engine whose programs can read neither `problems` nor `secrets`. The progress bar is gone
    /// by the time this returns.
    pub fn with_engine<T>(
        &self,
        options: &RunOptions,
        problems: &[Problem],
        secrets: &[PathBuf],
        command: impl FnOnce(&Engine) -> Result<T>,
    ) -> Result<T> {
        let mut secrets = secrets.to_vec();
        secrets.extend(problems.iter().flat_map(secrets::of_problem));
        secrets.extend(self.cache_folders(options));
        let mut builder = self.builder(options.sandbox, self.open_cache(options), secrets)?;
        builder.is_cold = options.cold;
        let engine = Engine::new(builder, self.slots(options, problems), vec![Box::new(ProgressBar::new())]);
        let result = command(&engine);
        let Engine { builder, events, .. } = engine;
        drop(events);
        builder.cache.trim();
        if let Some(fault) = builder.cache.write_failure() {
            warn_of_cache(fault);
        }
        result
    }

    /// The limits of one of `problems`, as they hold for a part of its cases too. A derived time limit rests on all.
    pub fn settled_limits(
        &self,
        options: &RunOptions,
        problems: &[Problem],
        secrets: &[PathBuf],
        problem: &Problem,
    ) -> Result<ProblemLimits> {
        let mut limits = problem.limits;
        if limits.time_rule.derive {
            limits.run = self.with_engine(options, problems, secrets, |engine| grade::limits(engine, problem))?;
            limits.time_rule.derive = false;
        }
        Ok(limits)
    }

    pub fn cache_folders(&self, options: &RunOptions) -> impl Iterator<Item = PathBuf> {
        options.cache.folder(self.config_in_force()).into_iter().chain(Cache::default_folder())
    }

    fn open_cache(&self, options: &RunOptions) -> Cache {
        let (Some(folder), false) = (options.cache.folder(self.config_in_force()), options.no_cache) else {
            return Cache::default();
        };
        let limit = self.config_in_force().cache_limit.map_or(cache::DEFAULT_LIMIT, |size| size.0);
        Cache::open(&folder, limit).unwrap_or_else(|fault| {
            warn_of_cache(&fault);
            Cache::default()
        })
    }

    fn slots(&self, options: &RunOptions, problems: &[Problem]) -> usize {
        if let Some(stated) = options.jobs.or(self.config_in_force().jobs) {
            return stated.get();
        }
        let needs =
            problems.iter().map(|problem| problem.limits.run.memory + problem.limits.run.output + capacity::OVERHEAD);
        capacity::default_slots(needs.max().unwrap_or(0))
    }
}

/// The one problem that `product` is made of.
pub fn only_problem<'a>(problems: &'a [Problem], product: &str) -> Result<&'a Problem> {
    let [problem] = problems else {
        let names = text::list(problems.iter().map(|problem| &problem.name), 5);
        return Err(Fault::new(format!("{product} is of one problem, and there are {names}"))
            .help("name the folder of one of them"));
    };
    Ok(problem)
}

/// A cache that does not work costs time, not grades.
fn warn_of_cache(fault: &Fault) {
    let help = "results are not kept for next time; name another folder with --cache-dir";
    output::warn(&Finding::warning(&fault.what).help(help));
}

/// A misspelt table would silently leave its problem with the default limits.
fn check_problem_tables(config: &Config, problems: &[Problem]) -> Result<()> {
    for key in config.problem.keys() {
        if problems.iter().all(|problem| problem.name.to_lowercase() != key.to_lowercase()) {
            let meant = spelling::suggestion(key, problems.iter().map(|problem| problem.name.as_str()), "problems");
            let path = config.path.as_deref().unwrap_or("config.toml".as_ref());
            return Err(Fault::at(path, format!("[problem.{key}] names no problem"))
                .help(format!("a problem's name is its folder's; {meant}")));
        }
    }
    Ok(())
}
