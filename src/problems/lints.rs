//! Things about a plain folder that load, but are probably not what was meant.

use super::comparison;
use super::discover::signs;
use super::source::ProblemSource;
use crate::config::{self, Config};
use crate::files;
use crate::model::{Case, Finding, Problem, Result, text};
use std::collections::HashSet;
use std::path::Path;

pub fn of_plain_folder(source: &ProblemSource, problem: &Problem) -> Result<Vec<Finding>> {
    let config = source.context.config;
    let settings = source.layers()?.merged();
    let mut findings = Vec::from_iter(comparison::unused_setting(&settings, &problem.task));
    if !settings.has_groups()
        && let Some(note) = merged_problems(source, &problem.tests.cases)
    {
        findings.push(note);
    }
    let name = source.name.to_lowercase();
    for table in config.problem.keys() {
        let named = table.to_lowercase();
        if is_misspelling(&named, &name) && !names_a_folder(&named, source.folder, config) {
            findings.push(misspelt_table(table, &source.name, config));
        }
    }
    Ok(findings)
}

/// A note where the subfolders of a problem could as well be problems of their own.
fn merged_problems(source: &ProblemSource, cases: &[Case]) -> Option<Finding> {
    let (folder, config) = (source.folder, source.context.config);
    if signs::marks().any(|mark| folder.join(mark).exists()) || config.settings_of(&source.name).is_some() {
        return None;
    }
    let mut parts = Vec::new();
    let mut seen = HashSet::new();
    for case in cases {
        let part = signs::subfolder_of(case, folder, config)?;
        if !signs::is_group_name(part) && seen.insert(part) {
            parts.push(part);
        }
    }
    if parts.len() < 2 {
        return None;
    }
    let message = format!("{} are taken for parts of one problem, not for problems", text::list(&parts, 4));
    let help = "to grade them apart, name each as a problem or put an empty problem.toml in each; one in this folder ends this note";
    Some(Finding::note(message).file(folder).help(help))
}

/// Unlike a suggestion, this is the only sign that a table was left out, so short names may have more slips.
fn is_misspelling(written: &str, name: &str) -> bool {
    let distance = strsim::damerau_levenshtein(written, name);
    let length = written.chars().count().max(name.chars().count());
    distance > 0 && distance < length && distance <= 1 + length / 6
}

/// Whether a folder beside `problem`, or in the configured places, has this lower-case name.
fn names_a_folder(name: &str, problem: &Path, config: &Config) -> bool {
    // Spares a folder of many problems with similar names a listing for each pair of them.
    if problem.with_file_name(name).is_dir() {
        return true;
    }
    for place in config.problems.iter().chain([&problem.join("..")]) {
        let entries = files::entries(place).unwrap_or_default();
        if entries.iter().any(|entry| entry.name.to_lowercase() == name && entry.path.is_dir()) {
            return true;
        }
    }
    config.problems.iter().any(|place| files::name_of(place).to_lowercase() == name)
}

fn misspelt_table(table: &str, name: &str, config: &Config) -> Finding {
    Finding::warning(format!("[problem.{}] does not apply to the problem {name}", text::visible(table)))
        .file(config.path.as_deref().unwrap_or(Path::new(config::FILE_NAME)))
        .help(format!("a problem's name is its folder's; did you mean `[problem.{name}]`?"))
}
