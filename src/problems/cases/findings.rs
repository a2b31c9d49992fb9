//! What to say about the files that were paired, and those that were not.

use super::pairing::Pair;
use crate::model::{Finding, NamedFile, text};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const PATTERN_HELP: &str = "for other names, set case_files = { input = \"q*.txt\", answer = \"a*.txt\" }";

/// How the files of a folder were paired.
#[derive(Default)]
pub struct PairingSummary {
    pairs: Vec<PairNames>,
    /// The files that belong to no case.
    pub(super) unused: Vec<NamedFile>,
    /// Second answers to an input.
    pub(super) ignored: Vec<NamedFile>,
}

struct PairNames {
    scheme: usize,
    input: NamedFile,
    answer: String,
    lacks_answer: bool,
}

impl PairingSummary {
    pub(super) fn add(&mut self, pair: &Pair) {
        // A command that stands in for an input is shown by its own name.
        let name = match (pair.input.name.strip_suffix("in"), pair.input.path.extension()) {
            (Some(stem), Some(ending)) if stem.ends_with('.') => format!("{stem}{}", ending.display()),
            _ => pair.input.name.clone(),
        };
        let input = NamedFile { name, path: pair.input.path.clone() };
        let (answer, lacks_answer) = (pair.answer.name().to_owned(), pair.answer.is_absent());
        self.pairs.push(PairNames { scheme: pair.scheme, input, answer, lacks_answer });
    }

    /// Forgets the files that have another use than being an input.
    pub(super) fn remove(&mut self, paths: &HashSet<PathBuf>) {
        self.pairs.retain(|pair| !paths.contains(&pair.input.path));
        self.unused.retain(|file| !paths.contains(&file.path));
    }

    /// Takes the files in `folder` that belong to no case for something other than tests.
    pub fn forget_unused_in(&mut self, folder: &Path) {
        self.unused.retain(|file| !file.path.starts_with(folder));
    }

    /// Says how the files were paired, and which are unused. A folder of `x.in` and `x.ans` alone needs no note.
    pub fn note(&self) -> Option<Finding> {
        let pairs = &self.pairs;
        let unused: Vec<&String> = self.unused.iter().chain(&self.ignored).map(|file| &file.name).collect();
        if unused.is_empty() && pairs.iter().all(has_usual_names) {
            return None;
        }
        let mut message = format!("paired {}", text::count(pairs.len(), "case"));
        if !pairs.is_empty() {
            message += &format!(": {}", text::list(examples(pairs), 6));
        }
        let absent = pairs.iter().filter(|pair| pair.lacks_answer).count();
        if absent > 0 {
            message += &format!(" ({absent} with no stored answer)");
        }
        if unused.is_empty() {
            return Some(Finding::note(message).topic("inputs and answers were paired by their names"));
        }
        Some(Finding::note(format!("{message}; left over: {}", text::list(unused, 5))).help(PATTERN_HELP))
    }

    /// An error for each unused file that looks like a test.
    pub fn ignored_tests(&self) -> Vec<Finding> {
        self.unused.iter().filter_map(ignored_test).collect()
    }
}

fn has_usual_names(pair: &PairNames) -> bool {
    let stem = pair.answer.strip_suffix(".ans");
    [".in", ".args", ".run"].iter().any(|ending| stem.is_some() && pair.input.name.strip_suffix(ending) == stem)
}

/// For each naming scheme that is used, how many pairs follow it, and the first of them.
fn examples(pairs: &[PairNames]) -> Vec<String> {
    let mut counts: Vec<(&PairNames, usize)> = Vec::new();
    for pair in pairs {
        match counts.iter_mut().find(|(first, _)| first.scheme == pair.scheme) {
            Some((_, count)) => *count += 1,
            None => counts.push((pair, 1)),
        }
    }
    counts.iter().map(|(first, count)| format!("{count} like {} + {}", first.input.name, first.answer)).collect()
}

/// An error if an unused file is numbered and has a word such as `input` in its name: it is a test that nothing runs.
fn ignored_test(file: &NamedFile) -> Option<Finding> {
    const WORDS: [&str; 9] = ["in", "inp", "input", "out", "output", "ans", "answer", "expected", "dat"];
    let name = file.base_name().to_lowercase();
    let has_word = name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word));
    if !has_word || !name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some(Finding::error("this looks like a test file, but belongs to no case").file(&file.path).help(PATTERN_HELP))
}
