//! Why an output that is nearly right was rejected.

use super::Hint;
use crate::compare::{compare, matching};
use crate::model::{Comparison, Matching, Mismatch, Spacing, Tolerance, text};

const BOM: &[u8] = b"\xEF\xBB\xBF";
pub(super) const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, 1e-2];

/// The hint about a wrong output. `rule` is the comparison that rejected it.
pub fn for_wrong_output(rule: Comparison, answer: &[u8], output: &[u8]) -> Option<Hint> {
    if output.trim_ascii().is_empty() && !answer.trim_ascii().is_empty() {
        return Some(Hint::new("the program printed nothing"));
    }
    let tokens = Comparison { spacing: Spacing::Tokens, ..rule };
    let with_points: Vec<u8> = output.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
    let unmarked_answer = answer.strip_prefix(BOM).unwrap_or(answer);

    if unmarked_answer.iter().filter(|&&byte| byte != b'\r').eq(output) {
        differs_only_in("lacking the answer file's CRs or byte-order mark", "that file is used as it is stored")
    } else if passes(tokens, answer, output) {
        differs_only_in("spacing or line breaks", "`compare = \"tokens\"` would forgive that")
    } else if passes(Comparison { ignore_case: true, ..tokens }, answer, output) {
        differs_only_in("letter case", "`ignore_case = true` would forgive that")
    } else if in_lower_case(answer) == in_lower_case(output) {
        differs_only_in("the letter case of accented letters", "no setting forgives that")
    } else if passes(tokens, answer, &with_points) {
        differs_only_in("having a decimal comma for the point", "`decimal_comma = true` would forgive that")
    } else if let Some(margin) =
        TOLERANCES.into_iter().find(|&margin| passes(within(tokens, margin, false), answer, output))
    {
        differs_only_in("the rounding of numbers", &format!("`float_tolerance = {margin:e}` would forgive that"))
    } else if passes(within(tokens, 0.0, true), answer, output) {
        differs_only_in("how whole numbers are written, as in 3.0 for 3", "print them as integers")
    } else if output.strip_prefix(BOM).is_some_and(|rest| passes(tokens, answer, rest)) {
        differs_only_in("an invisible byte-order mark at its start", "write UTF-8 without one")
    } else if without_spaces(answer).eq(without_spaces(output)) {
        differs_only_in("spacing", "values have to be kept apart, or together, as in the answer")
    } else {
        let is_contained = matching::accepts(&Matching::containing(rule), answer, output);
        extra_text(&String::from_utf8_lossy(answer), &String::from_utf8_lossy(output), is_contained)
    }
}

pub(super) fn differs_only_in(difference: &str, cure: &str) -> Option<Hint> {
    Some(Hint::new(format!("the output differs only in {difference}; {cure}")))
}

fn passes(rule: Comparison, answer: &[u8], output: &[u8]) -> bool {
    matches!(compare(&rule, answer, output), Ok(None))
}

fn within(rule: Comparison, margin: f64, covers_integers: bool) -> Comparison {
    Comparison {
        tolerance: Some(Tolerance { absolute: Some(margin), relative: Some(margin), covers_integers }),
        ..rule
    }
}

fn in_lower_case(text: &[u8]) -> String {
    words(&String::from_utf8_lossy(text).to_lowercase()).join(" ")
}

fn without_spaces(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace())
}

/// The hint about an output that holds the answer, with mostly prose around it.
fn extra_text(answer: &str, output: &str, is_contained: bool) -> Option<Hint> {
    let mut wanted = words_without_punctuation(answer);
    if wanted.is_empty() {
        return None;
    }
    // From the end, since prompts come first and may hold numbers of their own.
    let mut extra = Vec::new();
    for word in words_without_punctuation(output).into_iter().rev() {
        if wanted.last() == Some(&word) {
            wanted.pop();
        } else {
            extra.push(word);
        }
    }
    extra.reverse();
    let (sample, answer_words) = (&extra[..extra.len().min(20)], words(answer));
    let prose = sample.iter().filter(|word| word.contains(char::is_alphabetic) && !answer_words.contains(word)).count();
    if !wanted.is_empty() || extra.is_empty() || prose * 2 < sample.len() {
        return None;
    }
    let setting = if is_contained { "`compare = \"contains\"` would" } else { "`extract` can" };
    let hint = Hint::new(format!(
        "the right answer is there, with extra text around it; print only the answer, and no prompts; \
         {setting} forgive that"
    ));
    Some(hint.quoting(format!("\"{}\"", text::excerpt(extra.join(" ").as_bytes(), 60))))
}

/// A prompt often has no space after it, so punctuation parts words too.
fn words_without_punctuation(text: &str) -> Vec<&str> {
    let parts = text.split(|c: char| c.is_whitespace() || ":=>?!".contains(c));
    parts.map(|part| part.trim_end_matches(['.', ','])).filter(|part| !part.is_empty()).collect()
}

fn words(text: &str) -> Vec<&str> {
    text.split_ascii_whitespace().collect()
}

pub fn for_overflow(mismatch: &Mismatch) -> Option<Hint> {
    let expected: i128 = mismatch.expected.as_ref()?.parse().ok()?;
    let found: i128 = mismatch.found.as_ref()?.parse().ok()?;
    if expected == found {
        return None;
    }
    let difference = expected.checked_sub(found)?;
    let bits = [64, 32].into_iter().find(|bits| difference % (1 << bits) == 0 && found.unsigned_abs() < 1 << bits)?;
    let hint =
        format!("a number is the right one modulo 2^{bits}, so a {bits}-bit integer overflowed; use a wider type");
    Some(Hint::new(hint).quoting(format!("{found} for {expected}")))
}
