//! Applies a problem's flags and provided files to a language's own commands.

use super::plan::{BuildPlan, Supplier};
use super::recipe::{self, Recipe};
use super::{Toolchain, own_main};
use crate::config::Language;

pub fn apply(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let language = &toolchain.language;
    if plan.rules.replaces_main {
        own_main::rename(recipe, plan);
    }
    if plan.rules.has_provided && !language.is_compiled() {
        check_each_script(recipe, plan, language);
    }
    let mut flags = provided_objects(plan);
    flags.extend(plan.rules.flags.iter().cloned());
    if !flags.is_empty() {
        recipe.attempts = recipe.changed_attempts(|command| add_flags(command, &flags, language));
    }
    // Our optimisation brings out warnings that the course's own command does not give.
    let has_flag = |start: &str| flags.iter().any(|flag| flag.starts_with(start));
    if plan.is_in_c() && language.has_built_in_compile && has_flag("-Werror") && !has_flag("-O") {
        let unoptimised = recipe.changed_attempts(|command| command.push("-O0".to_owned()));
        recipe.attempts.extend(unoptimised);
    }
}

/// A script's compile command checks only the entry, and a syntax error in another file would pass for a crash.
fn check_each_script(recipe: &mut Recipe, plan: &BuildPlan, language: &Language) {
    if !language.compile.iter().any(|word| word.contains("{entry}")) {
        return;
    }
    let mut scripts: Vec<_> = plan.sources().filter(|file| file.name != plan.entry).collect();
    scripts.retain(|file| file.supplier == Supplier::Jury || file.name == plan.author_entry);
    for attempt in &mut recipe.attempts {
        attempt.extend(scripts.iter().map(|file| recipe::command(&language.compile, &[&file.name], &file.name)));
    }
}

/// The object files and static libraries that a C or C++ program is linked with.
fn provided_objects(plan: &BuildPlan) -> Vec<String> {
    if !plan.rules.has_provided || !plan.is_in_c() {
        return Vec::new();
    }
    let mut objects: Vec<_> =
        plan.files.iter().filter(|file| file.supplier == Supplier::Jury && file.is_object()).collect();
    // A library serves only what comes before it.
    objects.sort_by_key(|file| file.name.ends_with(".a"));
    objects.iter().map(|file| format!("./{}", file.name)).collect()
}

/// Flags come last where they can: there a standard overrides the usual one, and a library serves all sources.
fn add_flags(command: &mut Vec<String>, flags: &[String], language: &Language) {
    if language.name == "go"
        && let Some(at) = command.iter().position(|word| word == "build")
    {
        command.splice(at + 1..at + 1, flags.iter().cloned());
        return;
    }
    // rustc refuses a second edition.
    if flags.iter().any(|flag| flag.starts_with("--edition"))
        && let Some(at) = command.windows(2).position(|pair| pair[0] == "--edition")
    {
        command.drain(at..at + 2);
    }
    if command.iter().any(|word| word == "-xc") {
        command.push("-xnone".to_owned());
    }
    command.extend_from_slice(flags);
}
