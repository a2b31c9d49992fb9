//! The keys that say how programs are built: `flags` and `build`.

use crate::config::parse::WordOrTable;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Compiler flags by language. One string for all languages has the empty name.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "WordOrTable<FlagWords, BTreeMap<String, FlagWords>>"))]
#[serde(from = "WordOrTable<FlagWords, BTreeMap<String, FlagWords>>")]
pub struct FlagsSetting(pub BTreeMap<String, Vec<String>>);

/// A string of flags, split as a shell would.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
struct FlagWords(Vec<String>);

impl TryFrom<String> for FlagWords {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        reject_nul(&line)?;
        shlex::split(&line).map(Self).ok_or("these flags have an unclosed quote")
    }
}

impl From<WordOrTable<FlagWords, BTreeMap<String, FlagWords>>> for FlagsSetting {
    fn from(value: WordOrTable<FlagWords, BTreeMap<String, FlagWords>>) -> Self {
        let table = match value {
            WordOrTable::Word(words) => BTreeMap::from([(String::new(), words)]),
            WordOrTable::Table(table) => table,
        };
        let stated = table.into_iter().filter(|(_, words)| !words.0.is_empty());
        Self(stated.map(|(language, words)| (language, words.0)).collect())
    }
}

/// A line for the shell. An empty one takes back that of a lower layer.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct BuildSetting(pub String);

impl TryFrom<String> for BuildSetting {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        reject_nul(&line)?;
        Ok(Self(line.trim().to_owned()))
    }
}

fn reject_nul(line: &str) -> Result<(), &'static str> {
    if line.contains('\0') { Err("a command cannot hold a NUL character") } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use crate::config::Settings;

    #[test]
    fn quoted_flags_come_back_as_the_words_they_were() {
        let mut random = fastrand::Rng::with_seed(13);
        let pieces = ["-D", "A", "=", " ", "\"", "'", "\\", "$", "#", "é", "*"];
        for _ in 0..300 {
            let mut words = Vec::new();
            for _ in 0..random.usize(1..4) {
                words.push((0..random.usize(1..5)).filter_map(|_| random.choice(pieces)).collect::<String>());
            }
            let line = toml::Value::from(shlex::try_join(words.iter().map(String::as_str)).unwrap());
            let settings: Settings = toml::from_str(&format!("flags = {line}")).unwrap();
            assert_eq!(settings.flags.unwrap().0[""], words);
        }
    }
}
