//! How wide text may be.

use console::Term;
use textwrap::{Options, WordSeparator, WordSplitter};

/// `COLUMNS` wins over the terminal's own width, and output to a file has no limit.
pub fn of(terminal: &Term) -> usize {
    if let Ok(columns) = std::env::var("COLUMNS")
        && let Ok(width @ 1..) = columns.parse::<usize>()
    {
        return width;
    }
    terminal.size_checked().map_or(usize::MAX, |(_, columns)| columns.into())
}

/// Breaks a line at its spaces, so that a path stays in one piece. `taken` columns of the first piece are in use.
pub fn wrapped(line: &str, width: usize, taken: usize) -> Vec<String> {
    let start = " ".repeat(taken);
    let options = Options::new(width)
        .initial_indent(&start)
        .subsequent_indent("    ")
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(line, options).iter().map(|piece| piece.trim_start().to_owned()).collect()
}
