//! Precompiles the one header that most contest programs start with, when enough of them are waiting.

use super::{Sources, Toolchain};
use crate::config::Language;
use regex_lite::Regex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use tempfile::TempDir;

/// Precompiling costs about three compiles, and saves three quarters of each later one.
const FEWEST_USERS: usize = 5;

#[derive(Default)]
pub struct CommonHeader {
    pub users: AtomicUsize,
    is_claimed: AtomicBool,
    folder: OnceLock<Option<TempDir>>,
}

impl CommonHeader {
    /// Nobody waits for a header that is still being made: compiling without it is quicker.
    pub fn get(&self, is_cached: bool, make: impl FnOnce() -> Option<TempDir>) -> Option<&TempDir> {
        if is_cached || (self.users.load(Relaxed) >= FEWEST_USERS && !self.is_claimed.swap(true, Relaxed)) {
            return self.folder.get_or_init(make).as_ref();
        }
        self.folder.get()?.as_ref()
    }
}

/// Only where nothing but comments comes before the `#include` can nothing have changed what the header means.
pub fn starts_with_it(sources: &Sources, language: &Language) -> bool {
    static FIRST_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\s|//[^\n\\]*\n|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*#[ \t]*include[ \t]*<([^>\n]+)>")
            .expect("a valid pattern")
    });
    let (Some(header), [only]) = (&language.precompile, &sources.files[..]) else { return false };
    let start = String::from_utf8_lossy(&only.content[..only.content.len().min(4096)]);
    FIRST_INCLUDE.captures(&start).is_some_and(|found| found[1] == **header)
}

/// The compile command, turned to make `header.gch` from `header.h` with the same options.
pub fn command(toolchain: &Toolchain) -> Vec<String> {
    let mut words = toolchain.language.compile.iter();
    let mut command = Vec::new();
    while let Some(word) = words.next() {
        if word == "-o" {
            words.next();
        } else if !["{sources}", "{entry}"].contains(&word.as_str())
            && !word.starts_with("-l")
            && !word.starts_with("-Wl,")
        {
            command.push(word.clone());
        }
    }
    command.extend(["-x", "c++-header", "header.h", "-o", "header.gch"].map(String::from));
    command
}
