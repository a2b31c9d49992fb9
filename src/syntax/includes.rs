//! Reads `#include` lines.

use regex_lite::Regex;
use std::sync::LazyLock;

/// Only so many bytes are searched for the includes that a source starts with.
const SEARCHED: usize = 8192;

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)"#).expect("a valid pattern")
});

/// Blank space and comments, and a line that includes a header. None has a backslash, which could join two lines.
static LEADING_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let (line_comment, block_comment) = (r"//[^\r\n\\]*", r"/\*(?:[^*\\]|\*+[^*/\\])*\*+/");
    let before = format!(r"(?:\s|{line_comment}\r?\n|{block_comment})*");
    Regex::new(&format!(r"^{before}#[ \t]*include[ \t]*<([^>\n]+)>[ \t]*(?:{line_comment})?\r?\n"))
        .expect("a valid pattern")
});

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

/// The names in the `#include <…>` lines that a source starts with, among nothing but comments. Nothing is parsed for this.
pub fn leading_includes(source: &[u8]) -> Vec<String> {
    let start = String::from_utf8_lossy(&source[..source.len().min(SEARCHED)]);
    // As a trigraph this is a backslash.
    let mut rest = start.split("??/").next().unwrap_or_default().trim_start_matches('\u{FEFF}');
    let mut names = Vec::new();
    while let Some(found) = LEADING_INCLUDE.captures(rest) {
        names.push(found[1].to_owned());
        rest = &rest[found[0].len()..];
    }
    names
}
