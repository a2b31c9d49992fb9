//! How wide text may be.

use console::Term;
use regex_lite::Regex;
use std::sync::LazyLock;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// How much further in a wrapped line goes on.
pub const HANGING_INDENT: usize = 4;

/// `COLUMNS` wins over the terminal's own width, and output to a file has no limit.
pub fn of(terminal: &Term) -> usize {
    if let Ok(columns) = std::env::var("COLUMNS")
        && let Ok(width @ 1..) = columns.parse::<usize>()
    {
        return width;
    }
    terminal.size_checked().map_or(usize::MAX, |(_, columns)| columns.into())
}

/// Lines of words for stdout, each of which keeps its indentation and goes on further in.
pub fn sentences(text: &str) -> String {
    sentences_within(text, usize::MAX)
}

/// As [`sentences`], but never wider than `widest`, not even in a pipe.
pub fn sentences_within(text: &str, widest: usize) -> String {
    let width = of(&Term::stdout()).min(widest);
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let words = line.trim_start_matches(' ');
        let start = &line[..line.len() - words.len()];
        lines.push(fill(start, words, start.len() + HANGING_INDENT, width));
    }
    lines.join("\n")
}

/// `text` after `start`, as wide as the terminal. Further lines are indented by `indent`.
pub fn wrapped(start: &str, text: &str, indent: usize, terminal: &Term) -> String {
    fill(start, text, indent, of(terminal))
}

fn fill(start: &str, text: &str, indent: usize, width: usize) -> String {
    let indent = " ".repeat(indent);
    if width == usize::MAX {
        return without_commands(&format!("{start}{}", text.replace('\n', &format!("\n{indent}"))));
    }
    let options = Options::new(width)
        .initial_indent(start)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(WordSeparator::Custom(words_and_quotes))
        .word_splitter(WordSplitter::NoHyphenation);
    without_commands(&textwrap::fill(text, options))
}

/// Lines break only at spaces, and not within quotes, where a space may be the point.
fn words_and_quotes(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:"(?:\\.|[^"\\])*"|`[^`]*`|[^ ])+ *| +"#).expect("a valid pattern"));
    Box::new(WORD.find_iter(line).map(|word| Word::from(word.as_str())))
}

/// Marks each line that starts with `::`, which would be a command to GitHub Actions.
pub fn without_commands(text: &str) -> String {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let words = line.trim_start();
        lines.push(if words.starts_with("::") { format!("  | {words}") } else { line.to_owned() });
    }
    lines.join("\n")
}
