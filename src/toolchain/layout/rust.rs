//! Rust: Cargo packages and workspaces, built with rustc alone.

use super::cargo::{Library, Package};
use super::cargo_features::{self, Features};
use super::hooks::{Failure, Layout};
use super::shortfalls::{asks_for_newer, needs_libraries, too_old};
use crate::model::{Fault, text};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::{Attempt, Recipe};
use std::collections::BTreeMap;

pub const LAYOUT: Layout = Layout { extensions: &["rs"], adapt, shortfall, ..Layout::PLAIN };

fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if !toolchain.language.has_built_in_compile {
        return;
    }
    let Some(package) = Package::around(plan, &plan.entry) else {
        let latest = recipe.changed_attempts(|command| set_option(command, "--edition", "2024"));
        recipe.attempts.extend(latest);
        return;
    };
    let built_in = recipe.attempts[0][0].clone();
    recipe.attempts.clear();
    let features = cargo_features::resolve(&package, plan);
    for edition in package.editions() {
        let crates =
            Crates { plan, features: &features, built_in: &built_in, edition, commands: Vec::new(), built: Vec::new() };
        recipe.attempts.push(crates.build_program(&package));
    }
    for key in ["name", "version", "authors", "description"] {
        let value = package.setting(key).unwrap_or_default();
        recipe.compile_env.insert(format!("CARGO_PKG_{}", key.to_uppercase()), value.to_owned());
    }
}

fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if failure.is_compile_error()
        && let Some(fault) = compile_shortfall(plan, toolchain, failure)
    {
        return Some(fault);
    }
    has_build_script(plan)
}

fn compile_shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if failure.says(&["[E0658]", "is unstable and only available", "for `--edition` must be one of"]) {
        return Some(too_old("the program uses a feature that is not stable yet in this Rust", toolchain));
    }
    let package = Package::around(plan, &plan.entry)?;
    if failure.says(&["variable `CARGO", "variable `OUT_DIR", "crate type of `proc-macro`", "`proc-macro` crate type"])
    {
        return Some(Fault::new("the program needs Cargo itself, which is not run").help("enter a score by hand"));
    }
    let newer = package.setting("rust-version").and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer
        .or_else(|| needs_libraries(&absent_crates(plan), &["[E0432]", "[E0433]", "[E0463]"], failure))
        .or_else(|| has_build_script(plan))
        .or_else(|| has_ignored_keys(plan))
}

/// A fault if a package of the program has a build script, which can change anything about it.
fn has_build_script(plan: &BuildPlan) -> Option<Fault> {
    let program = Package::around(plan, &plan.entry)?;
    let mut folders = cargo_features::resolve(&program, plan).into_keys();
    let script = folders.find_map(|folder| Package::at(plan, &folder)?.build_script(plan))?;
    let what = format!("the program fails without its build script {}, which is not run", text::visible(&script));
    Some(Fault::new(what).help("try it with Cargo, and enter a score by hand"))
}

/// A fault if a manifest has keys with which Cargo might build the program.
fn has_ignored_keys(plan: &BuildPlan) -> Option<Fault> {
    let package = Package::all(plan).into_iter().find(|package| !package.ignored_keys().is_empty())?;
    let keys = text::list(package.ignored_keys(), 5);
    let manifest = format!("{}Cargo.toml", text::visible(&package.folder));
    let what = format!("the program does not compile, and juror does not follow {keys} in its {manifest}");
    Some(Fault::new(what).help("try it with Cargo, and enter a score by hand"))
}

/// What the plan's packages depend on, and it does not hold.
fn absent_crates(plan: &BuildPlan) -> Vec<String> {
    let dependencies = Package::all(plan).into_iter().flat_map(|package| package.dependencies());
    dependencies.filter(|dependency| dependency.package(plan).is_none()).map(|absent| absent.name()).collect()
}

/// Gathers the commands that build a program's crates, each after those that it needs.
struct Crates<'a> {
    plan: &'a BuildPlan,
    /// The features of each package, by its folder.
    features: &'a BTreeMap<String, Features>,
    /// The language's compile command.
    built_in: &'a [String],
    /// The edition of packages whose own is unknown.
    edition: &'a str,
    commands: Attempt,
    /// The folders of the libraries that have a command, or are about to get one.
    built: Vec<String>,
}

impl Crates<'_> {
    fn build_program(mut self, package: &Package) -> Attempt {
        let mut command = self.command_for(package);
        if let Some(library) = package.library(self.plan)
            && library.path != self.plan.entry
        {
            command.push(format!("--extern={}={}", library.name, self.build_library(package, &library)));
        }
        self.commands.push(command);
        self.commands
    }

    /// The built-in command with the package's settings. Adds the commands of its dependencies.
    fn command_for(&mut self, package: &Package) -> Vec<String> {
        let mut command = self.built_in.to_vec();
        let editions = package.editions();
        set_option(&mut command, "--edition", if editions.len() == 1 { editions[0] } else { self.edition });
        let features = self.features.get(&package.folder).cloned().unwrap_or_default();
        command.extend(features.names().map(|name| format!("--cfg=feature={name:?}")));
        command.push("-Ldependency=.".to_owned());
        for dependency in package.dependencies().iter().filter(|dependency| features.needs(dependency)) {
            let Some(used) = dependency.package(self.plan) else { continue };
            let Some(library) = used.library(self.plan) else { continue };
            // Unless the dependency renames the package, the code uses the name of its library.
            let is_renamed = used.setting("name").is_some_and(|name| name.replace('-', "_") != dependency.name());
            let name = if is_renamed { dependency.name() } else { library.name.clone() };
            command.push(format!("--extern={name}={}", self.build_library(&used, &library)));
        }
        command
    }

    /// Adds the library's command, once, and returns the name of the built file.
    fn build_library(&mut self, package: &Package, library: &Library) -> String {
        let archive = format!("lib{}.rlib", library.name);
        if self.built.contains(&package.folder) {
            return archive;
        }
        self.built.push(package.folder.clone());
        let mut command = self.command_for(package);
        command[self.built_in.len() - 1] = format!("./{}", library.path);
        set_option(&mut command, "--crate-name", &library.name);
        set_option(&mut command, "-o", &archive);
        command.extend(["--crate-type=rlib".to_owned(), "-Cmetadata=library".to_owned()]);
        self.commands.push(command);
        archive
    }
}

fn set_option(command: &mut [String], option: &str, value: &str) {
    if let Some(word) = command.iter_mut().skip_while(|word| *word != option).nth(1) {
        *word = value.to_owned();
    }
}
