//! The text that stands for each constant of problem.yaml.
//!
//! YAML's numbers have any size and precision, and ours do not. So the file is read twice: for what each constant
//! is, and for how it is written.

use crate::model::Result;
use crate::problems::yaml::Yaml;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use std::collections::HashMap;
use std::fmt;

/// The text of each constant, by `name` and by `name.variant`.
pub fn of_constants(metadata: &Yaml) -> Result<HashMap<String, String>> {
    let shapes = metadata.parse::<Shapes>()?.constants.unwrap_or_default();
    if shapes.is_empty() {
        return Ok(HashMap::new());
    }
    let mut values = HashMap::new();
    metadata.parse_with(Spellings { prefix: None, shapes: &shapes, values: &mut values })?;
    Ok(values)
}

#[derive(Default, Deserialize)]
struct Shapes {
    constants: Option<HashMap<String, Shape>>,
}

/// What kind of value a constant has.
enum Shape {
    /// A scalar that has lost nothing in being read.
    Exact(String),
    /// A number that may have lost digits.
    Inexact(f64),
    Variants(HashMap<String, Shape>),
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a string or a map of them")
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Exact(text.to_owned()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Shape, E> {
        Ok(Shape::Exact(value.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape, E> {
        Ok(Shape::Exact(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape, E> {
        Ok(Shape::Exact(number.to_string()))
    }

    fn visit_i128<E>(self, number: i128) -> Result<Shape, E> {
        Ok(Shape::Exact(number.to_string()))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Shape, E> {
        Ok(Shape::Exact(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Shape, E> {
        Ok(Shape::Inexact(number))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Shape, A::Error> {
        HashMap::deserialize(de::value::MapAccessDeserializer::new(map)).map(Shape::Variants)
    }
}

/// Reads one map into `values`: the whole file, the constants, or the variants of one.
struct Spellings<'a> {
    /// `None` for the file, empty for the constants, and `name.` for variants.
    prefix: Option<String>,
    shapes: &'a HashMap<String, Shape>,
    values: &'a mut HashMap<String, String>,
}

impl<'de> DeserializeSeed<'de> for Spellings<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Spellings<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { prefix, shapes, values } = self;
        while let Some(key) = map.next_key::<String>()? {
            let Some(prefix) = &prefix else {
                if key == "constants" {
                    map.next_value_seed(Spellings { prefix: Some(String::new()), shapes, values })?;
                } else {
                    map.next_value::<IgnoredAny>()?;
                }
                continue;
            };
            let text = match shapes.get(&key) {
                Some(Shape::Variants(shapes)) => {
                    map.next_value_seed(Spellings { prefix: Some(format!("{prefix}{key}.")), shapes, values })?;
                    continue;
                }
                Some(Shape::Exact(text)) => {
                    map.next_value::<IgnoredAny>()?;
                    text.clone()
                }
                Some(Shape::Inexact(number)) => number_text(*number, &map.next_value::<String>()?),
                None => return Err(de::Error::custom(format!("cannot read the constant {key:?}"))),
            };
            // A constant is also its own variant `value`.
            match prefix.strip_suffix('.') {
                None => {
                    values.insert(format!("{key}.value"), text.clone());
                }
                Some(name) if key == "value" => {
                    values.insert(name.to_owned(), text.clone());
                }
                Some(_) => {}
            }
            values.insert(format!("{prefix}{key}"), text);
        }
        Ok(())
    }
}

/// Spells a number. A long one keeps all its digits. Any other gets the usual spelling, such as `1000.0` for `1e3`.
fn number_text(number: f64, written: &str) -> String {
    let digits = written.chars().filter(char::is_ascii_digit).count();
    if digits > f64::DIGITS as usize || !number.is_finite() {
        return written.replace('_', "");
    }
    serde_json::Value::from(number).to_string()
}
