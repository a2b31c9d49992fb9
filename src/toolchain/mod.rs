//! Turns programs into something that runs, and runs it.

mod build;
mod build_command;
mod built_files;
mod built_program;
mod cached_build;
mod call_driver;
mod command_line;
mod compile;
mod crash;
mod dotnet;
mod executable;
mod go_library;
mod identity;
mod instrument;
mod launch;
mod layout;
mod locate;
mod named_files;
mod outcome;
mod own_main;
mod plan;
mod precompiled;
mod recipe;
mod rules;
mod shell;
mod source_command;
mod symptoms;
mod trial;
mod unit_tests;
mod units;
mod upcoming;
mod warm;
mod working_files;

pub use build::Build;
pub use executable::Executable;
pub use instrument::SANITIZER_STATUS;
pub use launch::{Call, Launcher};
pub use layout::Failure;
pub use locate::Toolchain;
pub use named_files::{mounted_paths, named_paths};
pub use outcome::Outcome;
pub use plan::{BuildPlan, Instrumentation, PlannedFile, Supplier};
pub use shell::ShellOutcome;
pub use symptoms::{Crash, has_uncaught_error};
pub use trial::{TrialFailure, TrialResult};
pub use warm::WarmStart;
pub use working_files::OwnFiles;

use crate::cache::{Cache, Key};
use crate::config::{Language, Languages};
use crate::files::snapshot::Snapshot;
use crate::model::{Admission, Fault, Finding, Limits, NamedFile, Problem, Program, Result};
use crate::os::CancelToken;
use crate::sandbox::Sandbox;
use precompiled::PrecompiledHeaders;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use upcoming::{UpcomingBuild, UpcomingBuilds};
use warm::{CompileServers, ServerDrivers};

/// Plans and builds programs. All threads of a command share one, with its sandbox, cache and toolchains.
pub struct Builder {
    pub sandbox: Box<dyn Sandbox>,
    pub cancel: CancelToken,
    pub cache: Cache,
    pub snapshot: Snapshot,
    /// Whether every compile and every run is a plain command of its own.
    pub is_cold: bool,
    languages: Languages,
    /// Holds the builds.
    work: PathBuf,
    toolchains: Memo<Result<Arc<Toolchain>>>,
    trials: Memo<Result<TrialResult>>,
    warnings: Mutex<Vec<Finding>>,
    upcoming: UpcomingBuilds,
    precompiled: PrecompiledHeaders,
    compile_servers: CompileServers,
    server_drivers: ServerDrivers,
}

impl Builder {
    pub fn new(
        sandbox: Box<dyn Sandbox>,
        cancel: CancelToken,
        cache: Cache,
        languages: Languages,
        work: PathBuf,
    ) -> Self {
        Self {
            sandbox,
            cancel,
            cache,
            snapshot: Snapshot::default(),
            languages,
            work,
            toolchains: Memo::default(),
            trials: Memo::default(),
            warnings: Mutex::default(),
            is_cold: false,
            upcoming: UpcomingBuilds::default(),
            precompiled: PrecompiledHeaders::default(),
            compile_servers: CompileServers::default(),
            server_drivers: ServerDrivers::default(),
        }
    }

    /// With the built-in languages, and no cache.
    #[cfg(test)]
    pub fn plain(sandbox: Box<dyn Sandbox>, cancel: CancelToken, work: PathBuf) -> Self {
        let languages = crate::config::Config::load(None).expect("the built-in settings are valid").languages;
        Self::new(sandbox, cancel, Cache::default(), languages, work)
    }

    pub fn work(&self) -> &Path {
        &self.work
    }

    pub fn language(&self, name: &str) -> Result<&Language> {
        self.languages.named(name).ok_or_else(|| {
            Fault::new(format!("the language {name:?} is not set up"))
                .help(format!("add [language.{name}] to config.toml"))
        })
    }

    /// The name of the language that a source is in.
    pub fn language_of(&self, file: &NamedFile) -> Option<&str> {
        self.languages.by_extension(file.extension()).map(|language| language.name.as_str())
    }

    pub fn toolchain(&self, language: &str) -> Result<Arc<Toolchain>> {
        self.toolchains.get(language, || self.locate(self.language(language)?))
    }

    /// Bash, which runs commands whatever runs the language `shell`.
    pub fn shell(&self) -> Result<Arc<Toolchain>> {
        self.toolchains.get("Bash for commands", || {
            let (tool, run) = (vec!["bash".to_owned()], vec!["{tool}".to_owned()]);
            self.locate(&Language { tool, run, compile: Vec::new(), ..self.language("shell")?.clone() })
        })
    }

