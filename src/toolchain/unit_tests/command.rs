//! The tests of any other framework are built, if at all, by the teacher's shell command.

use super::layout::TestLayout;
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{BuildCommand, Limits, Result};
use crate::sandbox::PlacedFile;
use crate::toolchain::built_files::{recall, remember};
use crate::toolchain::compile::{Compiled, Compiler, Products};
use crate::toolchain::{BuildPlan, Builder, build_command};

/// The inner error is what the build said, if it failed. A run's first argument is its script.
pub fn build(
    builder: &Builder,
    plan: &BuildPlan,
    libraries: &[PlacedFile],
    key: Key,
    limits: Limits,
) -> Result<Result<TestLayout, String>> {
    let compiled = match recall(builder, key) {
        Some(compiled) => compiled,
        None => compile(builder, plan, libraries, key, limits)?,
    };
    let Products { files, log } = match compiled {
        Ok(products) => products,
        Err(rejection) => return Ok(Err(rejection.log)),
    };
    let mut layout =
        TestLayout { command: vec!["/bin/sh".to_owned(), "-c".to_owned()], compiler_log: log, ..TestLayout::default() };
    for file in files {
        layout.add_working_file(file);
    }
    Ok(Ok(layout))
}

fn compile(
    builder: &Builder,
    plan: &BuildPlan,
    libraries: &[PlacedFile],
    key: Key,
    limits: Limits,
) -> Result<Compiled> {
    let toolchain = builder.toolchain_for(plan)?;
    let no_command = BuildCommand { line: String::new(), executable_names: Vec::new() };
    let mut recipe = build_command::recipe(plan, plan.rules.command.as_ref().unwrap_or(&no_command), &toolchain);
    for library in libraries {
        recipe.add_file(&library.name, buffer::bytes(&library.content)?);
    }
    if plan.rules.command.is_none() {
        return Ok(Ok(Products::of(&recipe)?));
    }
    let compiler = Compiler { builder, toolchain: &toolchain, limits, env: &recipe.compile_env, prebuilt: None };
    let compiled = build_command::run(&compiler, plan, &recipe)?;
    // A failure may be for a framework's header that is yet to be installed, which no key holds.
    if compiled.is_ok() {
        remember(builder, key, &compiled);
    }
    Ok(compiled)
}
