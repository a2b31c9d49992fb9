//! Runs one program's cases in a runtime that has started already. Its server serves no other program.

use super::runtime::Runtime;
use super::server::RunningServer;
use super::{java, python};
use crate::model::{Fault, Framework, Limits, Result};
use crate::sandbox::{Permissions, Request, Run};
use crate::toolchain::{BuildPlan, Builder, Executable, Outcome};
use std::fs::{self, File};
use std::path::Path;
use walkdir::WalkDir;

/// Where the classes of our drivers for JUnit lie in a build.
const JUNIT_DRIVERS: [&str; 3] = ["juror/JurorReport", "juror/JurorJUnit4", "juror/JurorJUnit5"];

/// How a program is run warm.
#[derive(Clone)]
pub struct WarmStart {
    runtime: Runtime,
    has_unit_tests: bool,
    /// The Python modules that the server imports.
    imports: Vec<String>,
}

pub struct WarmRunner {
    start: WarmStart,
    /// With the command that started it.
    server: Option<(ServerCommand, RunningServer)>,
}

#[derive(PartialEq)]
struct ServerCommand {
    words: Vec<String>,
    env: Vec<(String, String)>,
}

impl WarmStart {
    /// `None` if the program has to run cold.
    pub fn of(plan: &BuildPlan, executable: &Executable) -> Option<Self> {
        let runtime = Runtime::of(&executable.toolchain)?;
        let has_test_command =
            plan.suite.as_ref().is_some_and(|suite| matches!(suite.framework, Framework::Command(_)));
        if executable.processes || has_test_command || plan.rules.command.is_some() {
            return None;
        }
        let (can_run_warm, imports) = match runtime {
            Runtime::Python => (python::can_run_warm(plan), python::imports(plan)),
            Runtime::Java => (java::can_run_warm(plan, &classes_of(plan, executable)?), Vec::new()),
        };
        can_run_warm.then_some(Self { runtime, has_unit_tests: plan.suite.is_some(), imports })
    }

    /// Whether a server's first run takes as long as a cold one, since it loads the library's classes.
    pub fn has_slow_first_run(&self) -> bool {
        self.runtime == Runtime::Java
    }
}

/// `None` if the upload brings jars, whose classes would be loaded only once.
fn classes_of(plan: &BuildPlan, executable: &Executable) -> Option<Vec<Vec<u8>>> {
    if plan.files.iter().any(|file| file.name.to_lowercase().ends_with(".jar")) {
        return None;
    }
    let mut classes = Vec::new();
    for entry in WalkDir::new(executable.folder.path()) {
        let path = entry.ok()?.into_path();
        let name = path.strip_prefix(executable.folder.path()).ok()?.to_str()?;
        let Some(class) = name.strip_suffix(".class") else { continue };
        let outer_class = class.strip_suffix("$MethodFilter").unwrap_or(class);
        if plan.suite.is_none() || !JUNIT_DRIVERS.contains(&outer_class) {
            classes.push(fs::read(&path).ok()?);
        }
    }
    Some(classes)
}

impl WarmRunner {
    pub fn new(start: WarmStart) -> Self {
        Self { start, server: None }
    }

    /// Does what `cold` would, whose last words are the call's own `arguments`, within `limits`.
    /// The error says nothing about the program, and the next run starts a new server.
    pub fn run(
        &mut self,
        builder: &Builder,
        executable: &Executable,
        cold: &Run,
        arguments: &[String],
        stdin: Option<File>,
        limits: Limits,
    ) -> Result<Outcome> {
        let folder = builder.server_drivers.folder(self.start.runtime, builder, &executable.toolchain);
        let folder = folder.ok_or_else(|| Fault::new("the server cannot be built"))?;
        let (command, arguments) = match self.start.runtime {
            Runtime::Python => (self.python_command(cold, arguments, &folder), arguments.to_vec()),
            Runtime::Java => java_command(cold, &folder).ok_or_else(|| Fault::new("the command starts no class"))?,
        };
        let mut server = match self.server.take() {
            Some((started_with, server)) if started_with == command => server,
            _ => {
                let permissions = Permissions {
                    readable: [&executable.toolchain.readable[..], &[folder]].concat(),
                    program: Some(executable.folder.path().to_owned()),
                    ..Permissions::default()
                };
                let run = Run { env: command.env.clone(), ..Run::new(command.words.clone(), cold.limits) };
                let forks = self.start.runtime == Runtime::Python;
                RunningServer::start(builder, &permissions, run, self.start.runtime, forks)?
            }
        };
        let served =
            server.serve(&Request { arguments, limits, files: &cold.files, collect: cold.collect.clone() }, stdin)?;
        self.server = Some((command, server));
        Ok(served)
    }

    /// The cold command without its arguments, and with the server where Python looks for `sitecustomize`.
    fn python_command(&self, cold: &Run, arguments: &[String], folder: &Path) -> ServerCommand {
        let mut imports = self.start.imports.clone();
        if self.start.has_unit_tests {
            imports.extend(python::framework_module(arguments));
        }
        let mut env = cold.env.clone();
        let mut search_path = vec![folder.to_string_lossy().into_owned()];
        search_path.extend(env.extract_if(.., |(name, _)| name == "PYTHONPATH").map(|(_, value)| value));
        env.push(("PYTHONPATH".to_owned(), search_path.join(":")));
        env.push(("JUROR_IMPORTS".to_owned(), imports.join(" ")));
        ServerCommand { words: cold.command[..cold.command.len() - arguments.len()].to_vec(), env }
    }
}

/// The cold command with the server in place of the program's classes, and the request for those.
fn java_command(cold: &Run, folder: &Path) -> Option<(ServerCommand, Vec<String>)> {
    let class_path_at = cold.command.iter().position(|word| word == "-cp")? + 1;
    let class_at =
        class_path_at + 1 + cold.command[class_path_at + 1..].iter().position(|word| !word.starts_with('-'))?;
    let (classes, jars) = cold.command[class_path_at].split_once(':')?;
    let mut words = cold.command[..class_at].to_vec();
    words[class_path_at] = format!("{}:{jars}", folder.display());
    words.push("juror.JurorRunServer".to_owned());
    let request = [&[classes.to_owned()], &cold.command[class_at..]].concat();
    Some((ServerCommand { words, env: cold.env.clone() }, request))
}
