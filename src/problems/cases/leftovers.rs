//! What to say about the files that were paired, and those that were not.

use super::pairing::{Answer, Pair};
use crate::model::{Finding, NamedFile, text};

const PATTERN_HELP: &str = "for other names, set case_files = { input = \"q*.txt\", answer = \"a*.txt\" }";

/// Statements, settings, pictures and programs, which nobody expects to be tests.
pub fn is_beside_the_point(file: &NamedFile) -> bool {
    const EXTENSIONS: &str = "md rst pdf tex sty htm html css doc docx odt rtf toml yaml yml xml ini cfg png jpg jpeg \
        gif svg c cc cpp h hpp cs go java js kt pas py rb rs sh";
    const STEMS: &str = "readme license licence statement problem description makefile";
    let is_among = |words: &str, word: &str| words.split(' ').any(|one| one.eq_ignore_ascii_case(word));
    is_among(EXTENSIONS, file.extension()) || is_among(STEMS, file.stem()) || file.base_name() == "a.out"
}

/// Nothing for a folder of `x.in` and `x.ans` alone.
pub fn note(pairs: &[Pair], left_over: &[&NamedFile]) -> Option<Finding> {
    let mut kinds: Vec<(usize, &str, &str, usize)> = Vec::new();
    let mut is_tidy = left_over.is_empty();
    for pair in pairs {
        let answer = match &pair.answer {
            Answer::Stored(answer, _) => &answer.name,
            Answer::Absent(name) => name,
        };
        is_tidy &= pair.input.name.strip_suffix(".in").is_some_and(|stem| answer.strip_suffix(".ans") == Some(stem));
        match kinds.iter_mut().find(|kind| kind.0 == pair.family) {
            Some(kind) => kind.3 += 1,
            None => kinds.push((pair.family, &pair.input.name, answer, 1)),
        }
    }
    let kinds = kinds.iter().map(|(_, input, answer, count)| format!("{count} like {input} + {answer}"));
    let mut message = format!("paired {}: {}", text::count(pairs.len(), "case"), text::list(kinds, 6));
    let absent = pairs.iter().filter(|pair| matches!(pair.answer, Answer::Absent(_))).count();
    if absent > 0 {
        message += &format!(" ({absent} with no stored answer)");
    }
    if left_over.is_empty() {
        return (!is_tidy).then(|| Finding::note(message));
    }
    let names = text::list(left_over.iter().map(|file| &file.name), 5);
    Some(Finding::note(format!("{message}; left over: {names}")).help(PATTERN_HELP))
}

/// A numbered file with a word such as `input` in its name is a test that nothing runs.
pub fn ignored_test(file: &NamedFile) -> Option<Finding> {
    const WORDS: [&str; 9] = ["in", "inp", "input", "out", "output", "ans", "answer", "expected", "dat"];
    let name = file.base_name().to_lowercase();
    let has_word = name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word));
    let error = Finding::error("this looks like a test file, but belongs to no case").file(&file.path);
    (has_word && name.contains(|c: char| c.is_ascii_digit())).then(|| error.help(PATTERN_HELP))
}
