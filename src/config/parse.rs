//! TOML in, and errors that show the line and the nearest valid word out.

use crate::files::encoding;
use crate::model::{Fault, Result, text};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, IntoDeserializer};
use std::{fmt, marker::PhantomData, path::Path};

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let source = encoding::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    toml::from_str(&source).map_err(|error| explain(path, &source, &error))
}

fn explain(path: &Path, source: &str, error: &toml::de::Error) -> Fault {
    let message = error.message().replace("unknown field", "unknown key").replace("unknown variant", "unknown value");
    let (complaint, choices) = message.split_once(", expected").filter(|_| message.starts_with("unknown")).unzip();
    let complaint = text::printable(complaint.unwrap_or(&message).trim().as_bytes());
    let Some(before) = error.span().and_then(|span| source.get(..span.start)) else {
        return Fault::at(path, complaint);
    };
    let number = before.matches('\n').count() + 1;
    let line = source.split('\n').nth(number - 1).unwrap_or_default();
    let shown = text::excerpt(line.as_bytes(), 120);
    let fault = Fault::at(path, format!("line {number}: {complaint}\n  {number} | {shown}"));
    let quoted = |text| str::split(text, '`').skip(1).step_by(2);
    if let Some(space) = line.chars().find(|&c| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200B}')
        && choices.is_none()
    {
        return fault.help(format!("replace the no-break or special space (U+{:04X}) with a plain one", space as u32));
    }
    if let Some(key) = quoted(&message).next().filter(|key| is_problem_key(key))
        && choices.is_some_and(|choices| quoted(choices).any(|choice| choice == "defaults"))
    {
        return fault.help(format!("move `{key}` under `[defaults]`, or under a `[problem.NAME]`"));
    }
    match quoted(&message).next().zip(choices).and_then(|(word, choices)| text::nearest(word, quoted(choices))) {
        Some(nearest) => fault.help(format!("did you mean `{nearest}`?")),
        None if line.contains(['“', '”', '„', '‘', '’']) => {
            fault.help("write plain quotes (\"), not typographic ones")
        }
        None if line.contains('\\') => fault.help("write paths with `/`"),
        None => fault.help("correct this line; text, times and sizes go in quotes, as in time_limit = \"2s\""),
    }
}

fn is_problem_key(key: &str) -> bool {
    super::Settings::KEYS.contains(&key)
}

/// A list, or its only item.
pub fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a string or a list")
        }
        fn visit_str<E: de::Error>(self, item: &str) -> Result<Vec<T>, E> {
            T::deserialize(item.into_deserializer()).map(|item| vec![item])
        }
        fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(items))
        }
    }

    deserializer.deserialize_any(Items(PhantomData))
}

/// [`one_or_many`] as a type, for optional keys.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Words(#[serde(deserialize_with = "one_or_many")] pub Vec<String>);

/// A value that is either a word or a table. Unlike an untagged enum, it keeps the errors of both.
pub enum WordOrTable<W, T> {
    Word(W),
    Table(T),
}

impl<'de, W: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for WordOrTable<W, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<W, T>(PhantomData<(W, T)>);

        impl<'de, W: Deserialize<'de>, T: Deserialize<'de>> de::Visitor<'de> for Either<W, T> {
            type Value = WordOrTable<W, T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string or a table")
            }
            fn visit_str<E: de::Error>(self, word: &str) -> Result<Self::Value, E> {
                W::deserialize(word.into_deserializer()).map(WordOrTable::Word)
            }
            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                T::deserialize(de::value::MapAccessDeserializer::new(table)).map(WordOrTable::Table)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// Declares a table of optional keys, with `overlay` to lay another over it.
macro_rules! layered {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident { $($(#[$key_doc:meta])* $key:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $visibility struct $name { $($(#[$key_doc])* pub $key: Option<$kind>,)* }

        impl $name {
            #[allow(dead_code, reason = "only some tables are asked for their keys")]
            pub(super) const KEYS: &[&str] = &[$(stringify!($key)),*];

            fn overlay(self, upper: Self) -> Self {
                Self { $($key: upper.$key.or(self.$key),)* }
            }
        }
    };
}
pub(super) use layered;
