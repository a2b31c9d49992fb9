//! Chooses the sources to name on the compiler's command line.

use super::plan::{BuildPlan, PlannedFile, Role, Supplier};
use crate::config::Language;
use crate::model::code;
use std::collections::HashSet;
use std::path::Path;

/// What a source is to the program.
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
    /// It lies among tests or backups, or a file beside the main one has its name.
    Spare,
}

/// The kinds of source in each attempt.
const CHOICES: [&[Unit]; 6] = [
    &[Unit::Needed, Unit::HelperWithHeader, Unit::Helper],
    &[Unit::Needed, Unit::HelperWithHeader, Unit::Helper, Unit::WithMain],
    &[Unit::Needed, Unit::HelperWithHeader, Unit::Helper, Unit::Included],
    &[Unit::Needed, Unit::HelperWithHeader, Unit::Helper, Unit::Spare],
    &[Unit::Needed, Unit::HelperWithHeader],
    &[Unit::Needed],
];

const BACKUP_FOLDERS: [&str; 5] = ["old", "backup", "backups", "bak", "copy"];

/// The sets of sources to try in turn, so that a stray draft does not cause CE.
pub fn choices<'a>(plan: &'a BuildPlan, language: &Language) -> Vec<Vec<&'a str>> {
    if plan.sources().count() == 1 {
        return vec![plan.sources().map(|file| file.name.as_str()).collect()];
    }
    let included = included_names(plan, language);
    let units: Vec<_> = plan.sources().map(|file| (file, classify(file, plan, language, &included))).collect();
    let mut choices = Vec::new();
    for kinds in CHOICES {
        let chosen = units.iter().filter(|(_, unit)| kinds.contains(unit));
        let choice: Vec<&str> = chosen.map(|(file, _)| file.name.as_str()).collect();
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    // Beside a driver, the author's `main` may only be there to try the other files out.
    let mut without_own_main = choices[0].clone();
    without_own_main.retain(|name| *name != plan.author_entry);
    if plan.entry != plan.author_entry && without_own_main.iter().any(|name| plan.is_authors(name)) {
        choices.push(without_own_main);
    }
    choices
}

fn classify(file: &PlannedFile, plan: &BuildPlan, language: &Language, included: &HashSet<String>) -> Unit {
    if file.name == plan.entry {
        return Unit::Needed;
    }
    let outline = language.outline(file.text());
    if file.supplier == Supplier::Jury && outline.has_main() {
        Unit::Needed
    } else if included.contains(&file.base_name().to_lowercase()) {
        Unit::Included
    } else if file.supplier == Supplier::Jury || file.name == plan.author_entry {
        Unit::Needed
    } else if !language.syntax.has_imports() && outline.has_main() {
        Unit::WithMain
    } else if !language.syntax.has_imports() && is_spare(file, plan) {
        Unit::Spare
    } else if has_header(file, plan) {
        Unit::HelperWithHeader
    } else {
        Unit::Helper
    }
}

fn is_spare(file: &PlannedFile, plan: &BuildPlan) -> bool {
    let (folder, home) = (code::folder_of(&file.name), code::folder_of(&plan.author_entry));
    let mut apart = folder.split('/').filter(|name| home.split('/').all(|own| own != *name));
    apart.any(|name| code::is_test_folder(name) || BACKUP_FOLDERS.contains(&&*name.to_lowercase()))
        || (folder != home && plan.file(&format!("{home}{}", file.base_name())).is_some())
}

/// The base names, in lower case, of the files that some file includes.
fn included_names(plan: &BuildPlan, language: &Language) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in plan.code_files() {
        for name in language.outline(file.text()).quoted_includes() {
            names.insert(code::included_file_name(name).to_lowercase());
        }
    }
    names
}

fn has_header(source: &PlannedFile, plan: &BuildPlan) -> bool {
    let stem = Path::new(&source.name).file_stem();
    plan.files.iter().any(|file| file.role == Role::Header && Path::new(&file.name).file_stem() == stem)
}
