//! Turns programs into something that runs, and runs it.

mod build;
mod header;
mod identity;
mod java;
mod launch;
mod locate;
mod sources;

pub use build::Build;
pub use launch::{Call, Executable, Launcher};
pub use locate::Toolchain;
pub use sources::Sources;

use crate::cache::{Cache, Key};
use crate::config::{Language, Languages};
use crate::files::buffer;
use crate::model::{End, Fault, Limits, Program, Result, text, units};
use crate::sandbox::Sandbox;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

/// The sandbox and the toolchains, shared by all threads of a command.
pub struct Workshop {
    pub sandbox: Sandbox,
    pub cache: Cache,
    languages: Languages,
    /// Holds the builds.
    work: PathBuf,
    toolchains: Memo<Result<Arc<Toolchain>>>,
    trials: Memo<Result<()>>,
}

impl Workshop {
    pub fn new(sandbox: Sandbox, cache: Cache, languages: Languages, work: PathBuf) -> Self {
        Self { sandbox, cache, languages, work, toolchains: Memo::default(), trials: Memo::default() }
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
            Toolchain::locate(language, &others.collect::<Vec<_>>()).map(Arc::new)
        })
    }

    pub fn sources(&self, program: &Program) -> Result<Sources> {
        Sources::read(program, self.language(&program.language)?)
    }

    /// A failed build is the contestant's only if the toolchain can build its trial program.
    pub fn build(&self, sources: &Sources, limits: Limits) -> Result<Build> {
        build::build(self, sources, limits, || self.prove(&sources.language, limits))
    }

    /// The key that the build has or would have.
    pub fn key(&self, sources: &Sources, limits: Limits) -> Result<Key> {
        build::key(self, sources, limits)
    }

    /// Takes note of a build to come, so that work that several share is done if it pays.
    pub fn foresee(&self, program: &Program, limits: Limits) -> Result<()> {
        let language = self.language(&program.language)?;
        if language.precompile.is_some() {
            let sources = self.sources(program)?;
            let is_user =
                header::starts_with_it(&sources, language) && !self.cache.contains(self.key(&sources, limits)?);
            self.toolchain(&program.language)?
                .header
                .users
                .fetch_add(is_user.into(), std::sync::atomic::Ordering::Relaxed);
        }
        Ok(())
    }

    /// Builds a program of the jury's, whose failure is a fault.
    pub fn build_tool(&self, program: &Program, role: &str, limits: Limits) -> Result<Executable> {
        let sources = self.sources(program)?;
        match self.build(&sources, limits)? {
            Build::Ready(executable) => Ok(executable),
            Build::Failed(log) => Err(Fault::at(
                &program.origin,
                format!("the {role} does not compile\n{}", sources.with_own_names(&log)),
            )),
        }
    }

    /// A crash counts against a contestant only where a correct program runs.
    pub fn rule_out_own_fault(
        &self,
        executable: &Executable,
        end: End,
        stderr: &str,
        compile_limits: Limits,
    ) -> Result<()> {
        let language = executable.language();
        let lacks_library =
            stderr.contains("error while loading shared libraries") || stderr.contains("' not found (required by");
        if language.name == crate::config::EXECUTABLE && matches!(end, End::Exited(1 | 127)) && lacks_library {
            return Err(Fault::new(format!("this executable cannot run here: {stderr}")).help("ask for its source"));
        }
        let is_ours = |line: &&str| {
            let path = line
                .split('\'')
                .nth(1)
                .filter(|_| line.starts_with("PermissionError: [Errno 13]"))
                .map(std::path::Path::new);
            path.is_some_and(|path| {
                path.is_file() && executable.toolchain.readable.iter().any(|folder| path.starts_with(folder))
            })
        };
        if let Some(line) = stderr.lines().find(is_ours) {
            return Err(Fault::new(format!("a file of the toolchain is closed to programs: {line}"))
                .help("make it readable by everyone"));
        }
        self.prove(&language.name, compile_limits)
    }

    /// Shows, once for each language, that a correct program compiles and runs here.
    pub fn prove(&self, language: &str, compile_limits: Limits) -> Result<()> {
        self.trials.get(&format!("{language} {compile_limits:?}"), || {
            let definition = self.language(language)?;
            let Some(sources) = Sources::trial(definition) else { return Ok(()) };
            let broken = |how: String| {
                let cure = definition.install.as_ref().map_or(String::new(), |install| format!(", or try `{install}`"));
                Fault::new(format!("the {language} toolchain does not work: a correct trial program {how}"))
                    .help(format!("check [language.{language}] and the compile limits in config.toml{cure}"))
            };
            let executable = match build::afresh(self, &sources, compile_limits)? {
                Build::Ready(executable) => executable,
                Build::Failed(log) => {
                    return Err(broken(format!("does not compile\n{}", text::excerpt(log.as_bytes(), 500))));
                }
            };
            let limits = Limits::new(Duration::from_secs(30), 512 * units::MIB, units::MIB);
            let call = Call { stdin: Some(buffer::sealed(&b"41\n"[..])?), ..Call::new(limits) };
            let outcome = Launcher::new(self, &executable, false).run(call)?;
            if outcome.facts.end == End::Exited(0) && buffer::head(&outcome.stdout, 64)?.trim_ascii() == b"42" {
                return Ok(());
            }
            let said = [buffer::head(&outcome.stdout, 500)?, buffer::head(&outcome.stderr, 500)?].concat();
            Err(broken(format!("{} and printed\n{}", outcome.facts.end, text::printable(&said))))
        })
    }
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
