//! What every command that runs programs sets up: signals, a work folder, the sandbox and the slots.

use super::{options::RunOptions, output::Bar};
use crate::config::{Config, SandboxChoice};
use crate::model::{Context, Problem, Reference, Result};
use crate::runner::{Runner, capacity};
use crate::sandbox::{Sandbox, interrupt};
use crate::toolchain::Workshop;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tempfile::TempDir;

pub struct Session {
    work: TempDir,
}

impl Session {
    pub fn start() -> Result<Self> {
        interrupt::listen()?;
        let parent = std::env::temp_dir();
        let private = std::fs::Permissions::from_mode(0o700);
        let work = parent
            .canonicalize()
            .and_then(|parent| tempfile::Builder::new().prefix("juror-").permissions(private).tempdir_in(parent));
        Ok(Self {
            work: work
                .cannot("make a work folder in", &parent)
                .map_err(|fault| fault.help("free some space, or set TMPDIR"))?,
        })
    }

    pub fn work(&self) -> &std::path::Path {
        self.work.path()
    }

    /// `secrets` are kept from programs, as the problems and the settings always are.
    pub fn workshop(
        &self,
        choice: Option<SandboxChoice>,
        config: &Config,
        mut secrets: Vec<PathBuf>,
    ) -> Result<Workshop> {
        secrets
            .extend(config.problems.iter().chain(&config.submissions).chain(&config.path).chain(&config.out).cloned());
        let tier = choice.or(config.sandbox).and_then(SandboxChoice::tier);
        let sandbox = Sandbox::choose(tier, self.work(), secrets)?;
        Ok(Workshop::new(sandbox, config.languages.clone(), self.work().to_owned()))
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
        let workshop = self.workshop(options.sandbox, config, secrets)?;
        let memory_per_job = problems
            .iter()
            .map(|problem| problem.limits.memory + problem.limits.output + capacity::OVERHEAD)
            .max()
            .unwrap_or(0);
        let jobs = options.jobs.or(config.jobs).map_or_else(|| capacity::default_jobs(memory_per_job), usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(64)).build();
        let bar = Bar::new();
        pool.map_err(std::io::Error::other)
            .unable_to("start threads")?
            .install(|| job(&Runner::new(&workshop, jobs, &bar)))
    }
}

/// Links can lead out of a problem's folder.
fn secrets_of(problem: &Problem) -> Vec<PathBuf> {
    let folder = problem.folder.canonicalize().unwrap_or_default();
    let files =
        problem.cases.iter().flat_map(|case| [&case.input, &case.answer]).filter_map(|path| path.canonicalize().ok());
    let mut secrets: Vec<PathBuf> = files.filter(|path| !path.starts_with(&folder)).collect();
    if let Some(Reference::Program(program)) = &problem.reference {
        secrets.extend(program.files.iter().map(|file| file.path.clone()));
    }
    secrets.push(folder);
    secrets
}
