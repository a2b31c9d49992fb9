//! The forms that a setting may be written in, for serde.

use serde::de::{self, Deserialize, Deserializer, IntoDeserializer};
use std::{fmt, marker::PhantomData};

/// Reads a list, or its only item.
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
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged, inline))]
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
        #[cfg_attr(test, derive(schemars::JsonSchema))]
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
