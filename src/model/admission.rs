//! What a problem adds to submitted programs, and which ones it refuses.

use super::{NamedFile, Program, text, units::Size};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Admission {
    /// By language; the empty name serves those that have none of their own.
    pub includes: BTreeMap<String, Include>,
    /// `None` allows all.
    pub languages: Option<Vec<String>>,
    /// Bytes of source, without the included files.
    pub code_limit: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub struct Include {
    pub files: Vec<NamedFile>,
    /// The included file where the program starts, if it is one of these.
    pub entry: Option<String>,
}

impl Admission {
    /// The program with the problem's files, which win where names clash.
    pub fn complete(&self, program: &Program) -> Program {
        let mut program = program.clone();
        if let Some(include) = self.include_for(&program.language) {
            program.files.retain(|own| include.files.iter().all(|file| file.name != own.name));
            program.files.extend(include.files.iter().cloned());
            program.entry = include.entry.clone().unwrap_or(program.entry);
        }
        program
    }

    /// `sizes` are those of a completed program's files, by name.
    pub fn refusal<'a>(&self, language: &str, sizes: impl Iterator<Item = (&'a str, u64)>) -> Option<String> {
        if let Some(allowed) = self.languages.as_ref().filter(|allowed| allowed.iter().all(|name| name != language)) {
            return Some(format!("this problem takes only {}, not {language}", text::list(allowed, 10)));
        }
        let is_included = |name: &str| {
            self.include_for(language).is_some_and(|include| include.files.iter().any(|file| file.name == name))
        };
        let size: u64 = sizes.filter(|(name, _)| !is_included(name)).map(|(_, size)| size).sum();
        let limit = self.code_limit.filter(|&limit| size > limit)?;
        Some(format!("the source has {}, and this problem allows {}", Size(size), Size(limit)))
    }

    fn include_for(&self, language: &str) -> Option<&Include> {
        self.includes.get(language).or_else(|| self.includes.get(""))
    }
}
