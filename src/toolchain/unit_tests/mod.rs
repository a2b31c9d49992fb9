//! Builds a program together with a teacher's unit tests.

mod command;
mod jars;
mod java;
mod java_imports;
mod layout;
mod python;
mod secret_code;

pub use layout::{TestedFiles, Uncompiled};

use super::build::Build;
use super::built_files::install;
use super::executable::Executable;
use super::{BuildPlan, Builder, build};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Context, Framework, Limits, NamedFile, Result, TestSuite};
use crate::sandbox::PlacedFile;
use layout::LIBRARY_FOLDER;
use secret_code::SecretCode;

impl Builder {
    /// What is left out when the plan's unit tests are compiled, if anything is.
    pub fn uncompiled_tests(&self, plan: &BuildPlan, limits: Limits) -> Result<Option<Uncompiled>> {
        let Some(suite) = plan.suite.as_deref().filter(|suite| suite.framework == Framework::JUnit) else {
            return Ok(None);
        };
        let (libraries, key) = (read_libraries(self, plan, suite)?, key(self, plan, suite, limits)?);
        Ok(java::compile(self, plan, suite, &libraries, key, limits)?.uncompiled)
    }
}

/// The key of the build, with its libraries.
pub fn key(builder: &Builder, plan: &BuildPlan, suite: &TestSuite, limits: Limits) -> Result<Key> {
    let mut libraries = Vec::new();
    for library in libraries_of(plan, suite)? {
        libraries.push((blake3::hash(&builder.snapshot.read(&library)?), library.name));
    }
    Ok(Key::of((build::key(builder, plan, limits)?, libraries)))
}

pub fn build(builder: &Builder, plan: &BuildPlan, suite: &TestSuite, limits: Limits) -> Result<Build> {
    let toolchain = builder.toolchain_for(plan)?;
    let (libraries, key) = (read_libraries(builder, plan, suite)?, key(builder, plan, suite, limits)?);
    let built = match &suite.framework {
        Framework::Python => Ok(python::lay_out(plan, suite, &toolchain)?),
        Framework::JUnit => {
            java::lay_out(java::compile(builder, plan, suite, &libraries, key, limits)?, plan, &toolchain)?
        }
        Framework::Command(_) => command::build(builder, plan, &libraries, key, limits)?,
    };
    let secret_code = SecretCode::of(plan, suite);
    let mut layout = match built {
        Ok(layout) => layout,
        Err(log) => return Ok(Build::Failed(secret_code.hidden_in(&log))),
    };
    if let Some(uncompiled) = &mut layout.uncompiled {
        uncompiled.log = secret_code.hidden_in(&uncompiled.log);
    }
    if !matches!(suite.framework, Framework::Command(_)) {
        layout.files.extend(libraries);
    }
    let student_files = plan.files.iter().map(|file| file.name.clone()).filter(|name| plan.is_authors(name)).collect();
    Ok(Build::Ready(Box::new(Executable {
        key,
        toolchain,
        folder: install(&layout.files, builder.work()).cannot("save a build in", builder.work())?,
        command: layout.command,
        entry: layout.entry,
        class: String::new(),
        env: layout.env,
        working_files: layout.working_files,
        compiler_log: layout.compiler_log,
        definitions: Default::default(),
        processes: false,
        tested: Box::new(TestedFiles { student_files, uncompiled: layout.uncompiled, secret_code }),
    })))
}

/// Those of the problem, and the machine's jars for what those lack.
fn libraries_of(plan: &BuildPlan, suite: &TestSuite) -> Result<Vec<NamedFile>> {
    match suite.framework {
        Framework::JUnit => jars::for_tests(plan, suite),
        Framework::Python | Framework::Command(_) => Ok(suite.libraries.clone()),
    }
}

fn read_libraries(builder: &Builder, plan: &BuildPlan, suite: &TestSuite) -> Result<Vec<PlacedFile>> {
    let mut files = Vec::new();
    for library in libraries_of(plan, suite)? {
        let content = buffer::sealed(&builder.snapshot.read(&library)?[..])?;
        files.push(PlacedFile { name: format!("{LIBRARY_FOLDER}/{}", library.name), content });
    }
    Ok(files)
}
