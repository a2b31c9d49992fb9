//! Things that load, but are probably not what was meant.

use crate::config::Config;
use crate::files::encoding;
use crate::model::{Checker, Comparison, Finding, Spacing, text};
use std::path::Path;

/// Tables `[problem.NAME]` that nearly name this problem, and name no other.
pub fn misspelt_tables(name: &str, folder: &Path, config: &Config) -> Vec<Finding> {
    let own = name.to_lowercase();
    let is_near = |key: &str| {
        let (distance, length) = (strsim::damerau_levenshtein(key, &own), key.chars().count().max(own.chars().count()));
        distance > 0 && distance < length && distance <= 1 + length / 6
    };
    let is_another_problem = |key: &str| {
        // Spares a folder of many problems with similar names a listing for each pair of them.
        if folder.with_file_name(key).is_dir() {
            return true;
        }
        let places = config.problems.iter().cloned().chain([folder.join("..")]);
        let mut nearby = places.flat_map(|place| crate::files::entries(&place).unwrap_or_default());
        nearby.any(|entry| entry.name.to_lowercase() == key && entry.path.is_dir())
            || config.problems.iter().any(|place| crate::files::name_of(place).to_lowercase() == key)
    };
    let is_misspelt = |key: &&String| is_near(&key.to_lowercase()) && !is_another_problem(&key.to_lowercase());
    let warn = |key: &String| {
        Finding::warning(format!("[problem.{}] does not apply to the problem {name}", text::visible(key)))
            .file(config.path.as_deref().unwrap_or(Path::new(crate::config::FILE_NAME)))
            .help(format!("did you mean `[problem.{name}]`? A problem's name is its folder's"))
    };
    config.problem.keys().filter(is_misspelt).map(warn).collect()
}

/// An error if `rival`, a second answer to the same input, would be judged wrong.
pub fn contradiction(answer: &Path, rival: &Path, checker: &Checker) -> Option<Finding> {
    let tokens = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };
    let rule = if let Checker::Compare { rule, .. } = checker { rule } else { &tokens };
    let (expected, found) = (std::fs::read(answer).ok()?, std::fs::read(rival).ok()?);
    let mismatch = crate::compare::compare(rule, &*encoding::clean(&expected), &*encoding::clean(&found)).ok()??;
    let message = format!("it contradicts {}, which counts: {}", text::path(answer), mismatch.message);
    Some(Finding::error(message).file(rival).help("remove the one that is wrong"))
}
