//! Reads the YAML files of packages and contests.

use super::document;
use crate::model::{Fault, Finding, Result, spelling, text};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny};
use serde_json::Value;
use std::{collections::BTreeMap, path::Path};

/// The text of a YAML file, which can be parsed in several ways.
pub struct Yaml<'a> {
    pub path: &'a Path,
    pub text: String,
}

impl<'a> Yaml<'a> {
    /// Reads `path`. An absent file is an empty one.
    pub fn read(path: &'a Path) -> Result<Self> {
        let text = if document::is_present(path) { document::read(path)? } else { String::new() };
        Ok(Self { path, text })
    }

    pub fn parse<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let parsed = serde_saphyr::from_str_with_options::<Option<T>>(&self.text, options());
        parsed.map(Option::unwrap_or_default).map_err(|error| self.fault(&error))
    }

    /// As [`Self::parse`], for a reader that has state.
    pub fn parse_with<T>(&self, seed: impl for<'de> DeserializeSeed<'de, Value = T>) -> Result<T> {
        serde_saphyr::with_deserializer_from_str_with_options(&self.text, options(), |yaml| seed.deserialize(yaml))
            .map_err(|error| self.fault(&error))
    }

    fn fault(&self, error: &serde_saphyr::Error) -> Fault {
        let line = error.location().map_or(String::new(), |place| format!("line {}: ", place.line()));
        let reason = error.without_snippet().to_string();
        let reason = reason.split(" at line ").next().unwrap_or_default();
        Fault::at(self.path, format!("{line}{}", text::printable(reason.as_bytes()))).help("correct the YAML there")
    }

    /// A warning for each top-level key that is not in `known`, which has spaces between the keys.
    pub fn unknown_keys(&self, known: &str) -> Vec<Finding> {
        let keys: BTreeMap<String, IgnoredAny> = self.parse().unwrap_or_default();
        unknown_keys(self.path, keys.keys(), known)
    }
}

/// Without strict booleans, an argument such as `n` would turn into `false`.
fn options() -> serde_saphyr::Options {
    serde_saphyr::options! { strict_booleans: true }
}

/// A warning for each of `keys` that is not in `known`, which has spaces between the keys.
pub fn unknown_keys<'a>(path: &Path, keys: impl Iterator<Item = &'a String>, known: &str) -> Vec<Finding> {
    let mut warnings = Vec::new();
    for key in keys {
        if known.split_whitespace().any(|known| known == key) {
            continue;
        }
        let warning = Finding::warning(format!("the unknown key `{}` has no effect", text::visible(key))).file(path);
        warnings.push(warning.help(spelling::suggestion(key, known.split_whitespace(), "keys here")));
    }
    warnings
}

/// A value as text, without quotes around a string.
pub fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
