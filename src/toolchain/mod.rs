//! Turns programs into something that runs, and runs it.

mod build;
mod compile;
mod crash;
mod dotnet;
mod identity;
mod launch;
mod layout;
mod locate;
mod named_files;
mod plan;
mod prebuilt;
mod recipe;
mod symptoms;
mod trial;
mod units;

pub use build::Build;
pub use launch::{Call, Executable, Launcher};
pub use layout::Failure;
pub use locate::Toolchain;
pub use plan::BuildPlan;
pub use recipe::OwnFiles;
pub use symptoms::Crash;
pub use trial::{TrialFailure, TrialResult};

use crate::cache::{Cache, Key};
use crate::config::{Language, Languages};
use crate::files::snapshot::Snapshot;
use crate::model::{Admission, Fault, Finding, Limits, Problem, Program, Result};
use crate::sandbox::Sandbox;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

/// The sandbox and the toolchains, shared by all threads of a command.
pub struct Builder {
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub snapshot: Snapshot,
    languages: Languages,
    /// Holds the builds.
    work: PathBuf,
    toolchains: Memo<Result<Arc<Toolchain>>>,
    trials: Memo<Result<TrialResult>>,
    warnings: Mutex<Vec<Finding>>,
}

impl Builder {
    pub fn new(sandbox: Sandbox, cache: Cache, languages: Languages, work: PathBuf) -> Self {
        Self {
            sandbox,
            cache,
            snapshot: Snapshot::default(),
            languages,
            work,
            toolchains: Memo::default(),
            trials: Memo::default(),
            warnings: Mutex::default(),
        }
    }

    pub fn work(&self) -> &std::path::Path {
        &self.work
    }

    pub fn language(&self, name: &str) -> Result<&Language> {
        self.languages.named(name).ok_or_else(|| {
            Fault::new(format!("the language {name:?} is not set up"))
                .help(format!("add [language.{name}] to config.toml"))
        })
    }

    pub fn toolchain(&self, language: &str) -> Result<Arc<Toolchain>> {
        self.toolchains.get(language, || {
            let language = self.language(language)?;
            let others =
                language.uses.iter().filter_map(|name| Toolchain::locate(self.languages.named(name)?, &[]).ok());
            let mut toolchain = Toolchain::locate(language, &others.collect::<Vec<_>>())?;
            toolchain.watch_named_files(language, self.sandbox.hidden());
            if let Some(warning) = unchecked_leaks(language) {
                self.warn(warning);
            }
            Ok(Arc::new(toolchain))
        })
    }

    pub fn plan(&self, program: &Program, admission: &Admission) -> Result<BuildPlan> {
        BuildPlan::new(program, admission, self.language(&program.language)?, &self.snapshot)
    }

    pub fn build(&self, plan: &BuildPlan, limits: Limits) -> Result<Build> {
        build::build(self, plan, limits)
    }

    /// The key that the build has or would have.
    pub fn key(&self, plan: &BuildPlan, limits: Limits) -> Result<Key> {
        build::key(self, plan, limits)
    }

    /// Takes note of a build to come, so that work that several share is done if it pays.
    pub fn foresee(&self, program: &Program, problem: &Problem) -> Result<()> {
        let language = self.language(&program.language)?;
        if language.precompile.is_none() {
            return Ok(());
        }
        let plan = self.plan(program, &problem.admission)?;
        if prebuilt::starts_with_header(&plan, language)
            && !self.cache.contains(self.key(&plan, problem.limits.compile)?)
        {
            self.toolchain(&program.language)?.prebuilt.add_user();
        }
        Ok(())
    }

    /// Builds a tool of the jury's, whose failure is a fault.
    pub fn build_tool(&self, program: &Program, role: &str, limits: Limits) -> Result<Executable> {
        self.build_or_fail(program, &Admission::default(), role, limits)
    }

    /// The same for a solution, with the files that its problem adds.
    pub fn build_solution(&self, program: &Program, role: &str, problem: &Problem) -> Result<Executable> {
        self.build_or_fail(program, &problem.admission, role, problem.limits.compile)
    }

    fn build_or_fail(
        &self,
        program: &Program,
        admission: &Admission,
        role: &str,
        limits: Limits,
    ) -> Result<Executable> {
        let plan = self.plan(program, admission)?;
        match self.build(&plan, limits)? {
            Build::Ready(executable) => Ok(executable),
            Build::Failed(log) => {
                let log = plan.with_own_names(&log);
                let help = self.shortfall(&plan, Failure::DoesNotCompile(&log)).and_then(|fault| fault.help);
                Err(Fault { help, ..Fault::at(&program.origin, format!("the {role} does not compile\n{log}")) })
            }
        }
    }

    /// What this machine lacks, where that may be why a program failed.
    pub fn shortfall(&self, plan: &BuildPlan, failure: Failure) -> Option<Fault> {
        layout::shortfall(plan, self.toolchain(&plan.language).ok()?.as_ref(), failure)
    }

    pub fn warn(&self, warning: Finding) {
        let mut warnings = self.warnings.lock().expect("no holder panics");
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// What has been noticed about the languages since the last call.
    pub fn take_warnings(&self) -> Vec<Finding> {
        let mut warnings = std::mem::take(&mut *self.warnings.lock().expect("no holder panics"));
        warnings.sort_by(|a, b| a.message.cmp(&b.message));
        warnings
    }
}

/// LeakSanitizer traces its own process, which no sandbox allows, so the built-in settings switch it off.
fn unchecked_leaks(language: &Language) -> Option<Finding> {
    let asks_for_check = language.compile.iter().any(|word| word.contains("-fsanitize=") && word.contains("address"));
    let is_off = language.env.get("ASAN_OPTIONS").is_some_and(|options| options.contains("detect_leaks=0"));
    let message =
        format!("memory leaks are not being checked in {} programs, though other memory errors are", language.name);
    let help = "the leak check needs ptrace; for programs that you trust, use `--sandbox none` and set \
                `env.ASAN_OPTIONS = \"detect_leaks=1\"` in the language's table";
    (asks_for_check && is_off).then(|| Finding::warning(message).help(help))
}

/// Computes each value once, without holding up the other keys.
struct Memo<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn get(&self, key: &str, compute: impl FnOnce() -> T) -> T {
        let cell = self.0.lock().expect("no holder panics").entry(key.to_owned()).or_default().clone();
        cell.get_or_init(compute).clone()
    }
}
