//! Reads a TOML file. An error shows the line, and says what to write instead.

use super::settings::Settings;
use crate::files::encoding;
use crate::model::{Fault, Result, spelling, text};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::de::DeserializeOwned;
use std::{ops::Range, path::Path};

/// The most bytes shown of the wrong part of a line, and of what follows it.
const LONGEST_EXCERPT: usize = 120;

/// The columns that a long line is cut to. A long underlined part may take up to twice as many.
const WIDTH: usize = 100;

/// Reads the settings in a file of any encoding and any line ends.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let source = encoding::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    toml::from_str(&source).map_err(|error| explain(path, &source, &error))
}

fn explain(path: &Path, source: &str, error: &toml::de::Error) -> Fault {
    let message = error.message().replace("unknown field", "unknown key").replace("missing field", "missing key");
    let message = message.replace("unknown variant", "unknown value");
    let (complaint, choices) = match message.split_once(", expected") {
        Some((complaint, choices)) if message.starts_with("unknown") => (complaint, Some(choices)),
        _ => (message.as_str(), None),
    };
    let complaint = text::printable(complaint.trim().as_bytes());
    let Some(line) = error.span().and_then(|span| WrongLine::at(source, span)) else {
        return Fault::at(path, complaint);
    };
    let fault = Fault::at(path, format!("line {}: {complaint}\n{}", line.number, line.excerpt()));
    // A message of ours that names other keys has its cure in it.
    if choices.is_none() && line.text.trim_start().starts_with('[') && complaint.starts_with('`') {
        return fault;
    }
    let Some(choices) = choices else {
        let help = help_for_space(line.text).or_else(|| help_for_value(&complaint, line.wrong_part()));
        return fault.help(help.unwrap_or_else(|| help_for_line(line.text)));
    };
    fault.help(help_for_unknown_word(&message, choices).unwrap_or_else(|| help_for_line(line.text)))
}

/// The line in which an error starts.
struct WrongLine<'a> {
    number: usize,
    text: &'a str,
    /// The bytes of `text` that the error is about.
    span: Range<usize>,
}

impl<'a> WrongLine<'a> {
    fn at(source: &'a str, span: Range<usize>) -> Option<Self> {
        let before = source.get(..span.start)?;
        let start = before.rfind('\n').map_or(0, |line_feed| line_feed + 1);
        let text = source[start..].split('\n').next()?;
        let span = span.start - start..text.ceil_char_boundary(span.end - start);
        Some(Self { number: before.matches('\n').count() + 1, text, span })
    }

    fn wrong_part(&self) -> &str {
        self.text.get(self.span.clone()).unwrap_or_default()
    }

    /// The line with its wrong part underlined, escaped and cut short.
    fn excerpt(&self) -> String {
        let bytes = self.text.as_bytes();
        let before = text::printable(&bytes[..self.span.start]);
        let wrong = text::excerpt(&bytes[self.span.clone()], LONGEST_EXCERPT);
        let after = text::excerpt(&bytes[self.span.end..], LONGEST_EXCERPT);
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + wrong.len());
        let snippet = Snippet::source(format!("{before}{wrong}{after}")).line_start(self.number).annotation(underline);
        Renderer::plain().term_width(WIDTH).render(&[Group::with_level(Level::ERROR).element(snippet)])
    }
}

/// Says where a misplaced key belongs, or which of `choices` may be meant.
fn help_for_unknown_word(message: &str, choices: &str) -> Option<String> {
    let word = quoted_words(message).next()?;
    let is_top_level = quoted_words(choices).any(|choice| choice == "defaults");
    if is_top_level && Settings::KEYS.contains(&word) {
        return Some(format!("move `{word}` under `[defaults]`, or under a `[problem.NAME]`"));
    }
    let what = if message.starts_with("unknown key") { "keys here" } else { "choices" };
    Some(spelling::suggestion(word, quoted_words(choices), what))
}

/// Points out a space that only looks like a plain one.
fn help_for_space(line: &str) -> Option<String> {
    let space = line.chars().find(|&c| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200B}')?;
    Some(format!("replace the no-break or special space (U+{:04X}) with a plain one", space as u32))
}

/// The cure for a value that is absent, or in quotes by mistake.
fn help_for_value(complaint: &str, wrong_part: &str) -> Option<String> {
    if let Some(key) = complaint.strip_prefix("missing key ") {
        return Some(format!("add {key}"));
    }
    let quoted = wrong_part.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    let is_plain = quoted.parse::<f64>().is_ok() || quoted.parse::<bool>().is_ok();
    (is_plain && complaint.starts_with("invalid type")).then(|| format!("write {quoted} without quotes"))
}

fn help_for_line(line: &str) -> String {
    let help = if line.starts_with("```") {
        "remove this line, which is Markdown"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "write plain quotes (\"), not typographic ones"
    } else if line.trim().starts_with("[[") && line.trim().ends_with("]]") {
        "correct the entry that starts here"
    } else if line.contains('\\') {
        "write paths with `/`, and a pattern in single quotes"
    } else {
        "correct this line; text, times and sizes go in quotes, as in time_limit = \"2s\""
    };
    help.to_owned()
}

/// The words between backticks in one of serde's messages.
fn quoted_words(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_escaped_wherever_the_error_lies() {
        let mut random = fastrand::Rng::with_seed(6);
        let pieces = ["a", " ", "\t", "\n", "\u{1b}", "é", "中", "\u{301}", "\u{202e}", "😀"];
        for _ in 0..500 {
            let mut source = String::new();
            for _ in 0..random.usize(..6) {
                source += &random.choice(pieces).unwrap().repeat(random.choice([1, 2, 70, 300]).unwrap());
            }
            let start = source.floor_char_boundary(random.usize(..=source.len()));
            let end = random.usize(start..=source.len());
            let excerpt = WrongLine::at(&source, start..end).unwrap().excerpt();
            assert_eq!(text::printable(excerpt.as_bytes()), excerpt);
            assert!(excerpt.lines().all(|line| console::measure_text_width(line) <= 2 * WIDTH + 20), "{excerpt}");
        }
    }
}
