//! `extract = 'PATTERN'`: only what the pattern picks from the answer and from the output is compared.

use super::decimal_marks::with_decimal_mark;
use super::method;
use super::rejection::{Cause, Rejection};
use crate::model::{Fault, MatchMethod, Matching, Result, text};
use regex::bytes::{Captures, Regex, RegexBuilder};
use std::borrow::Cow;
use std::ops::Range;

pub fn check_answer(matching: &Matching, pattern: &str, answer: &[u8]) -> Result<()> {
    Extraction::new(matching, pattern, answer).map(drop)
}

/// The matches have to agree one by one. An answer with one match may be repeated, since that hedges nothing.
pub fn check(matching: &Matching, pattern: &str, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    let Extraction { regex, decimal_mark, expected } = Extraction::new(matching, pattern, answer)?;
    let respelled = respell(output, decimal_mark);
    let mut count = 0;
    for found in parts(&regex, &respelled) {
        let is_repeat = expected.len() == 1 && count <= matching.max_extra_words;
        let Some(wanted) = expected.get(if is_repeat { 0 } else { count }) else {
            let answer_side = (answer.trim_ascii_end().len(), None);
            return Ok(Some(Rejection::new(Cause::Match(count + 1), answer_side, found.side())));
        };
        count += 1;
        if let Some(rejection) = method::check(matching, &wanted.text, &found.text)? {
            let cause = if rejection.cause == Cause::Differs { Cause::Match(count) } else { rejection.cause };
            let (answer_at, output_at) = (wanted.place(rejection.answer_at), found.place(rejection.output_at));
            return Ok(Some(Rejection { cause, answer_at, output_at, ..rejection }));
        }
    }
    let Some(absent) = expected.get(count) else { return Ok(None) };
    if count == 0 {
        return Ok(Some(Rejection::new(Cause::NothingExtracted(pattern.to_owned()), absent.side(), (0, None))));
    }
    Ok(Some(Rejection::new(Cause::Match(count + 1), absent.side(), (output.trim_ascii_end().len(), None))))
}

/// The pattern, and what it picks from a usable answer.
struct Extraction {
    regex: Regex,
    /// With `decimal_comma`, the mark that numbers get before the pattern is applied.
    decimal_mark: Option<u8>,
    expected: Vec<Part>,
}

impl Extraction {
    fn new(matching: &Matching, pattern: &str, answer: &[u8]) -> Result<Self> {
        let regex =
            RegexBuilder::new(pattern).multi_line(true).crlf(true).case_insensitive(matching.ignore_case).build();
        let regex = regex.map_err(|error| Fault::new(format!("`extract`: {error}")).help("correct the pattern"))?;
        let marks: &[Option<u8>] = if matching.decimal_comma { &[Some(b'.'), Some(b',')] } else { &[None] };
        for &decimal_mark in marks {
            // A pattern is no text to extract from.
            let expected: Vec<Part> = if matching.method == MatchMethod::Regex {
                vec![Part::new(answer, Vec::from_iter(Some(0..answer.len())))]
            } else {
                parts(&regex, &respell(answer, decimal_mark)).collect()
            };
            for part in &expected {
                method::check_answer(matching, &part.text).map_err(|fault| fault.within("after `extract`"))?;
            }
            if expected.iter().any(|part| !part.text.trim_ascii().is_empty()) {
                return Ok(Self { regex, decimal_mark, expected });
            }
        }
        Err(Fault::new(format!("`extract = '{}'` finds nothing in the answer", text::visible(pattern))).help(
            "it is applied to answers too: write the answer as a right program prints it, or correct the pattern",
        ))
    }
}

fn respell(text: &[u8], decimal_mark: Option<u8>) -> Cow<'_, [u8]> {
    decimal_mark.map_or(Cow::Borrowed(text), |mark| Cow::Owned(with_decimal_mark(text, mark)))
}

/// What one match picks: its groups with a space between them, or all of it if no group takes part.
struct Part {
    text: Vec<u8>,
    groups: Vec<Range<usize>>,
}

fn parts(regex: &Regex, text: &[u8]) -> impl Iterator<Item = Part> {
    let matches = regex.captures_iter(text).filter(|captures| !captures[0].is_empty());
    matches.map(|captures| Part::new(text, groups_of(&captures)))
}

fn groups_of(captures: &Captures) -> Vec<Range<usize>> {
    let mut groups: Vec<_> = captures.iter().flatten().map(|group| group.range()).collect();
    if groups.len() > 1 {
        groups.remove(0);
    }
    groups
}

impl Part {
    fn new(whole: &[u8], groups: Vec<Range<usize>>) -> Self {
        let texts: Vec<&[u8]> = groups.iter().map(|group| &whole[group.clone()]).collect();
        Self { text: texts.join(&b' '), groups }
    }

    /// The offset in the file of an offset in this part.
    fn place(&self, mut offset: usize) -> usize {
        for group in &self.groups {
            if offset <= group.len() {
                return group.start + offset;
            }
            offset -= group.len() + 1;
        }
        self.groups[0].start
    }

    fn side(&self) -> (usize, Option<&[u8]>) {
        (self.place(0), Some(&self.text))
    }
}
