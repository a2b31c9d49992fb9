//! Reads `#include` lines.

use regex_lite::Regex;
use std::sync::LazyLock;

/// Only so many bytes are searched for a source's first `#include`.
const SEARCHED: usize = 4096;

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)"#).expect("a valid pattern")
});

/// Blank space and comments, but no backslash, which could join two lines.
static PREAMBLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:\s|//[^\n\\]*\n|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*").expect("a valid pattern"));

/// The files that a source includes.
#[derive(Default)]
pub struct Includes {
    /// The names in `#include "…"`.
    pub quoted: Vec<String>,
    /// The names in `#include <…>`.
    pub angled: Vec<String>,
}

impl Includes {
    /// Adds those in some lines of code that have no comments before them.
    pub(super) fn add_from(&mut self, code: &str) {
        for found in INCLUDE.captures_iter(code) {
            match (found.get(1), found.get(2)) {
                (Some(name), _) => self.quoted.push(name.as_str().to_owned()),
                (_, Some(name)) => self.angled.push(name.as_str().to_owned()),
                _ => {}
            }
        }
    }
}

/// The name in the `#include <…>` that a source starts with, after nothing but comments. Nothing is parsed for this.
pub fn first_include(source: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&source[..source.len().min(SEARCHED)]);
    let first_line = start[PREAMBLE.find(&start)?.end()..].lines().next()?;
    Some(INCLUDE.captures(first_line)?.get(2)?.as_str().to_owned())
}
