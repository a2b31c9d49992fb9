//! Compares the tests that BAPCtools' generators.yaml declares with those in `data/`.

use super::{content::Content, yaml};
use crate::files;
use crate::model::{Result, text};
use crate::problems::document;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A rule with one of these keys is a case, and any other map is a folder.
const CASE_KEYS: [&str; 13] = [
    "copy",
    "generate",
    "input",
    "count",
    "match",
    "in",
    "ans",
    "out",
    "interaction",
    "in.statement",
    "ans.statement",
    "in.download",
    "ans.download",
];

/// A sample may exist only to be shown.
const CASE_ENDINGS: [&str; 4] = [".in", ".interaction", ".in.statement", ".in.download"];
const GROUP_SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Describes the declared tests that have not been generated, if there are any.
pub fn absent_tests(file: &Content) -> Result<Option<String>> {
    let Some(root) = yaml::parse(&document::read(file.path)?) else {
        return Ok(Some("the tests that it declares, since it is not valid YAML".to_owned()));
    };
    let Some(package) = file.path.parent().and_then(Path::parent) else { return Ok(None) };
    let data = package.join("data");
    let mut absent = Vec::new();
    check_group_settings(&root, "data", Some(&data), &mut absent);
    for (name, rule) in children(&root) {
        if name == "sample" || name == "secret" {
            let folder = data.join(name);
            check_folder(rule, name, folder.is_dir().then_some(&folder), &mut absent)?;
        }
    }
    if absent.is_empty() {
        return Ok(None);
    }
    Ok(Some(format!("what it declares but data/ lacks: {}", text::list(&absent, 5))))
}

/// Adds to `absent` what `rule` declares and `folder` lacks. `folder` is `None` if it is absent itself.
fn check_folder(rule: &Value, name: &str, folder: Option<&PathBuf>, absent: &mut Vec<String>) -> Result<()> {
    check_group_settings(rule, name, folder, absent);
    let mut unclaimed = Unclaimed::of(folder)?;
    // `secret` itself can include only samples, and those are judged anyway.
    let has_includes = name != "secret" && rule.get("include").is_some();
    if has_includes && unclaimed.cases.is_empty() && unclaimed.folders.is_empty() {
        absent.push(format!("the cases that {name} includes"));
    }
    for (position, (key, child)) in children(rule).into_iter().enumerate() {
        let child_name = if key.is_empty() { format!("{name}/#{}", position + 1) } else { format!("{name}/{key}") };
        if !is_case(child) {
            check_folder(child, &child_name, unclaimed.take_folder(key).as_ref(), absent)?;
        } else if !unclaimed.take_cases(key, case_count(child)) {
            absent.push(child_name);
        }
    }
    Ok(())
}

fn check_group_settings(rule: &Value, name: &str, folder: Option<&PathBuf>, absent: &mut Vec<String>) {
    let Some(folder) = folder else { return };
    if GROUP_SETTINGS.iter().any(|file| folder.join(file).exists()) {
        return;
    }
    for file in GROUP_SETTINGS {
        let Some(Value::Object(settings)) = rule.get(file) else { continue };
        if settings.keys().any(|key| affects_grades(key)) {
            absent.push(format!("{name}/{file}"));
        }
    }
}

fn affects_grades(key: &str) -> bool {
    !key.starts_with("input_validator") && !key.starts_with("answer_validator") && !key.contains("visualizer")
}

/// The rules under `data`, which is a map, or a list of maps whose entries get numbers.
fn children(rule: &Value) -> Vec<(&str, &Value)> {
    let maps = match rule.get("data") {
        Some(Value::Array(list)) => list.as_slice(),
        Some(map) => std::slice::from_ref(map),
        None => &[],
    };
    maps.iter().filter_map(Value::as_object).flatten().map(|(key, child)| (key.as_str(), child)).collect()
}

fn is_case(rule: &Value) -> bool {
    !rule.is_object() || CASE_KEYS.iter().any(|key| rule.get(key).is_some())
}

/// How many cases a rule makes. `count` is a number, a list, or a range such as `-4..=5`.
fn case_count(rule: &Value) -> u64 {
    match rule.get("count") {
        Some(Value::Array(values)) => values.len() as u64,
        Some(Value::String(range)) => range_length(range).unwrap_or(1),
        Some(number) => number.as_u64().unwrap_or(1),
        None => 1,
    }
}

fn range_length(range: &str) -> Option<u64> {
    let (first, last) = range.split_once("..=")?;
    first.parse::<i64>().ok()?.abs_diff(last.parse().ok()?).checked_add(1)
}

/// The cases and subfolders of one folder that no rule has claimed yet, by their names without numbers.
#[derive(Default)]
struct Unclaimed {
    cases: HashMap<String, u64>,
    /// The last in each list is the first in order.
    folders: HashMap<String, Vec<PathBuf>>,
}

impl Unclaimed {
    fn of(folder: Option<&PathBuf>) -> Result<Self> {
        let mut unclaimed = Self::default();
        let Some(folder) = folder else { return Ok(unclaimed) };
        let mut stems = HashSet::new();
        for entry in files::entries(folder)?.into_iter().rev() {
            if entry.path.is_dir() {
                unclaimed.folders.entry(without_numbers(&entry.name).to_owned()).or_default().push(entry.path);
            } else if let Some(stem) = CASE_ENDINGS.iter().find_map(|ending| entry.name.strip_suffix(ending))
                && stems.insert(stem.to_owned())
            {
                *unclaimed.cases.entry(without_numbers(stem).to_owned()).or_default() += 1;
            }
        }
        Ok(unclaimed)
    }

    /// Claims `count` cases, and returns whether there were as many.
    fn take_cases(&mut self, key: &str, count: u64) -> bool {
        let left = self.cases.entry(without_numbers(key).to_owned()).or_default();
        let has_enough = *left >= count;
        *left = left.saturating_sub(count);
        has_enough
    }

    /// Claims a folder. One of exactly this name comes first, since a map's keys are not in the order of their numbers.
    fn take_folder(&mut self, key: &str) -> Option<PathBuf> {
        let alike = self.folders.get_mut(without_numbers(key))?;
        match alike.iter().position(|folder| folder.ends_with(key) && !key.is_empty()) {
            Some(exact) => Some(alike.remove(exact)),
            None => alike.pop(),
        }
    }
}

/// Strips the number before a name and the count after it, which differ between versions of BAPCtools.
fn without_numbers(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_ascii_digit() || c == '-')
}
