//! What to say about the files that were paired, and those that were not.

use super::pairing::Pair;
use crate::model::{Finding, NamedFile, text};

const PATTERN_HELP: &str = "for other names, set case_files = { input = \"q*.txt\", answer = \"a*.txt\" }";

/// Says how the files were paired, and which are `unused`. A folder of `x.in` and `x.ans` alone needs no note.
pub fn pairing_note(pairs: &[Pair], unused: &[&NamedFile]) -> Option<Finding> {
    if unused.is_empty() && pairs.iter().all(has_usual_names) {
        return None;
    }
    let mut message = format!("paired {}: {}", text::count(pairs.len(), "case"), text::list(examples(pairs), 6));
    let absent = pairs.iter().filter(|pair| pair.answer.is_absent()).count();
    if absent > 0 {
        message += &format!(" ({absent} with no stored answer)");
    }
    if unused.is_empty() {
        return Some(Finding::note(message));
    }
    let names = text::list(unused.iter().map(|file| &file.name), 5);
    Some(Finding::note(format!("{message}; left over: {names}")).help(PATTERN_HELP))
}

fn has_usual_names(pair: &Pair) -> bool {
    pair.input.name.strip_suffix(".in").is_some_and(|stem| pair.answer.name().strip_suffix(".ans") == Some(stem))
}

/// For each naming scheme that is used, how many pairs follow it, and the first of them.
fn examples(pairs: &[Pair]) -> Vec<String> {
    let mut counts: Vec<(&Pair, usize)> = Vec::new();
    for pair in pairs {
        match counts.iter_mut().find(|(first, _)| first.scheme == pair.scheme) {
            Some((_, count)) => *count += 1,
            None => counts.push((pair, 1)),
        }
    }
    counts.iter().map(|(first, count)| format!("{count} like {} + {}", first.input.name, first.answer.name())).collect()
}

/// An error if an unused file is numbered and has a word such as `input` in its name: it is a test that nothing runs.
pub fn ignored_test(file: &NamedFile) -> Option<Finding> {
    const WORDS: [&str; 9] = ["in", "inp", "input", "out", "output", "ans", "answer", "expected", "dat"];
    let name = file.base_name().to_lowercase();
    let has_word = name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word));
    if !has_word || !name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some(Finding::error("this looks like a test file, but belongs to no case").file(&file.path).help(PATTERN_HELP))
}
