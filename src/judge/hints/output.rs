//! Why an output that is nearly right was rejected.

use super::Hint;
use crate::compare::compare;
use crate::model::{Comparison, Mismatch, Spacing, Tolerance, text};

const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, 1e-2];

/// `rule` is the comparison that rejected `output`.
pub fn for_wrong_output(rule: Comparison, answer: &[u8], output: &[u8]) -> Option<Hint> {
    if output.trim_ascii().is_empty() && !answer.trim_ascii().is_empty() {
        return Some(Hint::new("the program printed nothing"));
    }
    let passes = |rule: Comparison, output: &[u8]| matches!(compare(&rule, answer, output), Ok(None));
    let only =
        |difference: &str, cure: &str| Some(Hint::new(format!("the output differs only in {difference}; {cure}")));
    let tokens = Comparison { spacing: Spacing::Tokens, ..rule };
    let within = |margin, covers_integers| Comparison {
        tolerance: Some(Tolerance { absolute: Some(margin), relative: Some(margin), covers_integers }),
        ..tokens
    };
    let with_points: Vec<u8> = output.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
    let lower = |text: &[u8]| words(&String::from_utf8_lossy(text).to_lowercase()).join(" ");
    let squeezed = |text: &[u8]| text.iter().filter(|byte| !byte.is_ascii_whitespace()).copied().collect::<Vec<u8>>();
    let unmarked = answer.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(answer);

    if unmarked.iter().filter(|&&byte| byte != b'\r').eq(output) {
        only("lacking the answer file's CRs or byte-order mark", "that file is used as it is stored")
    } else if passes(tokens, output) {
        only("spacing or line breaks", "`compare = \"tokens\"` would forgive that")
    } else if passes(Comparison { ignore_case: true, ..tokens }, output) {
        only("letter case", "`ignore_case = true` would forgive that")
    } else if lower(answer) == lower(output) {
        only("the letter case of accented letters", "no setting forgives that")
    } else if passes(tokens, &with_points) {
        only("having a decimal comma for the point", "`decimal_comma = true` would forgive that")
    } else if let Some(margin) = TOLERANCES.into_iter().find(|&margin| passes(within(margin, false), output)) {
        only("the rounding of numbers", &format!("`float_tolerance = {margin:e}` would forgive that"))
    } else if passes(within(0.0, true), output) {
        only("how whole numbers are written, as in 3.0 for 3", "print them as integers")
    } else if output.strip_prefix(b"\xEF\xBB\xBF").is_some_and(|rest| passes(tokens, rest)) {
        only("an invisible byte-order mark at its start", "write UTF-8 without one")
    } else if squeezed(answer) == squeezed(output) {
        only("spacing", "values have to be kept apart, or together, as in the answer")
    } else {
        extra_text(&String::from_utf8_lossy(answer), &String::from_utf8_lossy(output))
    }
}

/// A prompt often has no space after it, so punctuation parts words too.
fn extra_text(answer: &str, output: &str) -> Option<Hint> {
    let parts = |text| {
        let parts = str::split(text, |c: char| c.is_whitespace() || ":=>?!".contains(c));
        parts.map(|part| part.trim_end_matches(['.', ','])).filter(|part| !part.is_empty()).collect::<Vec<_>>()
    };
    // From the end, since prompts come first and may hold numbers of their own.
    let mut wanted = parts(answer).into_iter().rev().peekable();
    wanted.peek()?;
    let mut extra: Vec<&str> =
        parts(output).into_iter().rev().filter(|part| wanted.next_if_eq(part).is_none()).collect();
    extra.reverse();
    let is_prose = |part: &&&str| part.contains(char::is_alphabetic) && !words(answer).contains(part);
    let is_there = wanted.peek().is_none()
        && !extra.is_empty()
        && extra.iter().take(20).filter(is_prose).count() * 2 >= extra.len().min(20);
    let hint = Hint::new("the right answer is there, with extra text around it; print only the answer, and no prompts");
    is_there.then(|| hint.quoting(format!("\"{}\"", text::excerpt(extra.join(" ").as_bytes(), 60))))
}

fn words(text: &str) -> Vec<&str> {
    text.split_ascii_whitespace().collect()
}

pub fn for_overflow(mismatch: &Mismatch) -> Option<Hint> {
    let number = |token: &Option<String>| token.as_ref()?.parse::<i128>().ok();
    let (expected, found) = (number(&mismatch.expected)?, number(&mismatch.found)?);
    let difference = expected.checked_sub(found).filter(|&difference| difference != 0)?;
    let bits = [64, 32].into_iter().find(|bits| difference % (1 << bits) == 0 && found.unsigned_abs() < 1 << bits)?;
    let hint =
        format!("a number is the right one modulo 2^{bits}, so a {bits}-bit integer overflowed; use a wider type");
    Some(Hint::new(hint).quoting(format!("{found} for {expected}")))
}
