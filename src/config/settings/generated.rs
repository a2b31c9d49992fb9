//! `[[generate]]`: a case whose input a generator makes.

use serde::Deserialize;

/// The case to make, and what the generator is called with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GenerateSetting {
    pub case: CaseName,
    pub seed: u64,
    pub size: usize,
}

/// A relative path without `.in` and without hidden parts.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct CaseName(pub String);

impl TryFrom<String> for CaseName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let name = name.strip_suffix(".in").unwrap_or(&name);
        if name.split('/').any(|part| part.is_empty() || part.starts_with('.') || part.contains(char::is_control)) {
            return Err(format!("{name:?} is not the name of a case, such as \"secret/05\""));
        }
        Ok(Self(name.to_owned()))
    }
}
