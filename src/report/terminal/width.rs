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

/// `text` after `start`, broken at its spaces so that a path stays in one piece. Further lines are indented by `indent`.
pub fn wrapped(start: &str, text: &str, indent: usize, terminal: &Term) -> String {
    let (width, indent) = (of(terminal), " ".repeat(indent));
    if width == usize::MAX {
        return format!("{start}{}", text.replace('\n', &format!("\n{indent}")));
    }
    let options = Options::new(width)
        .initial_indent(start)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
