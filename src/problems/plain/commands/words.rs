//! The words of a command that may be paths. Too many do no harm, since most lead to no file.

use regex_lite::Regex;
use std::sync::LazyLock;

const OPERATORS: &str = ";&|<>()`";
const WILDCARDS: &str = "*?[{";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub kind: WordKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Path,
    /// A pattern that the shell expands.
    Glob,
    /// A pattern for what a word with a variable, or a glob in quotes, may come to name.
    Guess,
}

/// The words of arguments, which no shell expands.
pub fn of_arguments(arguments: &[String]) -> Vec<Word> {
    let mut words = Vec::new();
    for argument in arguments {
        let texts = [argument.as_str()].into_iter().chain(parts_of(argument));
        words.extend(texts.map(|text| Word { text: text.to_owned(), kind: WordKind::Path }));
    }
    words.dedup();
    words
}

/// The words of a script, and their parts, such as those of `--file=a.txt` and of `sh -c 'cat a.txt'`.
pub fn of_script(script: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for word in split(script) {
        let parts: Vec<Word> = parts_of(&word.text).map(part_as_word).collect();
        words.push(with_variables_as_wildcards(word));
        words.extend(parts.into_iter().map(with_variables_as_wildcards));
    }
    words.dedup_by(|later, earlier| later.text == earlier.text);
    words
}

fn parts_of(word: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || OPERATORS.contains(c) || "=,:@'\"".contains(c);
    word.split(is_separator).filter(|part| !part.is_empty())
}

fn part_as_word(part: &str) -> Word {
    let kind = if part.contains(['*', '?']) { WordKind::Guess } else { WordKind::Path };
    Word { text: part.to_owned(), kind }
}

fn with_variables_as_wildcards(word: Word) -> Word {
    static WORKING_FOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\$(PWD|HOME)|\$\{(PWD|HOME)\}|~)/").expect("a valid pattern"));
    static VARIABLE_OR_RANGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\$\w+|\$\{[^}]*\}|\{\w+\.\.\w+\})+").expect("a valid pattern"));
    let text = WORKING_FOLDER.replace(&word.text, "");
    if VARIABLE_OR_RANGE.is_match(&text) {
        return Word { text: VARIABLE_OR_RANGE.replace_all(&text, "*").into_owned(), kind: WordKind::Guess };
    }
    Word { text: text.into_owned(), kind: word.kind }
}

/// Splits at blanks and operators, and removes quotes and comments. Unlike `shlex`, it never fails, and it tells
/// whether a wildcard was quoted.
fn split(script: &str) -> Vec<Word> {
    const BLANK: Word = Word { text: String::new(), kind: WordKind::Path };
    let mut words = Vec::new();
    let mut word = BLANK;
    let mut quote = None;
    let mut letters = script.chars();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (None | Some('"'), '\\') => word.text.extend(letters.next().filter(|&next| next != '\n')),
            (Some(_), _) => word.text.push(letter),
            (None, '\'' | '"') => quote = Some(letter),
            (None, '#') if word.text.is_empty() => _ = letters.find(|&next| next == '\n'),
            (None, _) if letter.is_whitespace() || OPERATORS.contains(letter) => {
                words.push(std::mem::replace(&mut word, BLANK));
            }
            (None, _) => {
                if WILDCARDS.contains(letter) {
                    word.kind = WordKind::Glob;
                }
                word.text.push(letter);
            }
        }
    }
    words.push(word);
    words.retain(|word| !word.text.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_however_it_is_quoted_and_whatever_stands_around_it() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..500 {
            let letters = ['a', 'é', '1', '.', '/', ' ', '\'', '"', '*', ';', '#', '<', '\\'];
            let path: String = (0..random.usize(1..8)).filter_map(|_| random.choice(letters)).collect();
            let before = random.choice(["./p ", "./p <", "# it's\ncat ", "a|b \"c d\" ", "x=$(cat "]).unwrap();
            let after = random.choice(["", "\n", "|./p", ";b", ")", " >out"]).unwrap();
            let script = format!("{before}{}{after}", shlex::try_quote(&path).unwrap());
            assert!(of_script(&script).contains(&Word { text: path, kind: WordKind::Path }), "{script}");
        }
    }

    #[test]
    fn wildcards_and_variables_make_patterns_and_comments_name_nothing() {
        let words = of_script("./p t/*.in --file=a.txt \"t/${n}.b\" $PWD/c sh -c 'cat d?' # 1.out");
        let kind_of = |text: &str| words.iter().find(|word| word.text == text).map(|word| word.kind);
        let kinds = ["t/*.in", "a.txt", "t/*.b", "c", "d?", "1.out"].map(kind_of);
        use WordKind::*;
        assert_eq!(kinds, [Some(Glob), Some(Path), Some(Guess), Some(Path), Some(Guess), None]);
    }
}
