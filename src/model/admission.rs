//! What a problem adds to submitted programs, and which ones it refuses.

use super::{CallSetup, NamedFile, text, units::Size};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Admission {
    /// The files that are added, by language. The empty name serves those that have none of their own.
    pub includes: BTreeMap<String, Include>,
    /// The languages that are taken. `None` allows all.
    pub languages: Option<Vec<String>>,
    /// The most bytes of source, without the included files.
    pub code_limit: Option<u64>,
    /// Set if programs are not started, but have their functions called.
    pub calls: Option<CallSetup>,
}

#[derive(Clone, Debug, Default)]
pub struct Include {
    pub files: Vec<NamedFile>,
    /// The included file where the program starts, if it is one of these.
    pub entry: Option<String>,
}

impl Admission {
    /// Why a program with `size` bytes of its author's is not taken.
    pub fn refusal(&self, language: &str, size: u64) -> Option<String> {
        if let Some(allowed) = self.languages.as_ref().filter(|allowed| allowed.iter().all(|name| name != language)) {
            return Some(format!("this problem takes only {}, not {language}", text::list(allowed, 10)));
        }
        let limit = self.code_limit.filter(|&limit| size > limit)?;
        Some(format!("the source has {}, and this problem allows {}", Size(size), Size(limit)))
    }

    pub fn include_for(&self, language: &str) -> Option<&Include> {
        self.includes.get(language).or_else(|| self.includes.get(""))
    }
}
