//! Reads a package's YAML files.

use crate::model::{Fault, Finding, Result, text};
use crate::problems::document;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny};
use serde_json::Value;
use std::{collections::BTreeMap, fmt, path::Path};

pub struct Yaml<'a> {
    pub path: &'a Path,
    pub text: String,
}

impl<'a> Yaml<'a> {
    /// An absent file is an empty one.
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

    /// `known` has spaces between the keys.
    pub fn unknown_keys(&self, known: &str) -> Vec<Finding> {
        let keys: BTreeMap<String, IgnoredAny> = self.parse().unwrap_or_default();
        unknown_keys(self.path, keys.keys(), known)
    }
}

/// Without strict booleans, an argument such as `n` would turn into `false`.
fn options() -> serde_saphyr::Options {
    serde_saphyr::options! { strict_booleans: true }
}

pub fn unknown_keys<'a>(path: &Path, keys: impl Iterator<Item = &'a String>, known: &str) -> Vec<Finding> {
    let warning = |key: &String| {
        let warning = Finding::warning(format!("the unknown key `{}` has no effect", text::visible(key))).file(path);
        let help = text::nearest(key, known.split_whitespace()).map(|near| format!("did you mean `{near}`?"));
        Finding { help, ..warning }
    };
    keys.filter(|key| known.split_whitespace().all(|known| known != *key)).map(warning).collect()
}

pub fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A list, or a string that is cut at whitespace.
#[derive(Clone, Debug, Default)]
pub struct Words(pub Vec<String>);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

/// Arguments for every validator, or for each by its name.
#[derive(Clone, Debug)]
pub enum Arguments {
    All(Words),
    ByName(BTreeMap<String, Words>),
}

impl Arguments {
    pub fn of(&self, validator: &str) -> Vec<String> {
        let stem = validator.rsplit_once('.').map_or(validator, |(stem, _)| stem);
        let words = match self {
            Self::All(words) => Some(words),
            // The legacy form is a map of `name` and `flags`.
            Self::ByName(map) if map.contains_key("flags") => {
                map.get("flags").filter(|_| map.get("name").is_none_or(|name| name.has(validator) || name.has(stem)))
            }
            Self::ByName(map) => map.get(validator).or(map.get(stem)),
        };
        words.cloned().unwrap_or_default().0
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Arguments::deserialize(deserializer)? {
            Arguments::All(words) => Ok(words),
            Arguments::ByName(_) => Err(de::Error::custom("expected a string or a list, not a map")),
        }
    }
}

impl<'de> Deserialize<'de> for Arguments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ArgumentsVisitor)
    }
}

struct ArgumentsVisitor;

impl<'de> de::Visitor<'de> for ArgumentsVisitor {
    type Value = Arguments;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a list")
    }

    fn visit_str<E>(self, text: &str) -> Result<Arguments, E> {
        Ok(Arguments::All(Words(text.split_whitespace().map(str::to_owned).collect())))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Arguments, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Arguments, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Arguments, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Arguments, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(|words| Arguments::All(Words(words)))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Arguments, A::Error> {
        BTreeMap::deserialize(de::value::MapAccessDeserializer::new(map)).map(Arguments::ByName)
    }
}
