//! Rust: Cargo packages and workspaces, built with rustc alone.

use super::cargo::Package;
use super::{Failure, asks_for_newer, needs_libraries, too_old};
use crate::model::Fault;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::{Attempt, Recipe};

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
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
    for edition in package.editions() {
        let mut crates = Crates { plan, built_in: &built_in, edition, commands: Vec::new(), libraries: Vec::new() };
        let mut command = crates.command_for(&package, &[]);
        if let Some((name, _)) = package.library(plan).filter(|(_, path)| *path != plan.entry) {
            command.push(format!("--extern={name}={}", crates.build_library(&package, &[])));
        }
        crates.commands.push(command);
        recipe.attempts.push(crates.commands);
    }
    for key in ["name", "version", "authors", "description"] {
        let value = package.setting(key).unwrap_or_default();
        recipe.compile_env.insert(format!("CARGO_PKG_{}", key.to_uppercase()), value.to_owned());
    }
}

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if !failure.is_compile_error() {
        return None;
    }
    if failure.says(&["[E0658]", "is unstable and only available", "for `--edition` must be one of"]) {
        return Some(too_old("the program uses a feature that is not stable yet in this Rust", toolchain));
    }
    let package = Package::around(plan, &plan.entry)?;
    if failure.says(&["variable `CARGO", "variable `OUT_DIR", "crate type of `proc-macro`", "`proc-macro` crate type"])
    {
        return Some(Fault::new("the program needs Cargo itself, which is not run").help("enter a score by hand"));
    }
    let newer = package.setting("rust-version").and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&absent_crates(plan), &["[E0432]", "[E0433]", "[E0463]"], failure))
}

/// What the plan's packages depend on, and it does not hold.
fn absent_crates(plan: &BuildPlan) -> Vec<String> {
    let folders = plan.files.iter().filter_map(|file| file.name.strip_suffix("Cargo.toml"));
    let mut absent = Vec::new();
    for dependency in folders.filter_map(|folder| Package::at(plan, folder)).flat_map(|package| package.dependencies())
    {
        if dependency.folder.and_then(|folder| Package::at(plan, &folder)).is_none() {
            absent.push(dependency.name);
        }
    }
    absent
}

/// The commands that build a program's libraries, each after those that it needs.
struct Crates<'a> {
    plan: &'a BuildPlan,
    built_in: &'a [String],
    /// For packages whose own edition is unknown.
    edition: &'a str,
    commands: Attempt,
    /// The folders of the libraries that have a command, or are about to get one.
    libraries: Vec<String>,
}

impl Crates<'_> {
    /// The built-in command with the package's settings. Adds the commands of its dependencies.
    fn command_for(&mut self, package: &Package, features: &[String]) -> Vec<String> {
        let mut command = self.built_in.to_vec();
        let editions = package.editions();
        set_option(&mut command, "--edition", if editions.len() == 1 { editions[0] } else { self.edition });
        command.extend(package.features(features).iter().map(|name| format!("--cfg=feature={name:?}")));
        command.push("-Ldependency=.".to_owned());
        for dependency in package.dependencies() {
            let Some(used) = dependency.folder.and_then(|folder| Package::at(self.plan, &folder)) else { continue };
            let Some((own_name, _)) = used.library(self.plan) else { continue };
            // Unless the dependency renames the package, the code uses the name of its library.
            let is_renamed = used.setting("name").is_some_and(|name| name.replace('-', "_") != dependency.name);
            let name = if is_renamed { dependency.name } else { own_name };
            command.push(format!("--extern={name}={}", self.build_library(&used, &dependency.features)));
        }
        command
    }

    /// Returns the name of the built file.
    fn build_library(&mut self, package: &Package, features: &[String]) -> String {
        let (name, path) = package.library(self.plan).unwrap_or_default();
        let archive = format!("lib{name}.rlib");
        if self.libraries.contains(&package.folder) {
            return archive;
        }
        self.libraries.push(package.folder.clone());
        let mut command = self.command_for(package, features);
        command[self.built_in.len() - 1] = format!("./{path}");
        set_option(&mut command, "--crate-name", &name);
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
