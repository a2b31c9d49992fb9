//! What every command that runs programs sets up: signals, a work folder, the sandbox and the slots.

use super::{options::RunOptions, output, output::Bar};
use crate::cache::{self, Cache};
use crate::config::{Config, SandboxChoice};
use crate::files::WorkFolder;
use crate::model::{Context, Fault, Finding, JuryProgram, Problem, Result};
use crate::runner::{Runner, capacity};
use crate::sandbox::{Sandbox, interrupt};
use crate::toolchain::Builder;
use std::path::PathBuf;

pub struct Session {
    work: WorkFolder,
}

impl Session {
    pub fn start() -> Result<Self> {
        interrupt::listen()?;
        Ok(Self { work: WorkFolder::create()? })
    }

    pub fn work(&self) -> &std::path::Path {
        self.work.path()
    }

    /// `secrets` are kept from programs, as the problems and the settings always are.
    pub fn builder(
        &self,
        choice: Option<SandboxChoice>,
        config: &Config,
        cache: Cache,
        mut secrets: Vec<PathBuf>,
    ) -> Result<Builder> {
        secrets
            .extend(config.problems.iter().chain(&config.submissions).chain(&config.path).chain(&config.out).cloned());
        let tier = choice.or(config.sandbox).and_then(SandboxChoice::tier);
        let sandbox = Sandbox::choose(tier, self.work(), secrets)?;
        Ok(Builder::new(sandbox, cache, config.languages.clone(), self.work().to_owned()))
    }

    /// The progress bar is gone by the time this returns.
    pub fn run<T>(
        &self,
        options: &RunOptions,
        config: &Config,
        problems: &[Problem],
        mut secrets: Vec<PathBuf>,
        job: impl FnOnce(&Runner) -> Result<T> + Send,
    ) -> Result<T>
    where
        T: Send,
    {
        secrets.extend(problems.iter().flat_map(secrets_of));
        let folder = options.cache.folder(config);
        let limit = config.cache_limit.map_or(cache::DEFAULT_LIMIT, |size| size.0);
        let opened = folder
            .as_ref()
            .filter(|_| !options.no_cache)
            .map(|folder| Cache::open(folder, limit).inspect_err(warn_of_cache));
        secrets.extend(folder.into_iter().chain(Cache::default_folder()));
        let builder =
            self.builder(options.sandbox, config, opened.and_then(Result::ok).unwrap_or_default(), secrets)?;
        let memory_per_job = problems
            .iter()
            .map(|problem| problem.limits.run.memory + problem.limits.run.output + capacity::OVERHEAD)
            .max()
            .unwrap_or(0);
        let jobs = options.jobs.or(config.jobs).map_or_else(|| capacity::default_jobs(memory_per_job), usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(64)).build();
        let pool = pool.map_err(std::io::Error::other).unable_to("start threads")?;
        let result = pool.install(|| job(&Runner::new(&builder, jobs, &Bar::new())));
        builder.cache.trim();
        builder.cache.trouble().into_iter().for_each(warn_of_cache);
        result
    }
}

/// A cache that does not work costs time, not grades.
fn warn_of_cache(fault: &Fault) {
    output::warn(
        &Finding::warning(&fault.what).help("results are not kept for next time; name another folder with --cache-dir"),
    );
}

/// Links can lead out of a problem's folder.
fn secrets_of(problem: &Problem) -> Vec<PathBuf> {
    let folder = problem.folder.canonicalize().unwrap_or_default();
    let files = problem.tests.cases.iter().flat_map(|case| [&case.input, &case.answer]);
    let mut is_outside = std::collections::HashMap::new();
    let mut may_lead_out = |path: &PathBuf| {
        let parent = path.parent().unwrap_or(path).to_owned();
        path.is_symlink()
            || *is_outside
                .entry(parent)
                .or_insert_with_key(|parent| !parent.canonicalize().is_ok_and(|real| real.starts_with(&folder)))
    };
    let files = files.filter(|path| may_lead_out(path)).filter_map(|path| path.canonicalize().ok());
    let mut secrets: Vec<PathBuf> = files.filter(|path| !path.starts_with(&folder)).collect();
    let makers = problem.authoring.reference.iter().chain(&problem.authoring.generator);
    let makers =
        makers.filter_map(|maker| if let JuryProgram::Program(program) = maker { Some(program) } else { None });
    let tools = problem.task.checker().tools().iter().chain(problem.task.interactor()).map(|tool| &tool.program);
    secrets.extend(makers.chain(tools).flat_map(|program| &program.files).map(|file| file.path.clone()));
    secrets.push(folder);
    secrets
}
