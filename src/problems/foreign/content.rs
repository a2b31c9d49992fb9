//! A look into a file that is named like another system's settings.

use super::yaml;
use crate::files::encoding;
use crate::model::Result;
use crate::programs;
use serde_json::{Map, Value};
use std::path::Path;

/// Only so much of a file is read.
const LONGEST_SAMPLE: u64 = 1 << 20;

/// The start of a file, and its top-level keys.
pub struct Content<'a> {
    pub path: &'a Path,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Empty unless the file is YAML, JSON or TOML.
    pub table: Map<String, Value>,
    /// Whether `table` has the file's values, and not only what looks like its keys.
    pub is_parsed: bool,
}

impl<'a> Content<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        let bytes = programs::start_of(path, LONGEST_SAMPLE)?;
        let text = encoding::decode(&bytes).into_owned();
        let parsed = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("yaml" | "yml") => yaml::parse(&text),
            Some("json") => serde_json::from_str(&text).ok(),
            Some("toml") => toml::from_str(&text).ok(),
            _ => Some(Value::Null),
        };
        let is_parsed = parsed.is_some();
        let table = match parsed {
            Some(Value::Object(table)) => table,
            Some(_) => Map::new(),
            None => apparent_keys(&text),
        };
        Ok(Self { path, bytes, text, table, is_parsed })
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    /// The value of `key` if it is a string, and otherwise nothing.
    pub fn string(&self, key: &str) -> &str {
        self.table.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// Whether the list or map under `key` has a member with one of the keys `inner`.
    pub fn has_member_with(&self, key: &str, inner: &[&str]) -> bool {
        let members: Vec<&Value> = match self.table.get(key) {
            Some(Value::Array(list)) => list.iter().collect(),
            Some(Value::Object(map)) => map.values().collect(),
            Some(_) if !self.is_parsed => return self.has_any(inner),
            _ => return false,
        };
        members.iter().any(|member| inner.iter().any(|key| member.get(key).is_some()))
    }

    pub fn has_folder_beside(&self, name: &str) -> bool {
        self.path.with_file_name(name).is_dir()
    }
}

/// The words before each `:` and `=`. A file that is cut off, or that only its own system parses, still counts.
fn apparent_keys(text: &str) -> Map<String, Value> {
    let mut keys = Map::new();
    for piece in text.split_inclusive([':', '=']) {
        let piece = piece.trim_end_matches([':', '=', ' ', '"', '\'']);
        let word = piece.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        keys.insert(word.to_owned(), Value::Null);
    }
    keys
}
