//! The keys of generators.yaml, and what tells a case from a folder.

use super::node::{Node, Value};
use crate::model::{Result, spelling, text};
use crate::problems::yaml::Yaml;

/// The endings of the files that an entry can give. Each is a key.
pub const TEXT_ENDINGS: [&str; 9] =
    ["in", "ans", "out", "in.statement", "ans.statement", "in.download", "ans.download", "interaction", "yaml"];

/// Those, and the endings of pictures.
pub const ENDINGS: &[&str] = &[
    "in",
    "ans",
    "out",
    "in.statement",
    "ans.statement",
    "in.download",
    "ans.download",
    "interaction",
    "yaml",
    "png",
    "jpg",
    "svg",
    "pdf",
];

/// The current name of a folder's settings, and the earlier one. Each is a key.
pub const GROUP_SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

const CASE_KEYS: [&str; 4] = ["generate", "copy", "count", "match"];
const FOLDER_KEYS: [&str; 2] = ["data", "include"];
const INHERITED_KEYS: [&str; 3] = ["solution", "random_salt", "retries"];
pub const ROOT_KEYS: [&str; 4] = ["generators", "version", "gitignore_generated", "parallel"];

/// Keys of earlier versions that change no test.
const IGNORED_KEYS: [&str; 4] = ["visualizer", "type", "hint", "desc"];

/// Keys that have made tests in some version, and are refused even at the top.
const TEST_CHANGING_KEYS: [&str; 3] = ["command", "extensions", "input"];

const MOST_COPIES: usize = 100;

pub fn is_case(node: &Node) -> bool {
    match &node.value {
        Value::Null | Value::Text(_) => true,
        _ => CASE_KEYS.iter().chain(&TEXT_ENDINGS).any(|key| node.get(key).is_some()),
    }
}

pub fn is_folder(node: &Node) -> bool {
    matches!(node.value, Value::Map(_)) && !is_case(node)
}

/// The keys that a case or a folder may have.
fn known_keys(node: &Node) -> Vec<&'static str> {
    let own = if is_case(node) { [&CASE_KEYS[..], &TEXT_ENDINGS] } else { [&FOLDER_KEYS[..], &GROUP_SETTINGS] };
    [own[0], own[1], &INHERITED_KEYS].concat()
}

/// Fails on any other key, since ignoring it could change a test or drop one.
pub fn check(file: &Yaml, node: &Node) -> Result<()> {
    unknown(node).into_iter().try_for_each(|(key, value)| refuse(file, node, key, value))
}

/// The keys at the top that mean nothing. They may only hold anchors, so they are not refused.
pub fn unknown_at_root<'a>(file: &Yaml, root: &'a Node) -> Result<Vec<&'a str>> {
    let mut ignored = Vec::new();
    for (key, value) in unknown(root) {
        if TEST_CHANGING_KEYS.contains(&key) {
            refuse(file, root, key, value)?;
        } else if !ROOT_KEYS.contains(&key) {
            ignored.push(key);
        }
    }
    Ok(ignored)
}

fn unknown(node: &Node) -> Vec<(&str, &Node)> {
    let known = known_keys(node);
    let entries = node.entries().iter().map(|(key, value)| (key.as_str(), value));
    entries.filter(|(key, _)| !known.contains(key) && !IGNORED_KEYS.contains(key)).collect()
}

fn refuse(file: &Yaml, node: &Node, key: &str, value: &Node) -> Result<()> {
    let help = match key {
        "input" => "write `generate` in its place".to_owned(),
        _ => spelling::suggestion(key, known_keys(node), "keys here"),
    };
    let what = format!("the key `{}` is not supported here, and could change a test", text::visible(key));
    Err(value.fault(file, what).help(help))
}

/// The values that `{count}` takes. `None` if the entry has no `count`.
pub fn counts(file: &Yaml, case: &Node) -> Result<Option<Vec<i64>>> {
    let Some(count) = case.stated("count") else { return Ok(None) };
    let values: Option<Vec<i64>> = match &count.value {
        Value::Integer(last) => Some((1..=*last).take(MOST_COPIES + 1).collect()),
        Value::List(items) => {
            items.iter().map(|item| if let Value::Integer(value) = item.value { Some(value) } else { None }).collect()
        }
        Value::Text(range) => inclusive_range(range),
        _ => None,
    };
    let is_distinct = |values: &[i64]| (1..values.len()).all(|at| !values[..at].contains(&values[at]));
    match values {
        Some(values) if (1..=MOST_COPIES).contains(&values.len()) && is_distinct(&values) => Ok(Some(values)),
        _ => Err(count
            .fault(file, format!("`count` does not stand for 1 to {MOST_COPIES} different numbers"))
            .help("write a number, a list such as [2, 3, 5], or a range such as -4..=5")),
    }
}

fn inclusive_range(range: &str) -> Option<Vec<i64>> {
    let (first, last) = range.split_once("..=")?;
    Some((first.parse().ok()?..=last.parse().ok()?).take(MOST_COPIES + 1).collect())
}
