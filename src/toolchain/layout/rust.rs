//! Rust: Cargo packages, built with rustc alone.

use super::{Failure, asks_for_newer, manifest, needs_libraries, too_old};
use crate::model::Fault;
use crate::toolchain::Toolchain;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::Recipe;
use toml::Table;

const LIBRARY: &str = "src/lib.rs";

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if !toolchain.language.has_built_in_compile {
        return;
    }
    let Some(cargo) = cargo_toml(plan) else {
        let latest = recipe.changed_attempts(|command| set_option(command, "--edition", "2024"));
        recipe.attempts.extend(latest);
        return;
    };
    // With `edition.workspace = true`, the workspace's file is out of sight.
    let is_inherited =
        cargo.get("package").and_then(|package| package.get("edition")).is_some_and(toml::Value::is_table);
    let stated = [setting(&cargo, "package", "edition").unwrap_or("2015")];
    let editions: &[&str] = if is_inherited { &["2021", "2024"] } else { &stated };
    let features = default_features(&cargo);
    let in_edition = |edition: &&str| {
        recipe.changed_attempts(|command| {
            set_option(command, "--edition", edition);
            command.splice(1..1, features.iter().map(|name| format!("--cfg=feature={name:?}")));
        })
    };
    recipe.attempts = editions.iter().flat_map(in_edition).collect();
    for key in ["name", "version", "authors", "description"] {
        let value = setting(&cargo, "package", key).unwrap_or_default();
        recipe.compile_env.insert(format!("CARGO_PKG_{}", key.to_uppercase()), value.to_owned());
    }
    let library = setting(&cargo, "lib", "path").unwrap_or(LIBRARY);
    if let Some(name) = setting(&cargo, "lib", "name").or(setting(&cargo, "package", "name"))
        && plan.file(library).is_some()
        && plan.entry != library
    {
        build_library_first(recipe, &name.replace('-', "_"), library);
    }
}

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    if !failure.is_compile_error() {
        return None;
    }
    if failure.says(&["[E0658]", "is unstable and only available", "for `--edition` must be one of"]) {
        return Some(too_old("the program uses a feature that is not stable yet in this Rust", toolchain));
    }
    let cargo = cargo_toml(plan)?;
    if failure.says(&["variable `CARGO", "variable `OUT_DIR"]) {
        return Some(Fault::new("the program needs Cargo itself, which is not run").help("enter a score by hand"));
    }
    let dependencies = cargo.get("dependencies").and_then(toml::Value::as_table);
    let crates: Vec<String> = dependencies.into_iter().flat_map(Table::keys).cloned().collect();
    let newer = setting(&cargo, "package", "rust-version").and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&crates, &["[E0432]", "[E0433]", "[E0463]"], failure))
}

/// The feature `default`, and all that it switches on.
fn default_features(cargo: &Table) -> Vec<&str> {
    let mut features = vec!["default"];
    let mut next = 0;
    while let Some(name) = features.get(next) {
        let implied = cargo.get("features").and_then(|table| table.get(name)?.as_array());
        for name in implied.into_iter().flatten().filter_map(toml::Value::as_str) {
            if !features.contains(&name) {
                features.push(name);
            }
        }
        next += 1;
    }
    features
}

fn build_library_first(recipe: &mut Recipe, name: &str, library: &str) {
    let archive = format!("lib{name}.rlib");
    for attempt in &mut recipe.attempts {
        let mut first = attempt[0].clone();
        first.pop();
        set_option(&mut first, "--crate-name", name);
        set_option(&mut first, "-o", &archive);
        first.extend(["--crate-type=rlib".to_owned(), "-Cmetadata=library".to_owned(), format!("./{library}")]);
        attempt[0].push(format!("--extern={name}={archive}"));
        attempt.insert(0, first);
    }
}

fn set_option(command: &mut [String], option: &str, value: &str) {
    if let Some(word) = command.iter_mut().skip_while(|word| *word != option).nth(1) {
        *word = value.to_owned();
    }
}

fn cargo_toml(plan: &BuildPlan) -> Option<Table> {
    manifest(plan, "Cargo.toml")?.parse().ok()
}

fn setting<'a>(cargo: &'a Table, table: &str, key: &str) -> Option<&'a str> {
    cargo.get(table)?.get(key)?.as_str()
}
