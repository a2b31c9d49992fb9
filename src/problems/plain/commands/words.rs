//! The words of a command that may be paths, as the shell takes them. What they lead to is given to programs, so a
//! quoted text is one word and no pattern.

use regex_lite::Regex;
use std::sync::LazyLock;

const OPERATORS: &str = ";&|<>()`";
const WILDCARDS: &str = "*?[]{}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub kind: WordKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Path,
    /// The path after `cd`.
    Destination,
    /// A pattern that the shell expands.
    Glob,
    /// A pattern for the paths that a word with a variable may come to be.
    Guess,
}

/// The words of arguments, which no shell expands.
pub fn of_arguments(arguments: &[String]) -> Vec<Word> {
    with_values(arguments.iter().map(|text| Word { text: text.clone(), kind: WordKind::Path }).collect())
}

pub fn of_script(script: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for written in split(&without_here_documents(script)) {
        let follows_cd = words.last().is_some_and(|last| ["cd", "pushd"].contains(&last.text.as_str()));
        match written.into_word() {
            Word { text, kind: WordKind::Path } if follows_cd => words.push(Word { text, kind: WordKind::Destination }),
            word => words.push(word),
        }
    }
    with_values(words)
}

/// Adds the value of each word such as `--file=a.txt`.
fn with_values(words: Vec<Word>) -> Vec<Word> {
    static OPTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w-]+="));
    let mut all = Vec::new();
    for word in words {
        let value = OPTION.find(&word.text).map(|name| word.text[name.end()..].to_owned());
        all.extend(value.map(|text| Word { text, kind: word.kind }));
        all.push(word);
    }
    all
}

/// The lines after `<<END` are an input, and no commands.
fn without_here_documents(script: &str) -> String {
    static START: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:^|[^<])<<-? *['"\\]?([A-Za-z_]\w*)"#));
    let mut commands = Vec::new();
    let mut lines = script.lines();
    while let Some(line) = lines.next() {
        commands.push(line);
        if let Some(start) = START.captures(line)
            && let Some(length) = lines.clone().position(|later| later.trim() == &start[1])
        {
            lines.nth(length);
        }
    }
    commands.join("\n")
}

/// A word without its quotes.
#[derive(Default)]
struct Written {
    text: String,
    /// The same, with a backslash before each wildcard or `$` that the shell leaves as it is.
    pattern: String,
    has_wildcard: bool,
}

impl Written {
    fn push(&mut self, letter: char, quote: Option<char>) {
        let is_wildcard = WILDCARDS.contains(letter);
        let is_literal = match letter {
            '\\' => true,
            '$' => quote == Some('\''),
            _ => is_wildcard && quote.is_some(),
        };
        if is_literal {
            self.pattern.push('\\');
        }
        self.pattern.push(letter);
        self.text.push(letter);
        self.has_wildcard |= is_wildcard && !is_literal;
    }

    fn into_word(self) -> Word {
        static WORKING_FOLDER: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(\$(PWD|HOME)|\$\\?\{(PWD|HOME)\\?\}|~)/"));
        static VARIABLE_OR_RANGE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(^|[^\\])(\$\w+|\$\\?\{[^}]*\}|\{\w+\.\.\w+\})+"));
        let glob = WORKING_FOLDER.replace(&self.pattern, "");
        if VARIABLE_OR_RANGE.is_match(&glob) {
            Word { text: VARIABLE_OR_RANGE.replace_all(&glob, "${1}*").into_owned(), kind: WordKind::Guess }
        } else if self.has_wildcard {
            Word { text: glob.into_owned(), kind: WordKind::Glob }
        } else {
            Word { text: WORKING_FOLDER.replace(&self.text, "").into_owned(), kind: WordKind::Path }
        }
    }
}

/// Splits at blanks and operators, and removes comments. Unlike `shlex`, it never fails, it tells what was quoted, and
/// it looks into `"$(…)"`.
fn split(script: &str) -> Vec<Written> {
    let mut words = Vec::new();
    let mut word = Written::default();
    let mut quote = None;
    // For each open parenthesis, the quote that goes on after it.
    let mut outer_quotes = Vec::new();
    let mut letters = script.chars().peekable();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (Some(open), _) if letter == open => quote = None,
            (None | Some('"'), '\\') => {
                if let Some(escaped) = letters.next().filter(|&next| next != '\n') {
                    word.push(escaped, Some('\''));
                }
            }
            (Some('"'), '$') if letters.next_if_eq(&'(').is_some() => {
                outer_quotes.push(quote.take());
                words.push(std::mem::take(&mut word));
            }
            (Some(_), _) => word.push(letter, quote),
            (None, '\'' | '"') => quote = Some(letter),
            (None, '#') if word.text.is_empty() => _ = letters.find(|&next| next == '\n'),
            (None, _) if letter.is_whitespace() || OPERATORS.contains(letter) => {
                words.push(std::mem::take(&mut word));
                match letter {
                    '(' => outer_quotes.push(None),
                    ')' => quote = outer_quotes.pop().flatten(),
                    _ => {}
                }
            }
            (None, _) => word.push(letter, None),
        }
    }
    words.push(word);
    words.retain(|word| !word.text.is_empty());
    words
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_text_is_one_path_whatever_it_has_and_whatever_stands_around_it() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..500 {
            let letters = ['a', 'é', '1', '.', '/', ' ', '\'', '"', '*', ';', '#', '<', '\\', '$', '['];
            let path: String = (0..random.usize(1..8)).filter_map(|_| random.choice(letters)).collect();
            let before = random.choice(["./p ", "./p <", "# it's\ncat ", "a|b \"c d\" ", "./p \"$(cat "]).unwrap();
            let after = random.choice(["", "\n", "|./p", ";b", ")", " >out"]).unwrap();
            let script = format!("{before}{}{after}", shlex::try_quote(&path).unwrap());
            let mut expected = of_script(before);
            expected.push(Word { text: path, kind: WordKind::Path });
            expected.extend(of_script(after));
            assert_eq!(of_script(&script), expected, "{script}");
        }
    }

    #[test]
    fn wildcards_and_variables_make_patterns_and_texts_name_nothing() {
        let words = of_script("cd e; ./p t/*.in --file=a.txt \"t/${n}.b\" $PWD/c 'x d' '?'* <<END # 1.out\n2.out\nEND");
        let kind_of = |text: &str| words.iter().find(|word| word.text == text).map(|word| word.kind);
        use WordKind::*;
        let kinds = ["e", "t/*.in", "a.txt", "t/*.b", "c", r"\?*"].map(kind_of);
        assert_eq!(kinds, [Destination, Glob, Path, Guess, Path, Glob].map(Some));
        assert_eq!(["d", "1.out", "2.out"].map(kind_of), [None; 3]);
    }
}
