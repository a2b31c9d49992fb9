//! Keeps javac and Python's check of the syntax running from one program to the next.
//!
//! They only read what they are given, so one may serve many contestants.

use super::drivers::SYNTAX_SERVER;
use super::runtime::Runtime;
use super::server::RunningServer;
use crate::files::buffer;
use crate::model::{End, Limits, Result};
use crate::sandbox::{Permissions, PlacedFile, Request};
use crate::toolchain::compile::{Compiler, Products};
use crate::toolchain::{BuildPlan, Toolchain, command_line};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A server is started only for so many builds or more. Java's first costs what two plain ones do.
const FEWEST_BUILDS: usize = 4;

/// A failure is repeated by the plain command, and wastes up to this share of what a success saves.
const FAILURES_PER_SUCCESS: usize = 4;

/// By language.
#[derive(Default)]
pub struct CompileServers(Mutex<HashMap<String, Pool>>);

#[derive(Default)]
struct Pool {
    /// Each with the limits that it was started for.
    idle: Vec<(Limits, RunningServer)>,
    successes: usize,
    failures: usize,
}

impl CompileServers {
    /// Whether a server could build programs of this toolchain.
    pub fn suit(toolchain: &Toolchain) -> bool {
        Runtime::of(toolchain).is_some()
    }

    /// What the command makes of the files. `None` if no server suits it or pays, or the command fails in one.
    /// `files` is called only where a server is used.
    pub fn compile(
        &self,
        compiler: &Compiler,
        plan: &BuildPlan,
        command: &[String],
        files: impl FnOnce() -> Result<Vec<PlacedFile>>,
    ) -> Option<Products> {
        let runtime = Runtime::of(compiler.toolchain)?;
        let arguments = match runtime {
            Runtime::Python => python_arguments(command, compiler.toolchain)?,
            Runtime::Java => java_arguments(command, plan)?,
        };
        let (upcoming, language) = (&compiler.builder.upcoming, &plan.language);
        if compiler.builder.is_cold || !upcoming.contains(&plan.digest()) {
            return None;
        }
        let idle = self.with_pool(language, |pool| pool.pays().then(|| pool.take_idle(compiler.limits)))?;
        if idle.is_none() && upcoming.count(language) < FEWEST_BUILDS {
            return None;
        }
        let files = &files().ok()?;
        let request = Request { arguments, limits: compiler.quick_limits(), files, collect: vec![".".to_owned()] };
        let served = idle.or_else(|| start(compiler, runtime)).and_then(|mut server| {
            let products = products_of(&mut server, &request).ok()?;
            Some((server, products))
        });
        let Some((server, products)) = served else {
            self.with_pool(language, |pool| pool.failures += FAILURES_PER_SUCCESS);
            return None;
        };
        self.with_pool(language, |pool| pool.give_back(compiler.limits, server, products.is_some()));
        products
    }

    /// Ends a language's servers, to free their memory.
    pub fn stop(&self, language: &str) {
        let pool = self.pools().remove(language);
        drop(pool);
    }

    fn with_pool<T>(&self, language: &str, work: impl FnOnce(&mut Pool) -> T) -> T {
        work(self.pools().entry(language.to_owned()).or_default())
    }

    fn pools(&self) -> MutexGuard<'_, HashMap<String, Pool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pool {
    fn pays(&self) -> bool {
        self.failures <= FAILURES_PER_SUCCESS * (self.successes + 1)
    }

    fn take_idle(&mut self, limits: Limits) -> Option<RunningServer> {
        self.idle.retain(|(started_for, _)| *started_for == limits);
        self.idle.pop().map(|(_, server)| server)
    }

    fn give_back(&mut self, limits: Limits, server: RunningServer, has_succeeded: bool) {
        self.idle.push((limits, server));
        if has_succeeded {
            self.successes += 1;
        } else {
            self.failures += 1;
        }
    }
}

/// The file to check, if the command is the usual one.
fn python_arguments(command: &[String], toolchain: &Toolchain) -> Option<Vec<String>> {
    let (file, start) = command.split_last()?;
    (start == toolchain.language.compile.split_last()?.1).then(|| vec![file.clone()])
}

/// javac loads plug-ins from its class path whatever its options say, so no compiled code of an author's may be there.
fn java_arguments(command: &[String], plan: &BuildPlan) -> Option<Vec<String>> {
    let is_compiled = |name: &str| [".class", ".jar"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    let has_own_options = plan.rules.flags.iter().any(|flag| flag.starts_with("-J") || flag.contains("proc"));
    if has_own_options || plan.files.iter().any(|file| is_compiled(&file.name) || file.name.contains("META-INF")) {
        return None;
    }
    Some(command[1..].iter().filter(|word| !word.starts_with("-J")).cloned().collect())
}

fn start(compiler: &Compiler, runtime: Runtime) -> Option<RunningServer> {
    let Compiler { builder, toolchain, limits, .. } = *compiler;
    let folder = builder.server_drivers.folder(runtime, builder, toolchain)?;
    let run =
        command_line::prepare(toolchain, server_command(toolchain, runtime, &folder), compiler.env.clone(), limits);
    let permissions = Permissions { readable: [&toolchain.readable[..], &[folder]].concat(), ..Permissions::default() };
    RunningServer::start(builder, &permissions, run, runtime, false).ok()
}

fn server_command(toolchain: &Toolchain, runtime: Runtime, folder: &Path) -> Vec<String> {
    let (compile, folder) = (&toolchain.language.compile, folder.to_string_lossy());
    let mut command = Vec::new();
    match runtime {
        Runtime::Python => {
            command.extend(compile.iter().take_while(|word| *word != "-m").cloned());
            command.push(format!("{folder}/{SYNTAX_SERVER}"));
        }
        Runtime::Java => {
            command.push(toolchain.language.run[0].clone());
            command.extend(compile.iter().filter_map(|word| word.strip_prefix("-J")).map(String::from));
            command.extend(["-cp", &folder, "juror.JurorCompileServer"].map(String::from));
        }
    }
    command
}

/// `None` if the command failed. The error is that the server did.
fn products_of(server: &mut RunningServer, request: &Request) -> Result<Option<Products>> {
    let served = server.serve(request, None)?;
    if served.facts.end != End::Exited(0) || buffer::size(&served.stdout)? > 0 {
        return Ok(None);
    }
    Products::collected(served.files, &served.stderr).map(Some)
}
