//! Carries out a build plan.

use super::built_files::install;
use super::compile::{Compiled, Compiler, Products};
use super::executable::Executable;
use super::layout::java;
use super::recipe::{Attempt, Recipe};
use super::warm::CompileServers;
use super::{BuildPlan, Builder, Toolchain, build_command, built_program, call_driver, go_library, working_files};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Context, Limits, Result};
use crate::sandbox::{PlacedFile, inherited};

pub enum Build {
    Ready(Box<Executable>),
    /// The program does not compile, with these messages.
    Failed(String),
}

pub fn key(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Key> {
    let toolchain = builder.toolchain(&plan.language)?;
    let toolchains = (toolchain.key(), builder.toolchain_for(plan)?.key());
    let conditions = (limits, builder.sandbox.tier(), inherited::ceilings(), builder.is_cold);
    Ok(Key::of(("build", toolchains, plan.digest(), conditions)))
}

pub fn recipe_for(plan: &BuildPlan, toolchain: &Toolchain) -> Recipe {
    match &plan.rules.command {
        Some(command) => build_command::recipe(plan, command, toolchain),
        None => Recipe::new(plan, toolchain),
    }
}

/// Builds without the cache, to learn whether the toolchain works now.
pub fn uncached(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Build> {
    let toolchain = builder.toolchain_for(plan)?;
    let recipe = recipe_for(plan, &toolchain);
    let compiled = if toolchain.language.compile.is_empty() {
        Ok(Products::of(&recipe)?)
    } else {
        compile_any(builder, &toolchain, plan, &recipe, limits)?
    };
    finish(builder, plan, recipe, limits, compiled)
}

/// Makes something that runs of what the compiler left.
pub fn finish(
    builder: &Builder,
    plan: &BuildPlan,
    mut recipe: Recipe,
    limits: Limits,
    compiled: Compiled,
) -> Result<Build> {
    let (mut toolchain, key) = (builder.toolchain_for(plan)?, key(builder, plan, limits)?);
    let Products { files, log } = match compiled {
        Ok(products) => products,
        Err(rejection) => return Ok(Build::Failed(rejection.log)),
    };
    let is_script = plan.file(&plan.entry).is_some_and(|file| file.content.starts_with(b"#!"));
    let mut processes = toolchain.language.processes || (is_script && toolchain.programs.is_empty());
    if let Some(command) = &plan.rules.command {
        if let Some(program) = built_program::find(&files, plan, command)? {
            (recipe.start, processes) = (program.name, program.is_script);
        } else if files.iter().any(is_class) && java::needs_main_class(builder.language(&plan.language)?) {
            toolchain = builder.toolchain(&plan.language)?;
            recipe.run.clone_from(&toolchain.language.run);
        } else {
            return Ok(Build::Failed(built_program::absence(command)));
        }
    }
    let mut class = String::new();
    if java::needs_main_class(&toolchain.language) {
        let Some(main) = main_class(&files, plan)? else {
            return Ok(Build::Failed("no class has a `main` method".to_owned()));
        };
        java::add_to_class_path(&mut recipe.run, &main);
        class = main.name;
    }
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let calls_own_files = if plan.rules.command.is_some() { processes } else { toolchain.language.processes };
    let working_files = working_files::choose(plan, &toolchain.language, &names, calls_own_files);
    let folder = install(&files, builder.work()).cannot("save a build in", builder.work())?;
    let (command, entry, env) = (recipe.run, recipe.start, recipe.run_env);
    let definitions = call_driver::own_definitions(plan, &toolchain.language);
    Ok(Build::Ready(Box::new(Executable {
        key,
        definitions,
        compiler_log: log,
        toolchain,
        folder,
        command,
        entry,
        class,
        env,
        working_files,
        processes,
        tested: Box::default(),
    })))
}

fn is_class(file: &PlacedFile) -> bool {
    file.name.ends_with(".class")
}

fn main_class(files: &[PlacedFile], plan: &BuildPlan) -> Result<Option<java::MainClass>> {
    let mut classes = Vec::new();
    for file in files.iter().filter(|file| is_class(file)) {
        classes.push((file.name.as_str(), buffer::head(&file.content, usize::MAX)?));
    }
    java::main_class(&classes, &plan.entry)
}

/// Tries the recipe's attempts in turn.
pub fn compile_any(
    builder: &Builder,
    toolchain: &Toolchain,
    plan: &BuildPlan,
    recipe: &Recipe,
    limits: Limits,
) -> Result<Compiled> {
    let compiler = Compiler { builder, toolchain, limits, env: &recipe.compile_env, prebuilt: None };
    if plan.rules.command.is_some() {
        return build_command::run(&compiler, plan, recipe);
    }
    let mut first_rejection = None;
    for attempt in &recipe.attempts {
        if let Some(products) = compile_fast(&compiler, plan, attempt, recipe) {
            return Ok(Ok(products));
        }
        let with_library = go_library::compile_with(&compiler, attempt, recipe);
        match with_library.unwrap_or_else(|| compiler.run_attempt(attempt, recipe))? {
            Ok(products) => return Ok(Ok(products)),
            Err(rejection) if rejection.is_timeout => return Ok(Err(rejection)),
            Err(rejection) => {
                first_rejection.get_or_insert(rejection);
            }
        }
    }
    Ok(Err(first_rejection.expect("a recipe has an attempt")))
}

/// What the attempt makes by a quicker way. `None` if there is none, or it fails: only the plain way can reject a program.
fn compile_fast(compiler: &Compiler, plan: &BuildPlan, attempt: &Attempt, recipe: &Recipe) -> Option<Products> {
    let (builder, [command]) = (compiler.builder, &attempt[..]) else { return None };
    if builder.is_cold || plan.instrumentation.is_some() {
        return None;
    }
    if CompileServers::suit(compiler.toolchain) {
        return builder.compile_servers.compile(compiler, plan, command, || recipe.placed_files());
    }
    builder.precompiled.compile(compiler, attempt, recipe)
}
