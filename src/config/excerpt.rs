//! The part of the settings that decides one problem's verdicts.

use super::document::read;
use crate::model::Result;
use std::path::Path;
use toml::{Table, Value};

/// The other keys are about a class, or about the machine.
const KEPT_KEYS: [&str; 4] = ["archive_encoding", "defaults", "problem", "language"];

/// The keys of a problem that need the time of a hand-in.
const TIMED_KEYS: [&str; 2] = ["deadline", "attempts"];

/// The settings in `file` that hold for the problem of this name, as TOML.
pub fn for_problem(file: &Path, name: &str) -> Result<String> {
    let mut config: Table = read(file)?;
    config.retain(|key, _| KEPT_KEYS.contains(&key));
    if let Some(Value::Table(problems)) = config.get_mut("problem") {
        problems.retain(|key, _| key.to_lowercase() == name.to_lowercase());
        problems.iter_mut().filter_map(|(_, settings)| settings.as_table_mut()).for_each(remove_timed_keys);
    }
    if let Some(Value::Table(defaults)) = config.get_mut("defaults") {
        remove_timed_keys(defaults);
    }
    Ok(config.to_string())
}

/// The problem.toml in `file` without its deadline, whose extensions name people. `None` if it has no such key.
pub fn without_timed_keys(file: &Path) -> Result<Option<String>> {
    let mut settings: Table = read(file)?;
    let count = settings.len();
    remove_timed_keys(&mut settings);
    Ok((settings.len() < count).then(|| settings.to_string()))
}

fn remove_timed_keys(settings: &mut Table) {
    settings.retain(|key, _| !TIMED_KEYS.contains(&key));
}
