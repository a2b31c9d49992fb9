//! The regular expressions of a language's settings.

use regex_lite::Regex;
use serde::Deserialize;
use std::hash::{Hash, Hasher};

/// A regular expression that is known to be valid.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Pattern(pub(super) Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Regex::new(&pattern.replace("{name}", "name")).map(Self).map_err(|error| error.to_string())
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_str().hash(state);
    }
}

/// A regular expression that finds an import of the file whose stem is `{name}`.
#[derive(Clone, Debug, Hash, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct ImportPattern(String);

impl TryFrom<String> for ImportPattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Pattern::try_from(pattern.clone())?;
        Ok(Self(pattern))
    }
}

impl ImportPattern {
    pub(super) fn finds(&self, name: &str, code: &str) -> bool {
        // The search for the name is far quicker than making a pattern.
        if !code.contains(name) && !self.0.starts_with("(?i") {
            return false;
        }
        Regex::new(&self.0.replace("{name}", &regex_lite::escape(name))).is_ok_and(|import| import.is_match(code))
    }
}
