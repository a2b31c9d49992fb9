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

#[derive(Clone)]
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
        let start = start_of(&file.path, SEARCHED)?;
        encoding::check_source(&file.name, &start)?;
        let code = language.without_comments(&encoding::decode(&start)).into_owned();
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
        let stem = other.module_name();
        let is_kin = self.file != other.file && self.language.name == other.language.name;
        // The search for the name is far quicker than making a pattern, and Pascal's ignores letter case.
        if !is_kin || stem == "Main" || !(self.code.contains(stem) || pattern.starts_with("(?i")) {
            return false;
        }
        Regex::new(&pattern.replace("{name}", &regex_lite::escape(stem)))
            .is_ok_and(|import| import.is_match(&self.code))
    }

    /// What an import calls it. Some files stand for their folder.
    fn module_name(&self) -> &str {
        let folder = code::folder_of(&self.file.name).split_terminator('/').next_back();
        let stands_for_folder = ["mod.rs", "index.js"].contains(&self.file.base_name());
        folder.filter(|_| stands_for_folder).unwrap_or(self.file.stem())
    }

    /// Whether a string names the other file, which may then be imported while the program runs.
    pub fn quotes(&self, other: &Source) -> bool {
        let stem = other.file.stem();
        let mut places = self.code.match_indices(stem).map(|(at, _)| (&self.code[..at], &self.code[at + stem.len()..]));
        places.any(|(before, after)| {
            let after = after.strip_prefix(&other.file.base_name()[stem.len()..]).unwrap_or(after);
            before.ends_with(['"', '\'', '/', '.']) && after.starts_with(['"', '\''])
        })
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
            let signs = r"(?i)\binput\s*\(|stdin|fileinput|open\(0\)|scanf|\bcin\b|getchar|system\.in\b|\.read(line)?\b|readln|fmt\.f?scan|readFileSync|sys\.argv|\bread\s";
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