    /// The toolchain of the plan's language, with what its build command calls.
    fn toolchain_for(&self, plan: &BuildPlan) -> Result<Arc<Toolchain>> {
        match plan.shell_commands() {
            Some(line) => self.toolchain_of_command(&plan.language, &line),
            None => self.toolchain(&plan.language),
        }
    }

    fn locate(&self, language: &Language) -> Result<Arc<Toolchain>> {
        let used = language.uses.iter().filter_map(|name| self.languages.named(name));
        let others: Vec<Toolchain> = used.filter_map(|other| Toolchain::locate(other, &[]).ok()).collect();
        let mut toolchain = Toolchain::locate(language, &Vec::from_iter(&others))?;
        toolchain.watch_named_files(language, self.sandbox.hidden());
        if skips_leak_check(language) {
            self.warn(unchecked_leaks(language));
        }
        Ok(Arc::new(toolchain))
    }

    pub fn plan(&self, program: &Program, admission: &Admission) -> Result<BuildPlan> {
        BuildPlan::new(program, admission, self.language(admission.built_as(&program.language))?, &self.snapshot)
    }

    pub fn build(&self, plan: &BuildPlan, limits: Limits) -> Result<Build> {
        let built = match &plan.suite {
            Some(suite) => unit_tests::build(self, plan, suite, limits),
            None => cached_build::build(self, plan, limits),
        };
        self.upcoming.remove(&plan.digest());
        if self.upcoming.count(&plan.language) == 0 {
            self.compile_servers.stop(&plan.language);
        }
        built
    }

    /// The key that the build has or would have.
    pub fn key(&self, plan: &BuildPlan, limits: Limits) -> Result<Key> {
        match &plan.suite {
            Some(suite) => unit_tests::key(self, plan, suite, limits),
            None => build::key(self, plan, limits),
        }
    }

    /// Takes note of a build to come, so that work that several share is done if it pays.
    pub fn announce(&self, program: &Program, problem: &Problem) -> Result<()> {
        let toolchain = self.toolchain(&program.language)?;
        if self.is_cold || (toolchain.language.precompile.is_none() && !CompileServers::suit(&toolchain)) {
            return Ok(());
        }
        let plan = self.plan(program, &problem.admission)?;
        let digest = plan.digest();
        if plan.rules.command.is_some()
            || self.upcoming.contains(&digest)
            || self.cache.contains(self.key(&plan, problem.limits.compile)?)
        {
            return Ok(());
        }
        let mut headers = None;
        if toolchain.language.precompile.is_some() && plan.suite.is_none() {
            let recipe = build::recipe_for(&plan, &toolchain);
            headers = recipe
                .attempts
                .first()
                .and_then(|attempt| precompiled::WantedHeaders::of(attempt, &recipe, &toolchain));
        }
        self.upcoming.add(digest, UpcomingBuild { language: plan.language, headers });
        Ok(())
    }

    /// Builds a tool of the jury's, whose failure is a fault.
    pub fn build_tool(&self, program: &Program, role: &str, limits: Limits) -> Result<Executable> {
        self.build_or_fail(program, &Admission::default(), role, limits)
    }

    /// Builds a solution of the jury's, with the files that its problem adds.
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
            Build::Ready(executable) => Ok(*executable),
            Build::Failed(log) => Err(self.compile_fault(program, &plan, role, &log)),
        }
    }

    /// The fault that a program which has to compile does not.
    pub fn compile_fault(&self, program: &Program, plan: &BuildPlan, role: &str, log: &str) -> Fault {
        let log = plan.with_own_names(log);
        let help = self.shortfall(plan, Failure::DoesNotCompile(&log)).and_then(|fault| fault.help);
        Fault { help, ..Fault::at(&program.origin, format!("the {role} does not compile\n{log}")) }
    }

    /// Whether this choice of its author's files gives a program files that the next narrower one lacks.
    pub fn has_own_files(&self, plan: &BuildPlan, among: OwnFiles) -> bool {
        let (Ok(language), None) = (self.language(&plan.language), &plan.suite) else { return false };
        let names: Vec<&str> = plan.files.iter().map(|file| file.name.as_str()).collect();
        working_files::choose(plan, language, &names, language.processes).iter().any(|file| file.among == among)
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
fn skips_leak_check(language: &Language) -> bool {
    let asks_for_check = language.compile.iter().any(|word| word.contains("-fsanitize=") && word.contains("address"));
    asks_for_check && language.env.get("ASAN_OPTIONS").is_some_and(|options| options.contains("detect_leaks=0"))
}

fn unchecked_leaks(language: &Language) -> Finding {
    let message =
        format!("memory leaks are not being checked in {} programs, though other memory errors are", language.name);
    Finding::warning(message).help(
        "the leak check needs ptrace; for programs that you trust, use `--sandbox none` and set \
         `env.ASAN_OPTIONS = \"detect_leaks=1\"` in the language's table",
    )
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
