//! One source file, and what its text shows.

use super::start_of;
use crate::config::Language;
use crate::files::encoding;
use crate::model::{NamedFile, Result, code, text};
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// Only so much of a source is searched for `main` and imports.
const SEARCHED: u64 = 1 << 20;

pub struct Source<'a> {
    pub file: &'a NamedFile,
    pub language: &'a Language,
    /// Its start, without comments. Empty for a file that came alone.
    pub code: String,
    /// Where a language has no `main`, any file can be the start.
    pub can_start: bool,
    /// The stems, in lower case, of the files that it includes.
    included: HashSet<String>,
}

impl<'a> Source<'a> {
    pub fn read(file: &'a NamedFile, language: &'a Language) -> Result<Self> {
        let code = language.without_comments(&encoding::decode(&start_of(&file.path, SEARCHED)?)).into_owned();
        let can_start = language.main.as_ref().is_none_or(|main| main.is_match(&code));
        let mut included = HashSet::new();
        for name in code::quoted_includes(&code) {
            let base_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
            included.extend(base_name.rsplit_once('.').map(|(stem, _)| stem.to_lowercase()));
        }
        Ok(Self { file, language, code, can_start, included })
    }

    pub fn alone(file: &'a NamedFile, language: &'a Language) -> Self {
        Self { file, language, code: String::new(), can_start: true, included: HashSet::new() }
    }

    pub fn imports(&self, other: &Source) -> bool {
        let Some(pattern) = &self.language.imports else { return false };
        let stem = other.file.stem();
        let is_kin = self.file != other.file && self.language.name == other.language.name;
        // The search for the name is far quicker than making a pattern, and Pascal's ignores letter case.
        if !is_kin || stem == "Main" || !(self.code.contains(stem) || pattern.starts_with("(?i")) {
            return false;
        }
        Regex::new(&pattern.replace("{name}", &regex_lite::escape(stem)))
            .is_ok_and(|import| import.is_match(&self.code))
    }

    /// Whether it includes the other file, or a header of the same name.
    pub fn includes(&self, other: &Source) -> bool {
        !self.included.is_empty()
            && self.file != other.file
            && self.included.contains(&other.file.stem().to_lowercase())
    }

    pub fn uses(&self, other: &Source) -> bool {
        self.imports(other) || self.includes(other)
    }

    pub fn reads_input(&self) -> bool {
        static READING: LazyLock<Regex> = LazyLock::new(|| {
            let signs = r"(?i)\binput\s*\(|stdin|scanf|\bcin\b|getchar|system\.in\b|\.read(line)?\b|readln|fmt\.f?scan|readFileSync|sys\.argv|\bread\s";
            Regex::new(signs).expect("a valid pattern")
        });
        READING.is_match(&self.code)
    }

    /// Whether it is named after the problem, or `main`.
    pub fn is_named_as_program(&self, names: &[&str]) -> bool {
        bears(self.file, names) || bears(self.file, &["main"])
    }
}

pub fn bears(file: &NamedFile, names: &[&str]) -> bool {
    names.iter().any(|name| text::simplified(name) == text::simplified(file.stem()))
}
