//! Holds one text against another by the chosen method. They are whole files, or parts that were extracted.

use super::decimal_marks::commas_as_points;
use super::pattern::AnswerPattern;
use super::rejection::{Cause, Rejection};
use super::{contains, numbers};
use crate::compare::matcher::compare;
use crate::model::{Context, MatchMethod, Matching, Result};

pub fn check(matching: &Matching, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    match matching.method {
        MatchMethod::Whole(_) => check_whole(matching, answer, output),
        MatchMethod::Contains => contains::check(matching, answer, output),
        MatchMethod::Numbers => numbers::check(matching, answer, output),
        MatchMethod::Regex => Ok(AnswerPattern::new(matching, answer)?.check(output)),
    }
}

pub fn check_answer(matching: &Matching, answer: &[u8]) -> Result<()> {
    match matching.method {
        MatchMethod::Whole(_) => Ok(()),
        MatchMethod::Contains => contains::check_answer(answer),
        MatchMethod::Numbers => numbers::check_answer(answer),
        MatchMethod::Regex => AnswerPattern::new(matching, answer).map(drop),
    }
}

fn check_whole(matching: &Matching, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    let rule = matching.whole_comparison();
    let [expected, found] = [answer, output].map(|text| commas_as_points(matching, text));
    let Some(mismatch) = compare(&rule, &*expected, &*found).unable_to("compare")? else { return Ok(None) };
    Ok(Some(Rejection {
        cause: Cause::Differs,
        answer_at: mismatch.answer.offset as usize,
        output_at: mismatch.output.offset as usize,
        expected: mismatch.expected,
        found: mismatch.found,
    }))
}
