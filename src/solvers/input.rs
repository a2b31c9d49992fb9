//! Strict reading of test inputs, with errors that know their line.

use std::ops::RangeInclusive;

use super::solver::InvalidInput;
use super::tokens::quote;

/// The lines of an input that are still to be read.
pub struct Lines<'a> {
    rest: &'a [u8],
    lines_read: usize,
}

/// One line, without its line feed.
pub struct Line<'a> {
    number: usize,
    pub text: &'a [u8],
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self { rest: input, lines_read: 0 }
    }

    /// The next line, which has to hold `what`.
    pub fn require(&mut self, what: &str) -> Result<Line<'a>, InvalidInput> {
        let line = self.lines_read + 1;
        self.next().ok_or_else(|| InvalidInput { line, rule: format!("expected {what}, but the input ends") })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len());
        let text = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or_default();
        self.lines_read += 1;
        Some(Line { number: self.lines_read, text })
    }
}

impl<'a> Line<'a> {
    /// The error that this line breaks `rule`.
    pub fn invalid(&self, rule: String) -> InvalidInput {
        InvalidInput { line: self.number, rule }
    }

    /// The error that something else should stand here.
    pub fn unexpected(&self, expected: &str) -> InvalidInput {
        let found = if self.text.is_empty() { "a blank line".to_owned() } else { quote(self.text) };
        self.invalid(format!("expected {expected}, found {found}"))
    }

    /// Exactly `N` fields with one space between them and none around. `layout` describes them in the error.
    pub fn fields<const N: usize>(&self, layout: &str) -> Result<[&'a [u8]; N], InvalidInput> {
        let mut pieces = self.text.split(|&byte| byte == b' ');
        let fields: [&[u8]; N] = std::array::from_fn(|_| pieces.next().unwrap_or_default());
        if pieces.next().is_some() || fields.iter().any(|field| field.is_empty()) {
            return Err(self.unexpected(layout));
        }
        Ok(fields)
    }

    /// Reads a field as an integer. `name` describes it in the error.
    pub fn integer(&self, field: &[u8], name: &str, allowed: RangeInclusive<u32>) -> Result<u32, InvalidInput> {
        plain_integer(field).filter(|value| allowed.contains(value)).ok_or_else(|| {
            let (found, least, most) = (quote(field), allowed.start(), allowed.end());
            self.invalid(format!(
                "{name} is {found}; it must be an integer from {least} to {most}, with no sign or leading zero"
            ))
        })
    }
}

/// Decimal digits with no sign and no leading zero.
pub fn plain_integer(text: &[u8]) -> Option<u32> {
    if matches!(text, [] | [b'0', _, ..]) {
        return None;
    }
    text.iter().try_fold(0u32, |value, &byte| value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?))
}
