//! Chooses the sources to name on the compiler's command line.

use super::plan::{BuildPlan, PlannedFile, Role, Supplier};
use crate::config::Language;
use crate::model::code;
use std::collections::HashSet;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// In every choice: the main files, and all that the jury wants compiled.
    Needed,
    HelperWithHeader,
    Helper,
    /// Its `main` may be a draft's, or be switched off by a macro.
    WithMain,
    /// Another file includes it, unless a macro switches that off.
    Included,
}

/// The sets of sources to try in turn, so that a stray draft does not cause CE.
pub fn choices<'a>(plan: &'a BuildPlan, language: &Language) -> Vec<Vec<&'a str>> {
    use Unit::*;
    if plan.sources().count() == 1 {
        return vec![plan.sources().map(|file| file.name.as_str()).collect()];
    }
    let included = included_names(plan, language);
    let units: Vec<_> = plan.sources().map(|file| (file, classify(file, plan, language, &included))).collect();
    let kinds: [&[Unit]; 5] = [
        &[Needed, HelperWithHeader, Helper],
        &[Needed, HelperWithHeader, Helper, WithMain],
        &[Needed, HelperWithHeader, Helper, Included],
        &[Needed, HelperWithHeader],
        &[Needed],
    ];
    let mut choices = Vec::new();
    for kinds in kinds {
        let chosen = units.iter().filter(|(_, unit)| kinds.contains(unit));
        let choice: Vec<&str> = chosen.map(|(file, _)| file.name.as_str()).collect();
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    choices
}

fn classify(file: &PlannedFile, plan: &BuildPlan, language: &Language, included: &HashSet<String>) -> Unit {
    if file.name == plan.entry {
        return Unit::Needed;
    }
    let has_main = language.has_main(&file.text());
    if file.supplier == Supplier::Jury && has_main {
        Unit::Needed
    } else if included.contains(&file.base_name().to_lowercase()) {
        Unit::Included
    } else if file.supplier == Supplier::Jury || file.name == plan.author_entry {
        Unit::Needed
    } else if has_main && language.imports.is_none() {
        Unit::WithMain
    } else if has_header(file, plan) {
        Unit::HelperWithHeader
    } else {
        Unit::Helper
    }
}

/// The base names, in lower case, of the files that some file includes.
fn included_names(plan: &BuildPlan, language: &Language) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in plan.files.iter().filter(|file| file.role != Role::Data) {
        for name in code::quoted_includes(&language.without_comments(&file.text())) {
            names.insert(name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase());
        }
    }
    names
}

fn has_header(source: &PlannedFile, plan: &BuildPlan) -> bool {
    let stem = Path::new(&source.name).file_stem();
    plan.files.iter().any(|file| file.role == Role::Header && Path::new(&file.name).file_stem() == stem)
}
