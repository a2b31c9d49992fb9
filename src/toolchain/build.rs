//! Carries out a build plan, and keeps what the compiler made.

use super::compile::{Compiled, Compiler, Rejection};
use super::launch::Executable;
use super::layout::{self, java};
use super::recipe::{Attempt, Recipe};
use super::{BuildPlan, Builder, Toolchain, TrialResult, prebuilt, working_files};
use crate::cache::Key;
use crate::files::buffer;
use crate::model::{Context, Fault, Limits, Result};
use crate::sandbox::{self, PlacedFile, inherited};
use std::fs::{self, File, Permissions};
use std::io::{self, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::TempDir;

pub enum Build {
    Ready(Executable),
    /// The program does not compile, with these messages.
    Failed(String),
}

pub fn key(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Key> {
    let toolchain = builder.toolchain(&plan.language)?;
    Ok(Key::of(("build", toolchain.key(), plan.digest(), limits, builder.sandbox.tier(), inherited::ceilings())))
}

/// Builds, or recalls a build. A failure is the program's own only if the toolchain is not broken, and is kept only if that is proven.
pub fn build(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Build> {
    let toolchain = builder.toolchain(&plan.language)?;
    if toolchain.language.compile.is_empty() {
        return uncached(builder, plan, limits);
    }
    let (key, recipe) = (key(builder, plan, limits)?, Recipe::new(plan, &toolchain));
    if let Some(compiled) = recall(builder, key) {
        return finish(builder, plan, recipe, limits, compiled);
    }
    let compiled = compile_any(builder, &toolchain, plan, &recipe, limits)?;
    if compiled.as_ref().is_err_and(|rejection| rejection.is_timeout)
        && layout::standard_library_command(&toolchain).is_some()
    {
        let fault =
            Fault::new("the compiler ran out of time, in which it had to compile parts of the standard library too");
        return Err(fault.help("raise `compile_time_limit`"));
    }
    let is_certain = match &compiled {
        Ok(_) => true,
        Err(rejection) => {
            matches!(builder.check_toolchain(&plan.language, limits)?, TrialResult::Works) && !rejection.is_timeout
        }
    };
    if is_certain {
        remember(builder, key, &compiled);
    }
    finish(builder, plan, recipe, limits, compiled)
}

/// Builds without the cache, to learn whether the toolchain works now.
pub fn uncached(builder: &Builder, plan: &BuildPlan, limits: Limits) -> Result<Build> {
    let toolchain = builder.toolchain(&plan.language)?;
    let recipe = Recipe::new(plan, &toolchain);
    let compiled = if toolchain.language.compile.is_empty() {
        Ok(as_files(&recipe)?)
    } else {
        compile_any(builder, &toolchain, plan, &recipe, limits)?
    };
    finish(builder, plan, recipe, limits, compiled)
}

pub fn recall(builder: &Builder, key: Key) -> Option<Compiled> {
    Some(match builder.cache.get::<Option<String>>(key)? {
        (Some(log), _) => Err(Rejection { log, is_timeout: false }),
        (None, files) => Ok(files.into_iter().map(|(name, content)| PlacedFile { name, content }).collect()),
    })
}

pub fn remember(builder: &Builder, key: Key, compiled: &Compiled) {
    let log = compiled.as_ref().err().map(|rejection| &rejection.log);
    builder.cache.put(key, &log, compiled.iter().flatten().map(|file| (file.name.as_str(), &file.content)));
}

fn finish(builder: &Builder, plan: &BuildPlan, recipe: Recipe, limits: Limits, compiled: Compiled) -> Result<Build> {
    let (toolchain, key) = (builder.toolchain(&plan.language)?, key(builder, plan, limits)?);
    let files = match compiled {
        Ok(files) => files,
        Err(rejection) => return Ok(Build::Failed(rejection.log)),
    };
    let mut class = String::new();
    if java::needs_main_class(&toolchain.language) {
        let mut classes = Vec::new();
        for file in files.iter().filter(|file| file.name.ends_with(".class")) {
            classes.push((file.name.as_str(), buffer::head(&file.content, usize::MAX)?));
        }
        match java::main_class(&classes, &plan.entry)? {
            Some(name) => class = name,
            None => return Ok(Build::Failed("no class has a `main` method".to_owned())),
        }
    }
    let is_script = plan.file(&plan.entry).is_some_and(|file| file.content.starts_with(b"#!"));
    let processes = toolchain.language.processes || (is_script && toolchain.programs.is_empty());
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let working_files = working_files::choose(plan, &toolchain.language, &names);
    let folder = install(&files, builder.work()).cannot("save a build in", builder.work())?;
    let (command, entry, env) = (recipe.run, recipe.start, recipe.run_env);
    Ok(Build::Ready(Executable { key, toolchain, folder, command, entry, class, env, working_files, processes }))
}

fn compile_any(
    builder: &Builder,
    toolchain: &Toolchain,
    plan: &BuildPlan,
    recipe: &Recipe,
    limits: Limits,
) -> Result<Compiled> {
    let compiler = Compiler { builder, toolchain, limits, env: &recipe.compile_env, prebuilt: None };
    let mut first_rejection = None;
    for attempt in &recipe.attempts {
        if let Some(shortcut) = prebuilt::shortcut(&compiler, plan, attempt) {
            let compiler = Compiler { prebuilt: Some(shortcut.folder), ..compiler };
            match run_attempt(&compiler, &shortcut.attempt, recipe)? {
                Ok(files) => return Ok(Ok(files)),
                Err(rejection) if shortcut.is_failure_final => {
                    first_rejection.get_or_insert(rejection);
                    continue;
                }
                Err(_) => {}
            }
        }
        match run_attempt(&compiler, attempt, recipe)? {
            Ok(files) => return Ok(Ok(files)),
            Err(rejection) if rejection.is_timeout => return Ok(Err(rejection)),
            Err(rejection) => {
                first_rejection.get_or_insert(rejection);
            }
        }
    }
    Ok(Err(first_rejection.expect("a recipe has an attempt")))
}

fn run_attempt(compiler: &Compiler, attempt: &Attempt, recipe: &Recipe) -> Result<Compiled> {
    let mut files = as_files(recipe)?;
    for command in attempt {
        files = match compiler.run(command, files)? {
            Ok(files) => files,
            rejected => return Ok(rejected),
        };
    }
    Ok(Ok(files))
}

fn as_files(recipe: &Recipe) -> Result<Vec<PlacedFile>> {
    let mut files = Vec::new();
    for (name, content) in &recipe.files {
        files.push(PlacedFile { name: name.clone(), content: buffer::sealed(&content[..])? });
    }
    Ok(files)
}

/// Saves built files in a new folder. Everything is open to all, since root's programs run as `nobody`. The folder above keeps other users out.
pub fn install(files: &[PlacedFile], work: &Path) -> io::Result<TempDir> {
    let home = tempfile::Builder::new().prefix("build-").tempdir_in(work)?;
    let folder = home.path();
    for file in files {
        let path = folder.join(&file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut content = &file.content;
        content.rewind()?;
        sandbox::without_forks(|| io::copy(&mut content, &mut File::create(&path)?))?;
        for created in path.ancestors().take_while(|created| created.starts_with(folder)) {
            fs::set_permissions(created, Permissions::from_mode(0o755))?;
        }
    }
    Ok(home)
}
