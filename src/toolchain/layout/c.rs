//! C and C++: headers in other folders or in another letter case, and the standard that a project names.

use super::{Failure, too_old};
use crate::model::{Fault, code};
use crate::toolchain::Toolchain;
use crate::toolchain::plan::{BuildPlan, PlannedFile, Role};
use crate::toolchain::recipe::Recipe;
use std::collections::BTreeSet;

const INCLUDE_FOLDERS: [&str; 4] = ["include", "includes", "inc", "headers"];

/// Standard headers that compilers in common use still lack.
const RECENT_HEADERS: [&str; 8] =
    ["format", "print", "expected", "generator", "mdspan", "flat_map", "flat_set", "stdbit.h"];

pub fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    if plan.files.len() > 1 {
        add_forwarding_headers(recipe, plan, toolchain);
        search_include_folders(recipe, plan, toolchain);
    }
    if let Some(standard) = &plan.dialect
        && toolchain.language.has_built_in_compile
    {
        let mut attempts = recipe.changed_attempts(|command| {
            for word in command.iter_mut().filter(|word| word.starts_with("-std=")) {
                *word = format!("-std={standard}");
            }
        });
        attempts.retain(|attempt| !recipe.attempts.contains(attempt));
        recipe.attempts.splice(..0, attempts);
    }
}

pub fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let Failure::DoesNotCompile(log) = failure else { return None };
    if let Some(standard) = &plan.dialect
        && log.lines().any(|line| line.contains("error") && line.contains(&format!("-std={standard}")))
    {
        return Some(too_old(&format!("the program is written in {standard}"), toolchain));
    }
    let header = RECENT_HEADERS.iter().find(|header| log.contains(&format!("fatal error: {header}: No such file")))?;
    Some(too_old(&format!("the program includes <{header}>"), toolchain))
}

/// Where `#include "name"` would find nothing, adds a file of that name that includes the one that was meant.
fn add_forwarding_headers(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    for file in plan.files.iter().filter(|file| file.role != Role::Data) {
        let text = file.text();
        let code = toolchain.language.without_comments(&text);
        let names = code::quoted_includes(&code);
        for &name in &names {
            let Some(place) = resolve(code::folder_of(&file.name), name) else { continue };
            let Some(meant) = meant_file(plan, name) else { continue };
            // Beside one's own String.h, "string.h" is the system's.
            let is_system_header =
                meant.name == file.name || (!meant.name.ends_with(name) && names.contains(&meant.base_name()));
            if !recipe.files.contains_key(&place) && !is_system_header {
                let up = "../".repeat(place.matches('/').count());
                recipe.add_file(&place, format!("#include \"{up}{}\"\n", meant.name));
            }
        }
    }
}

/// The only file whose path ends as `name` does: in the same letter case, or else in any, as on Windows and macOS.
fn meant_file<'a>(plan: &'a BuildPlan, name: &str) -> Option<&'a PlannedFile> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect();
    let ending = format!("/{}", parts.join("/"));
    let paths: Vec<_> = plan.files.iter().map(|file| (file, format!("/{}", file.name))).collect();
    let mut found: Vec<_> = paths.iter().filter(|(_, path)| path.ends_with(&ending)).collect();
    if found.is_empty() {
        found = paths.iter().filter(|(_, path)| path.to_lowercase().ends_with(&ending.to_lowercase())).collect();
    }
    match found[..] {
        [(only, _)] => Some(only),
        _ => None,
    }
}

/// The path that the compiler tries first, unless it leaves the program's folder.
fn resolve(folder: &str, name: &str) -> Option<String> {
    if name.starts_with('/') || name.ends_with('/') {
        return None;
    }
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// For `#include <name>`. A variable works with any compile command, which an option would not.
fn search_include_folders(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let mut folders = BTreeSet::new();
    for header in plan.files.iter().filter(|file| file.role == Role::Header) {
        let parts: Vec<&str> = code::folder_of(&header.name).split_terminator('/').collect();
        if let Some(at) = parts.iter().position(|part| INCLUDE_FOLDERS.contains(&&*part.to_lowercase())) {
            folders.insert(parts[..=at].join("/"));
        }
    }
    if !folders.is_empty() {
        let all: Vec<String> = folders.into_iter().chain(toolchain.language.env.get("CPATH").cloned()).collect();
        recipe.compile_env.insert("CPATH".to_owned(), all.join(":"));
    }
}
