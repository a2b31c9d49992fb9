//! Why an output that is nearly right was rejected.

use super::Hint;
use crate::compare::{compare, matching};
use crate::model::{Comparison, HintKind, Matching, Mismatch, Spacing, Tolerance, text};

const BOM: &[u8] = b"\xEF\xBB\xBF";
pub(super) const TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-4, 1e-3, WIDEST_TOLERANCE];
pub(super) const WIDEST_TOLERANCE: f64 = 1e-2;

const TOKENS: &str = "`compare = \"tokens\"`";
pub(super) const CONTAINS: &str = "`compare = \"contains\"`";
pub(super) const IGNORE_CASE: &str = "`ignore_case = true`";
pub(super) const DECIMAL_COMMA: &str = "`decimal_comma = true`";

/// The hint about a wrong output. `rule` is the comparison that rejected it.
pub fn for_wrong_output(rule: Comparison, answer: &[u8], output: &[u8]) -> Option<Hint> {
    if output.trim_ascii().is_empty() && !answer.trim_ascii().is_empty() {
        return Some(for_no_output());
    }
    let tokens = Comparison { spacing: Spacing::Tokens, ..rule };
    let with_points: Vec<u8> = output.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
    let unmarked_answer = answer.strip_prefix(BOM).unwrap_or(answer);
    let is_contained = matching::accepts(&Matching::containing(rule), answer, output);
    let if_contained = if is_contained { Some(CONTAINS) } else { None };
    // A setting that forgives one difference may leave one in spacing.
    let with_spacing = |setting: &str, forgiving: Comparison, output: &[u8]| {
        if passes(forgiving, answer, output) { setting.to_owned() } else { format!("{TOKENS} and {setting}") }
    };

    let hint = if unmarked_answer.iter().filter(|&&byte| byte != b'\r').eq(output) {
        differs_only_in(HintKind::UnevenAnswerFile, "lacking the answer file's CRs or byte-order mark")
    } else if passes(tokens, answer, output) {
        differs_only_in(HintKind::Spacing, spacing_in_words(answer, output))
            .forgiven_by([TOKENS].into_iter().chain(if_contained))
    } else if passes(Comparison { ignore_case: true, ..tokens }, answer, output) {
        for_letter_case().forgiven_by([with_spacing(IGNORE_CASE, Comparison { ignore_case: true, ..rule }, output)])
    } else if in_lower_case(answer) == in_lower_case(output) {
        differs_only_in(HintKind::LetterCase, "the letter case of accented letters")
    } else if passes(tokens, answer, &with_points) {
        for_decimal_comma().forgiven_by([with_spacing(DECIMAL_COMMA, rule, &with_points)])
    } else if passes(within(tokens, WIDEST_TOLERANCE, false), answer, output) {
        let margins = TOLERANCES.into_iter().filter(|&margin| passes(within(tokens, margin, false), answer, output));
        for_rounding()
            .forgiven_by(margins.map(|margin| with_spacing(&tolerance(margin), within(rule, margin, false), output)))
    } else if passes(within(tokens, 0.0, true), answer, output) {
        for_whole_numbers(answer, output)
    } else if output.strip_prefix(BOM).is_some_and(|rest| passes(tokens, answer, rest)) {
        differs_only_in(
            HintKind::InvisibleCharacter,
            "an invisible byte-order mark at its start; write UTF-8 without one",
        )
    } else if without_spaces(answer).eq(without_spaces(output)) {
        differs_only_in(HintKind::Spacing, "spacing; values have to be kept apart, or together, as in the answer")
    } else if let Some(hint) = stray_byte(answer, output) {
        hint
    } else {
        extra_text(&String::from_utf8_lossy(answer), &String::from_utf8_lossy(output))?.forgiven_by(if_contained)
    };
    Some(hint)
}

pub(super) fn for_no_output() -> Hint {
    Hint::new(HintKind::NoOutput, "the program printed nothing")
}

pub(super) fn for_letter_case() -> Hint {
    differs_only_in(HintKind::LetterCase, "letter case")
}

pub(super) fn for_decimal_comma() -> Hint {
    differs_only_in(HintKind::DecimalComma, "having a decimal comma for the point")
}

pub(super) fn for_rounding() -> Hint {
    differs_only_in(HintKind::Rounding, "the rounding of numbers, or in how many decimals they have")
}

pub(super) fn for_whole_numbers(answer: &[u8], output: &[u8]) -> Hint {
    let fractions = |text: &[u8]| text.windows(2).filter(|pair| pair == b".0").count();
    let how = if fractions(output) > fractions(answer) {
        "how whole numbers are written, as in 3.0 for 3; print them as integers"
    } else {
        "how whole numbers are written; look at leading zeros, signs and exponents"
    };
    differs_only_in(HintKind::NumberFormat, how)
}

pub(super) fn tolerance(margin: f64) -> String {
    format!("`float_tolerance = {margin:e}`")
}

fn differs_only_in(kind: HintKind, difference: &str) -> Hint {
    Hint::new(kind, format!("the output differs only in {difference}"))
}

/// How two texts with the same tokens differ.
fn spacing_in_words(answer: &[u8], output: &[u8]) -> &'static str {
    if answer.strip_suffix(b"\n") == Some(output) {
        "spacing: its last line has to end in a line break"
    } else if output.strip_suffix(b"\n") == Some(answer) {
        "spacing: it has one line break too many at its end"
    } else if trimmed_lines(answer).eq(trimmed_lines(output)) {
        "spacing at the ends of lines"
    } else {
        "spacing or line breaks"
    }
}

fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// The hint about a byte that no terminal shows, in an output whose answer is plain text.
fn stray_byte(answer: &[u8], output: &[u8]) -> Option<Hint> {
    let is_invisible = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if answer.iter().any(is_invisible) || str::from_utf8(answer).is_err() {
        return None;
    }
    let what = if output.contains(&0) {
        "the invisible character `\\0`"
    } else if output.iter().any(is_invisible) || str::from_utf8(output).is_err() && answer.is_ascii() {
        "bytes that are no visible text"
    } else {
        return None;
    };
    Some(Hint::new(HintKind::InvisibleCharacter, format!("the output holds {what}, and the answer does not")))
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
fn extra_text(answer: &str, output: &str) -> Option<Hint> {
    let mut wanted = words_without_punctuation(answer);
    if wanted.is_empty() {
        return None;
    }
    // From the end, since prompts come first and may hold numbers of their own.
    let (mut extra, answer_length) = (Vec::new(), wanted.len());
    for word in words_without_punctuation(output).into_iter().rev() {
        if wanted.last() == Some(&word) {
            wanted.pop();
        } else if wanted.len() == answer_length && word.parse::<f64>().is_ok() {
            // A later number may be the program's real answer, and the right one only a step on the way.
            return None;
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
    let hint = "the right answer is there, with extra text around it; print only the answer, and no prompts";
    let hint = Hint::new(HintKind::Prompt, hint);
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
    // Any program may print 0, and so it is no sign of an overflow.
    if expected == found || found == 0 {
        return None;
    }
    let difference = expected.checked_sub(found)?;
    let bits = [64, 32].into_iter().find(|bits| difference % (1 << bits) == 0 && found.unsigned_abs() < 1 << bits)?;
    let hint =
        format!("a number is the right one modulo 2^{bits}, so a {bits}-bit integer overflowed; use a wider type");
    Some(Hint::new(HintKind::Overflow, hint).quoting(format!("{found} for {expected}")))
}
