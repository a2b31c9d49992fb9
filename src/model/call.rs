//! Problems whose inputs call a program's functions, and whose answers are values.

use super::{NamedFile, Tolerance};
use regex_lite::Regex;
use std::sync::LazyLock;

/// What every build of such a problem gets beside the driver.
#[derive(Clone, Debug, Default)]
pub struct CallSetup {
    /// The teacher's files that run first, in the namespace of each program of their language.
    pub preludes: Vec<NamedFile>,
}

/// How a value may differ from the answer.
#[derive(Clone, Copy, Debug, Hash)]
pub struct ValueRule {
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
}

/// The languages that have a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallLanguage {
    Python,
    JavaScript,
}

impl CallLanguage {
    /// It goes by extensions, so that it also serves a language that config.toml adds.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "py" | "py3" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    pub fn of_extensions(extensions: &[String]) -> Option<Self> {
        extensions.iter().find_map(|extension| Self::of_extension(extension))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
        }
    }
}

/// Whether an input is one call, such as `search(42, [1, 5])`.
pub fn looks_like_call(input: &str) -> bool {
    static CALL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)^[A-Za-z_][\w.]*\(.*\);?$").expect("a valid pattern"));
    CALL.is_match(input.trim())
}

/// The functions and classes that an input calls. Methods are not among them.
pub fn called_names(input: &str) -> impl Iterator<Item = &str> {
    static STRING_OR_CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.\s*\w+|([A-Za-z_$][\w$]*)\("#).expect("a valid pattern")
    });
    STRING_OR_CALL.captures_iter(input).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// The names that a source in either language seems to give to functions and classes, at any depth.
pub fn defined_names(source: &str) -> Vec<String> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let declared = r"\b(?:def|class|function)[\s*]+([A-Za-z_$][\w$]*)";
        let assigned =
            r"([A-Za-z_$][\w$]*)\s*[=:]\s*(?:async\s*)?(?:lambda\b|function\b|class\b|(?:\([^()]*\)|\w+)\s*=>)";
        Regex::new(&format!("{declared}|{assigned}")).expect("a valid pattern")
    });
    let names = DEFINITION.captures_iter(source).filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| name.as_str().to_owned()).collect()
}
