//! `compare = "regex"`: the answer is a regular expression, which has to match somewhere in the output.

use super::decimal_marks::with_decimal_mark;
use super::pieces::count_words;
use super::rejection::{Cause, Rejection};
use crate::model::{Fault, Matching, Result, text};
use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

/// Text that no real answer's pattern matches.
const JUNK: &[u8] = b"@junk#";

/// Each line that is tried for a message costs a search of the output.
const MOST_LINES_TRIED: usize = 30;

pub struct AnswerPattern<'a> {
    matching: &'a Matching,
    answer: &'a [u8],
    source: String,
    regex: Regex,
}

impl<'a> AnswerPattern<'a> {
    pub fn new(matching: &'a Matching, answer: &'a [u8]) -> Result<Self> {
        let Ok(written) = str::from_utf8(answer) else {
            return Err(Fault::new("the pattern is not UTF-8").help("save it as UTF-8"));
        };
        let source = source_of(written);
        if source.is_empty() {
            return Err(Fault::new("the pattern is empty, so it matches every output")
                .help("write one that only a right output matches; `^$` asks for no output"));
        }
        let regex = compile(matching, &source).map_err(|error| {
            Fault::new(format!(
                "the answer is no regular expression: {}",
                text::printable(error.to_string().as_bytes())
            ))
            .help("put `\\` before each of `\\.+*?()|[]{}^$` that stands for itself, or use `compare = \"contains\"`")
        })?;
        if regex.is_match(b"") && regex.is_match(JUNK) {
            return Err(Fault::new("the pattern matches an empty output and junk alike").help(
                "write one that only a right output matches; `|`, `*` and `?` need a `\\` to stand for themselves",
            ));
        }
        Ok(Self { matching, answer, source, regex })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn matches_junk(&self) -> bool {
        self.regex.is_match(JUNK)
    }

    pub fn check(&self, output: &[u8]) -> Option<Rejection> {
        let Some(matched) = self.find(output) else { return Some(self.miss(output)) };
        let most = self.matching.max_extra_words;
        let words = count_words(output);
        if words <= most {
            return None;
        }
        // What `.*` takes is extra text too, or `.*42.*` would pass a list of all numbers.
        let explained = if self.has_wildcard() { self.source.as_bytes() } else { &matched };
        let extra = words.saturating_sub(count_words(explained));
        (extra > most).then(|| Rejection::of_all(Cause::ExtraWords { extra, most, has_answer: true }))
    }

    /// The text that the pattern matches.
    fn find(&self, output: &[u8]) -> Option<Vec<u8>> {
        let as_printed = find_in(&self.regex, output);
        if as_printed.is_some() || !self.matching.decimal_comma {
            return as_printed;
        }
        b".,".iter().find_map(|&mark| find_in(&self.regex, &with_decimal_mark(output, mark)))
    }

    fn has_wildcard(&self) -> bool {
        let parsed = regex_syntax::ParserBuilder::new().utf8(false).build().parse(&self.source);
        parsed.is_ok_and(|pattern| has_wildcard(&pattern))
    }

    /// Points at the first line of the pattern with which it stops matching.
    fn miss(&self, output: &[u8]) -> Rejection {
        let evened = without_blanks_at_line_ends(output);
        let (mut answer_at, mut matched_lines) = (0, 0);
        for line_feed in memchr::memchr_iter(b'\n', self.answer.trim_ascii_end()).take(MOST_LINES_TRIED) {
            let start = compile(self.matching, &source_of(&String::from_utf8_lossy(&self.answer[..line_feed])));
            let Some(found) = start.ok().and_then(|start| start.find(&evened)) else { break };
            answer_at = line_feed + 1;
            matched_lines = 1 + memchr::memchr_iter(b'\n', &evened[..found.end()]).count();
        }
        let output_at = output.split_inclusive(|&byte| byte == b'\n').take(matched_lines).map(<[u8]>::len).sum();
        let line = self.answer[answer_at..].split(|&byte| byte == b'\n').next().map(<[u8]>::trim_ascii_end);
        Rejection::new(Cause::NotMatched, (answer_at, line), (output_at, None))
    }
}

/// The pattern without what an editor adds to a file, and does not show.
fn source_of(written: &str) -> String {
    let written = written.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let lines: Vec<&str> = written.split(['\n', '\r']).map(without_unescaped_blanks_at_end).collect();
    lines.join("\n").trim_end_matches('\n').to_owned()
}

fn without_unescaped_blanks_at_end(line: &str) -> &str {
    let trimmed = line.trim_ascii_end();
    let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
    &line[..line.len().min(trimmed.len() + backslashes % 2)]
}

fn compile(matching: &Matching, source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).case_insensitive(matching.ignore_case).build()
}

/// Whitespace at the end of a line or of the output is there for a pattern that asks for it, and stops no other.
fn find_in(regex: &Regex, text: &[u8]) -> Option<Vec<u8>> {
    if let Some(found) = regex.find(text) {
        return Some(found.as_bytes().to_vec());
    }
    let evened = without_blanks_at_line_ends(text);
    let found = regex.find(&evened).or_else(|| regex.find(evened.trim_ascii_end()))?;
    Some(found.as_bytes().to_vec())
}

fn without_blanks_at_line_ends(text: &[u8]) -> Vec<u8> {
    let mut evened = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        evened.extend_from_slice(line.trim_ascii_end());
        if line.ends_with(b"\n") {
            evened.push(b'\n');
        }
    }
    evened
}

/// Whether some part repeats any character without limit, as `.*` and `[\s\S]+` do.
fn has_wildcard(pattern: &Hir) -> bool {
    if let HirKind::Repetition(repetition) = pattern.kind()
        && repetition.max.is_none()
        && takes_any_character(&repetition.sub)
    {
        return true;
    }
    pattern.kind().subs().iter().any(has_wildcard)
}

fn takes_any_character(pattern: &Hir) -> bool {
    match pattern.kind() {
        HirKind::Class(class) => b" a0".iter().all(|&byte| is_in_class(class, byte)),
        HirKind::Capture(_) | HirKind::Alternation(_) => pattern.kind().subs().iter().any(takes_any_character),
        _ => false,
    }
}

fn is_in_class(class: &Class, byte: u8) -> bool {
    match class {
        Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&char::from(byte))),
        Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(&byte)),
    }
}
