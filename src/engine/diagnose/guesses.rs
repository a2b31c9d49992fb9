//! Notices a program that passes by printing several answers at once.
//!
//! That changes no verdict, since `YES NO` cannot be told from a prompt that offers both.

use crate::checker::matching::{accepts, restate};
use crate::engine::outcome::CaseOutcome;
use crate::engine::prepared::PreparedProblem;
use crate::model::{CaseId, Finding, Matching, text};

/// Nobody guesses a longer answer.
const LONGEST_TEXT: u64 = 2000;
/// Each is held against each.
const MOST_CASES: usize = 24;

/// A short case that the program passed.
struct Passed<'a> {
    input: Vec<u8>,
    answer: Vec<u8>,
    output: &'a [u8],
}

/// Whether its outputs would pass just as well if the cases had each other's answers.
pub fn passes_by_guessing(prepared: &PreparedProblem, outcomes: &[CaseOutcome]) -> bool {
    let Some(rule) = prepared.problem.task.matching() else { return false };
    let passed: Vec<Passed> =
        CaseId::with_each(outcomes).filter_map(|(case, one)| passed(prepared, case, one)).take(MOST_CASES).collect();
    let mut pairs = Vec::new();
    for (index, one) in passed.iter().enumerate() {
        pairs.extend(passed[..index].iter().map(|other| (one, other)));
    }
    pairs.iter().any(|(one, other)| one.output == other.output && differ(rule, &one.answer, &other.answer))
        || most_swaps_pass(rule, &pairs, |from, _| from.answer.clone())
        || most_swaps_pass(rule, &pairs, |from, to| restate(&from.answer, &from.input, &to.input))
}

fn passed<'a>(prepared: &PreparedProblem, case: CaseId, outcome: &'a CaseOutcome) -> Option<Passed<'a>> {
    let output = outcome.accepted_output.as_deref()?;
    let test = prepared.test(case).ok().filter(|test| test.answer.size <= LONGEST_TEXT)?;
    let input = if test.input.size <= LONGEST_TEXT { test.input.bytes().ok()? } else { Vec::new() };
    Some(Passed { input, answer: test.answer.bytes().ok()?, output })
}

/// `moved` gives the answer of one case for another. A few swaps may pass by chance, as when outputs echo inputs.
fn most_swaps_pass(rule: &Matching, pairs: &[(&Passed, &Passed)], moved: fn(&Passed, &Passed) -> Vec<u8>) -> bool {
    let (mut swaps, mut passing) = (0, 0);
    for (one, other) in pairs {
        let (for_one, for_other) = (moved(other, one), moved(one, other));
        if differ(rule, &for_one, &one.answer) && differ(rule, &for_other, &other.answer) {
            swaps += 1;
            passing += usize::from(accepts(rule, &for_one, one.output) && accepts(rule, &for_other, other.output));
        }
    }
    passing * 2 > swaps
}

/// Whether two answers differ by more than the rule forgives.
fn differ(rule: &Matching, one: &[u8], other: &[u8]) -> bool {
    one.trim_ascii() != other.trim_ascii() && !(accepts(rule, one, other) && accepts(rule, other, one))
}

pub fn warning(contestants: &[&str]) -> Finding {
    let names = text::names(contestants, usize::MAX);
    Finding::warning(format!("{names} passed with outputs that hold the answers of other cases too"))
        .help("read what they print; `extract` picks out the result, and rejects a second one that differs")
}
