//! The values of a language's keys that are checked as they are read.

use crate::config::parse::Words;
use regex_lite::Regex;
use serde::Deserialize;
use std::sync::LazyLock;

const PLACEHOLDERS: [&str; 10] =
    ["tool", "sources", "entry", "program", "class", "csc", "kotlin_jars", "memory_mib", "memory_hex", "stack_kib"];

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|[^$])\{([a-z_]+)\}").expect("a valid pattern"));

/// A list of words, or one string that is split as a shell would. No shell ever runs it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Words"))]
#[serde(try_from = "Words")]
pub struct Command(pub Vec<String>);

impl TryFrom<Words> for Command {
    type Error = String;

    fn try_from(Words(words): Words) -> Result<Self, String> {
        let words = match words.as_slice() {
            [line] => shlex::split(line).ok_or("this command has an unclosed quote")?,
            _ => words,
        };
        for found in words.iter().flat_map(|word| PLACEHOLDER.captures_iter(word)) {
            let name = &found[1];
            if !PLACEHOLDERS.contains(&name) {
                return Err(format!(
                    "unknown placeholder `{{{name}}}`, expected `{{{}}}`",
                    PLACEHOLDERS.join("}`, `{")
                ));
            }
        }
        Ok(Self(words))
    }
}

/// What a language's time limits are multiplied by.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "f64"))]
#[serde(try_from = "f64")]
pub struct Factor(pub f64);

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(factor: f64) -> Result<Self, String> {
        if (0.1..=100.0).contains(&factor) {
            Ok(Self(factor))
        } else {
            Err(format!("a factor lies between 0.1 and 100, and {factor} does not"))
        }
    }
}
