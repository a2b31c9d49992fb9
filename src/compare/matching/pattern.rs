//! `compare = "regex"`: the answer is a regular expression, which has to match somewhere in the output.

use super::decimal_marks::with_decimal_mark;
use super::pieces::count_words;
use super::rejection::{Cause, Rejection};
use crate::model::{Fault, Matching, Result, text};
use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};
use std::borrow::Cow;
use std::ops::Range;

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
            return Err(Fault::new("the pattern matches every output, even an empty one").help(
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
        let printed = with_plain_line_ends(output);
        let Some(span) = self.find(&printed) else { return Some(self.miss(output)) };
        let most = self.matching.max_extra_words;
        let words = count_words(&printed);
        if words <= most {
            return None;
        }
        // What `.*` takes is extra text too, or `.*42.*` would pass a list of all numbers.
        let explained = if self.has_wildcard() { self.source.as_bytes() } else { &printed[span] };
        let extra = words.saturating_sub(count_words(explained));
        (extra > most).then(|| Rejection::of_all(Cause::ExtraWords { extra, most, has_answer: true }))
    }

    fn find(&self, printed: &[u8]) -> Option<Range<usize>> {
        let as_printed = find_in(&self.regex, printed);
        if as_printed.is_some() || !self.matching.decimal_comma {
            return as_printed;
        }
        b".,".iter().find_map(|&mark| find_in(&self.regex, &with_decimal_mark(printed, mark)))
    }

    fn has_wildcard(&self) -> bool {
        let parsed = regex_syntax::ParserBuilder::new().utf8(false).build().parse(&self.source);
        parsed.is_ok_and(|pattern| has_wildcard(&pattern))
    }

    /// Points at the first line of the pattern with which it stops matching.
    fn miss(&self, output: &[u8]) -> Rejection {
        let (mut answer_at, mut output_at) = (0, 0);
        for line_feed in memchr::memchr_iter(b'\n', self.answer.trim_ascii_end()).take(MOST_LINES_TRIED) {
            let start = source_of(&String::from_utf8_lossy(&self.answer[..line_feed]));
            let Some(span) = compile(self.matching, &start).ok().and_then(|start| find_in(&start, output)) else {
                break;
            };
            let next_line = memchr::memchr(b'\n', &output[span.end..]).map(|distance| span.end + distance + 1);
            (answer_at, output_at) = (line_feed + 1, next_line.unwrap_or(output.len()));
        }
        let line = self.answer[answer_at..].split(|&byte| byte == b'\n').next().map(<[u8]>::trim_ascii_end);
        Rejection::new(Cause::NotMatched, (answer_at, line), (output_at, None))
    }
}

/// The pattern without what an editor adds to a file.
fn source_of(written: &str) -> String {
    let written = written.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let trimmed = written.trim_ascii_end();
    let ends_in_escaped_space = trimmed.ends_with('\\') && written[trimmed.len()..].starts_with(' ');
    written[..trimmed.len() + usize::from(ends_in_escaped_space)].to_owned()
}

fn compile(matching: &Matching, source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).case_insensitive(matching.ignore_case).build()
}

/// `$` matches before the whitespace that ends an output too.
fn find_in(regex: &Regex, text: &[u8]) -> Option<Range<usize>> {
    regex.find(text).or_else(|| regex.find(text.trim_ascii_end())).map(|found| found.range())
}

fn with_plain_line_ends(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return Cow::Borrowed(text);
    }
    let is_kept = |at: usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(|&at| is_kept(at)).map(|at| text[at]).collect()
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
