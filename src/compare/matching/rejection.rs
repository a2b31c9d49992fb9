//! Why the answer was not found in an output, and that in words.

use crate::compare::bytes::{count_token_starts, is_token};
use crate::model::{Mismatch, Position, text};

/// The most bytes quoted from either file.
const QUOTE_LENGTH: usize = 48;

#[derive(Debug)]
pub struct Rejection {
    pub cause: Cause,
    pub(super) answer_at: usize,
    pub(super) output_at: usize,
    /// What the answer has there, as visible text. `None` where it has ended.
    pub(super) expected: Option<String>,
    pub(super) found: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    /// Two texts that are compared whole differ.
    Differs,
    NotContained,
    /// The answer's pattern does not match.
    NotMatched,
    /// The number with this ordinal differs, or one text lacks it.
    Number(usize),
    /// The same for a match of `extract`.
    Match(usize),
    /// This pattern of `extract` does not match in the output.
    NothingExtracted(String),
    /// The output is too long. `has_answer` says that it is known to be right otherwise.
    ExtraWords {
        extra: usize,
        most: usize,
        has_answer: bool,
    },
}

impl Rejection {
    /// Each side is an offset, with what the file has there.
    pub(super) fn new(cause: Cause, answer: (usize, Option<&[u8]>), output: (usize, Option<&[u8]>)) -> Self {
        Self {
            cause,
            answer_at: answer.0,
            output_at: output.0,
            expected: answer.1.map(quote),
            found: output.1.map(quote),
        }
    }

    /// A rejection that has no one place.
    pub(super) fn of_all(cause: Cause) -> Self {
        Self::new(cause, (0, None), (0, None))
    }

    /// Describes it, given the files that were checked.
    pub fn mismatch(&self, answer: &[u8], output: &[u8]) -> Mismatch {
        let in_output = position(output, self.output_at);
        let message = match &self.expected {
            Some(expected) if output.trim_ascii().is_empty() => format!("the output is empty; expected \"{expected}\""),
            _ => self.message(in_output.line),
        };
        let (expected, found) = (self.expected.clone(), self.found.clone());
        Mismatch { answer: position(answer, self.answer_at), output: in_output, expected, found, message }
    }

    fn message(&self, line: u64) -> String {
        let expected = self.expected.as_deref().unwrap_or_default();
        match &self.cause {
            Cause::Differs => format!("line {line}: {}", self.contrast()),
            Cause::NotContained => {
                format!("the output does not contain the answer; nearest is line {line}: {}", self.contrast())
            }
            Cause::NotMatched if self.answer_at == 0 => format!("the output does not match the pattern \"{expected}\""),
            Cause::NotMatched => format!("line {line}: the output stops matching the pattern at \"{expected}\""),
            Cause::Number(ordinal) => format!("line {line}, number {ordinal} of the output: {}", self.contrast()),
            Cause::Match(ordinal) => format!("line {line}, result {ordinal}: {}", self.contrast()),
            Cause::NothingExtracted(pattern) => {
                format!("nothing in the output matches '{}'; expected \"{expected}\" there", text::visible(pattern))
            }
            Cause::ExtraWords { extra, most, has_answer } => {
                let start = if *has_answer { "the answer is there, but the output has" } else { "the output has" };
                format!("{start} {}, and the limit is {most}", text::count(*extra, "extra word"))
            }
        }
    }

    fn contrast(&self) -> String {
        match (&self.expected, &self.found) {
            (Some(expected), Some(found)) => format!("expected \"{expected}\", found \"{found}\""),
            (Some(expected), None) => format!("expected \"{expected}\", found no more"),
            (None, found) => format!("expected no more, found \"{}\"", found.as_deref().unwrap_or_default()),
        }
    }
}

fn quote(bytes: &[u8]) -> String {
    text::visible(text::excerpt(bytes, QUOTE_LENGTH))
}

fn position(text: &[u8], offset: usize) -> Position {
    let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |line_feed| line_feed + 1);
    let up_to_here = &text[line_start..text.len().min(offset + 1)];
    let tokens = count_token_starts(up_to_here) + u64::from(up_to_here.first().copied().is_some_and(is_token));
    let line = 1 + memchr::memchr_iter(b'\n', &text[..line_start]).count() as u64;
    Position { line, token: tokens.max(1), offset: offset as u64 }
}
