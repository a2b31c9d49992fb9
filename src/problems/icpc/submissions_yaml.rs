//! What `2025-09` expects of jury solutions: submissions.yaml, over the defaults of the standard folders.

use super::rules::{self, Pattern, Table};
use crate::model::{Case, Expectation, Fault, Result};
use crate::problems::yaml::Yaml;
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each pattern is tried on every solution or every case, so their number is bounded.
const MOST_PATTERNS: usize = 2_000;

pub struct SubmissionsYaml<'a> {
    path: &'a Path,
    /// In the order of their patterns.
    entries: Vec<Entry>,
}

/// What is said about the solutions that match one pattern.
struct Entry {
    pattern: Pattern,
    table: Table,
    /// Whether the file has it, and not only the defaults.
    is_written: bool,
    /// Worked out for the first solution that it matches.
    expectation: OnceCell<Result<Expectation, String>>,
}

impl<'a> SubmissionsYaml<'a> {
    /// Reads `path`. An absent file leaves the defaults.
    pub fn read(path: &'a Path) -> Result<Self> {
        let written: BTreeMap<String, Option<Table>> = Yaml::read(path)?.parse()?;
        let inner_keys = written.values().flatten().flat_map(Table::keys);
        if written.len() + inner_keys.filter(|key| rules::is_pattern(key)).count() > MOST_PATTERNS {
            return Err(Fault::at(path, format!("it has more than {MOST_PATTERNS} patterns"))
                .help("cover several solutions or cases with one pattern"));
        }
        let defaults = defaults();
        let default_patterns = defaults.as_object().into_iter().flat_map(Table::keys);
        let patterns: BTreeSet<&String> = default_patterns.chain(written.keys()).collect();
        let mut entries = Vec::new();
        for text in patterns {
            let mut table = defaults[text].as_object().cloned().unwrap_or_default();
            if let Some(Some(own)) = written.get(text) {
                table.extend(own.clone());
            }
            let pattern = Pattern::new(text).map_err(|why| Fault::at(path, why))?;
            entries.push(Entry {
                pattern,
                table,
                is_written: written.contains_key(text),
                expectation: OnceCell::new(),
            });
        }
        Ok(Self { path, entries })
    }

    /// The file's patterns that match none of `solutions`.
    pub fn unused_patterns(&self, solutions: &[String]) -> Vec<&str> {
        let mut unused = Vec::new();
        for entry in &self.entries {
            if entry.is_written && !solutions.iter().any(|name| entry.pattern.matches(name)) {
                unused.push(entry.pattern.text());
            }
        }
        unused
    }

    /// The string under `key` in the last entry for `solution` that has one.
    pub fn text(&self, solution: &str, key: &str) -> Option<&str> {
        let matching = self.entries.iter().filter(|entry| entry.pattern.matches(solution));
        matching.filter_map(|entry| entry.table.get(key)?.as_str()).next_back()
    }

    /// All that is expected of `solution`. `None` if that is nothing.
    pub fn expectation(&self, solution: &str, cases: &[Case]) -> Result<Option<Expectation>> {
        let mut all = Expectation::default();
        for entry in self.entries.iter().filter(|entry| entry.pattern.matches(solution)) {
            let own = entry.expectation.get_or_init(|| rules::expectation(&entry.table, cases));
            let own = own.clone().map_err(|why| {
                Fault::at(self.path, format!("under `{}`: {why}", entry.pattern.text())).help("correct that entry")
            })?;
            all.rules.extend(own.rules);
            all.timing.fast_on.extend(own.timing.fast_on);
            all.timing.slow_on.extend(own.timing.slow_on);
        }
        if all.rules.is_empty() { Ok(None) } else { Ok(Some(all)) }
    }
}

/// What the format says about the standard folders.
fn defaults() -> Value {
    json!({
        "accepted": { "permitted": ["AC"] },
        "wrong_answer": { "permitted": ["AC", "WA"], "required": ["WA"] },
        "time_limit_exceeded": { "permitted": ["AC", "TLE"], "required": ["TLE"] },
        "run_time_error": { "permitted": ["AC", "RTE"], "required": ["RTE"] },
        "rejected": { "required": ["WA", "TLE", "RTE"] },
        "brute_force": { "permitted": ["AC", "TLE", "RTE"], "required": ["TLE", "RTE"] },
    })
}
