//! Times and sizes as people write them.

use serde::{Deserialize, Deserializer, de};
use std::{fmt, str::FromStr, time::Duration};

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// `2s`, `500ms` or `1min`. A bare number is seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time(pub Duration);

/// `256MiB`, `64k` or `1GB`. A bare number is MiB, and MB means MiB, as it does in problem statements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub u64);

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = quantity(text, |unit| match unit {
            "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
            "ms" => Some(0.001),
            "m" | "min" | "minute" | "minutes" => Some(60.0),
            _ => None,
        });
        match seconds {
            Some(seconds @ 0.001..=86_400.0) => Ok(Self(Duration::from_micros((seconds * 1e6).round() as u64))),
            _ => Err(format!("{text:?} is not a time between 1 ms and a day; write it like \"2s\" or \"500ms\"")),
        }
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bytes = quantity(text, |unit| match unit {
            "b" => Some(1.0),
            "k" | "kb" | "kib" => Some(KIB as f64),
            "" | "m" | "mb" | "mib" => Some(MIB as f64),
            "g" | "gb" | "gib" => Some(GIB as f64),
            _ => None,
        });
        match bytes {
            Some(bytes) if (1.0..=(1024 * GIB) as f64).contains(&bytes) => Ok(Self(bytes as u64)),
            _ => Err(format!("{text:?} is not a size between 1 B and 1024 GiB; write it like \"256MiB\"")),
        }
    }
}

fn quantity(text: &str, scale: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    Some(number.trim().parse::<f64>().ok()? * scale(&unit.to_lowercase())?)
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.as_secs_f64() {
            seconds @ ..0.01 => f.pad(&with_unit(seconds * 1e3, 1, "ms")),
            seconds @ ..1.0 => f.pad(&with_unit(seconds * 1e3, 0, "ms")),
            seconds => f.pad(&with_unit(seconds, 2, "s")),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let units = [(GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")];
        let (scale, unit) = units.into_iter().find(|&(scale, _)| self.0 >= scale).unwrap_or((1, "B"));
        f.pad(&with_unit(self.0 as f64 / scale as f64, 1, unit))
    }
}

fn with_unit(value: f64, decimals: i32, unit: &str) -> String {
    let scale = 10f64.powi(decimals);
    format!("{} {unit}", (value * scale).round() / scale)
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, "a time such as \"2s\"")?.parse().map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, "a size such as \"256MiB\"")?.parse().map_err(de::Error::custom)
    }
}

/// Reads a value that may be written with or without quotes.
pub fn number_or_text<'de, D: Deserializer<'de>>(deserializer: D, expected: &'static str) -> Result<String, D::Error> {
    struct Spelling(&'static str);

    impl de::Visitor<'_> for Spelling {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str(self.0)
        }
        fn visit_i64<E>(self, value: i64) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_u64<E>(self, value: u64) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_f64<E>(self, value: f64) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_str<E>(self, value: &str) -> Result<String, E> {
            Ok(value.to_owned())
        }
    }

    deserializer.deserialize_any(Spelling(expected))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_agree() {
        for text in ["1.5", "1.5s", " 1500 ms ", "1.5 Seconds"] {
            assert_eq!(text.parse(), Ok(Time(Duration::from_millis(1500))));
        }
        for text in ["512", "512MiB", "512 mb", "0.5G"] {
            assert_eq!(text.parse(), Ok(Size(512 * MIB)));
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0", "-1", "nan", "inf", "2 parsecs", "1e400", "99999999999999999999", "s"] {
            assert!(text.parse::<Time>().is_err() && text.parse::<Size>().is_err(), "{text}");
        }
    }

    #[test]
    fn what_is_shown_parses_to_nearly_the_same_value() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..1000 {
            let size = Size(1 + (random.u64(..GIB * 64) >> random.u32(..36)));
            let shown: Size = size.to_string().parse().unwrap();
            assert!(shown.0.abs_diff(size.0) <= size.0 / 19, "{size:?} became {shown:?}");
        }
    }
}
