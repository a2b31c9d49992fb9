//! Tells the answers that a wrong output can hold by chance or by guessing.

use super::pattern::AnswerPattern;
use super::pieces::{Kind, Pieces};
use crate::model::{MatchMethod, Matching};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    /// One word or symbol, or a number that counting reaches within the bound on extra words.
    Short,
    MatchesJunk,
    /// A pattern that starts or ends with a digit, and so matches within a longer number.
    OpenNumber,
}

pub fn weakness(matching: &Matching, answer: &[u8]) -> Option<Weakness> {
    match matching.method {
        MatchMethod::Contains => is_short(answer, matching.max_extra_words).then_some(Weakness::Short),
        MatchMethod::Regex => of_pattern(&AnswerPattern::new(matching, answer).ok()?),
        MatchMethod::Whole(_) | MatchMethod::Numbers => None,
    }
}

fn is_short(answer: &[u8], max_extra_words: usize) -> bool {
    let mut pieces = Pieces::new(answer);
    let (Some(only), None) = (pieces.next(), pieces.next()) else { return false };
    if only.kind != Kind::Number {
        return max_extra_words > 0;
    }
    let value = String::from_utf8_lossy(only.text).parse::<isize>();
    value.is_ok_and(|value| value.unsigned_abs() < max_extra_words)
}

fn of_pattern(pattern: &AnswerPattern) -> Option<Weakness> {
    let is_digit = |c: char| c.is_ascii_digit();
    let source = pattern.source().trim_start_matches(".*").trim_end_matches(".*");
    if pattern.matches_junk() {
        Some(Weakness::MatchesJunk)
    } else if source.starts_with(is_digit) || source.ends_with(is_digit) {
        Some(Weakness::OpenNumber)
    } else if source.chars().all(char::is_alphabetic) {
        Some(Weakness::Short)
    } else {
        None
    }
}
