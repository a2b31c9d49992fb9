//! Lists of words, which a package may write as one string.

use serde::de::{self, Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::fmt;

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
    /// The arguments for the validator of this name.
    pub fn of(&self, validator: &str) -> Vec<String> {
        let stem = validator.rsplit_once('.').map_or(validator, |(stem, _)| stem);
        let words = match self {
            Self::All(words) => Some(words),
            // The legacy form is a map of `name` and `flags`.
            Self::ByName(map) if map.contains_key("flags") => match map.get("name") {
                Some(name) if !name.has(validator) && !name.has(stem) => None,
                _ => map.get("flags"),
            },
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
