//! Puts a difference into words.

use std::io::{self, Read};

use super::bytes::{is_space, is_token, run_around};
use super::number::{Estimate, LONGEST_NUMBER, parse_number, tolerant_value};
use super::scanner::Scanner;
use crate::model::text::visible;
use crate::model::{Comparison, Mismatch, Position, Tolerance};

/// The most bytes quoted from either file.
const QUOTE_LENGTH: usize = 48;

/// What the cursors of both files have stopped at.
#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    Tokens,
    /// A token in one file, and the end of the line or of the file in the other.
    Missing,
    Whitespace,
}

/// The mismatch at which the cursors of both files stand.
pub fn describe(
    rule: &Comparison,
    difference: Difference,
    answer: &mut Scanner<impl Read>,
    output: &mut Scanner<impl Read>,
) -> io::Result<Mismatch> {
    let (answer, output) = (Side::new(difference, answer)?, Side::new(difference, output)?);
    let (expected, found) = (answer.quote(), output.quote());
    let Position { line, token, offset } = output.position;
    let message = match (&expected, &found) {
        (Some(expected), Some(found)) if difference == Difference::Whitespace => {
            format!("line {line}: the whitespace differs: expected \"{expected}\", found \"{found}\"")
        }
        (Some(expected), Some(found)) => {
            let remark = rule.tolerance.and_then(|tolerance| numeric_remark(&tolerance, answer.run, output.run));
            let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
            format!("line {line}, token {token}: expected \"{expected}\", found \"{found}\"{remark}")
        }
        (Some(expected), None) if !output.file_has_ended => {
            format!("line {line}, token {token}: expected \"{expected}\", but the line ends")
        }
        (Some(expected), None) if offset == 0 => format!("the output is empty; expected \"{expected}\""),
        (Some(expected), None) => {
            format!("line {}: expected \"{expected}\", but the output ends", answer.position.line)
        }
        (None, found) => {
            let found = found.as_deref().unwrap_or_default();
            let ended = if answer.file_has_ended { "the answer" } else { "the answer's line" };
            format!("line {line}: {ended} ends, but the output goes on with \"{found}\"")
        }
    };
    Ok(Mismatch { answer: answer.position, output: output.position, expected, found, message })
}

/// One file's part in a difference.
struct Side<'a> {
    position: Position,
    /// The token or whitespace, as far as the scanner sees it. Empty where the line or the file has ended.
    run: &'a [u8],
    /// The index in `run` of the first differing byte.
    at: usize,
    file_has_ended: bool,
}

impl<'a> Side<'a> {
    fn new(difference: Difference, file: &'a mut Scanner<impl Read>) -> io::Result<Self> {
        let position = file.position(difference == Difference::Tokens);
        let (bytes, at) = file.surroundings()?;
        let whitespace = run_around(bytes, at, is_space);
        let run = match difference {
            Difference::Whitespace if !whitespace.is_empty() => whitespace,
            Difference::Tokens => run_around(bytes, at, is_token),
            _ if bytes.get(at).copied().is_some_and(is_token) => run_around(bytes, at, is_token),
            _ => at..at,
        };
        Ok(Self { position, at: at - run.start, run: &bytes[run], file_has_ended: at == bytes.len() })
    }

    /// The run as visible text, cut around the difference if it is long.
    fn quote(&self) -> Option<String> {
        let length = self.run.len();
        if length == 0 {
            return None;
        }
        let rough_start = if length <= QUOTE_LENGTH { 0 } else { self.at.saturating_sub(QUOTE_LENGTH / 2) };
        let start = self.character_start(rough_start);
        let end = self.character_start(length.min(rough_start + QUOTE_LENGTH));
        let before = if start > 0 { "…" } else { "" };
        let after = if end < length { "…" } else { "" };
        Some(format!("{before}{}{after}", visible(&self.run[start..end])))
    }

    /// The start of the character at `at`. Cutting within one would show its halves as invalid bytes.
    fn character_start(&self, at: usize) -> usize {
        let begins_character = |&at: &usize| self.run.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        (at.saturating_sub(3)..=at).rev().find(begins_character).unwrap_or(at)
    }
}

/// Says why the tolerance does not forgive the output, if it applies to the answer.
fn numeric_remark(tolerance: &Tolerance, answer: &[u8], output: &[u8]) -> Option<String> {
    let expected = tolerant_value(tolerance, answer)?;
    if output.len() > LONGEST_NUMBER {
        return Some(format!("a number may have at most {LONGEST_NUMBER} characters"));
    }
    let Some(found) = parse_number(output) else { return Some("not a decimal number".into()) };
    let estimate = Estimate::new(tolerance, expected, found);
    let (error, allowed) = (rounded(estimate.error), rounded(estimate.allowed));
    // Figures that doubles cannot give reliably, or that would look alike, are left out.
    Some(if estimate.error > 1000.0 * estimate.uncertainty && error != allowed {
        format!("off by {error}; at most {allowed} is allowed")
    } else if estimate.allowed.is_normal() {
        format!("off by more than the allowed {allowed}")
    } else {
        "off by more than is allowed".into()
    })
}

/// Three significant digits, with an exponent only where zeros would be hard to count.
fn rounded(value: f64) -> String {
    let value = format!("{value:.2e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-4..1e6).contains(&value) { format!("{value}") } else { format!("{value:e}") }
}
