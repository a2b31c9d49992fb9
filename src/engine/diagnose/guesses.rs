//! Notices a program that passes by printing several answers at once.
//!
//! That changes no verdict, since `YES NO` cannot be told from a prompt that offers both.

use crate::checker::matching::accepts;
use crate::engine::outcome::CaseOutcome;
use crate::engine::prepared::PreparedProblem;
use crate::model::{CaseId, Finding, Matching, Result, Verdict, text};
use std::collections::HashMap;

/// Nobody guesses a longer answer, and an output's digest covers only its start.
const LONGEST_ANSWER: u64 = 1000;

/// Whether one and the same output passed cases with different answers.
pub fn passes_by_guessing(prepared: &PreparedProblem, outcomes: &[CaseOutcome]) -> bool {
    let Some(rule) = prepared.problem.task.matching().filter(|rule| rule.admits_guesses()) else { return false };
    let mut first_with_output = HashMap::new();
    for (case, outcome) in CaseId::with_each(outcomes) {
        let (Verdict::Accepted, Some(output)) = (outcome.verdict, &outcome.output_digest) else { continue };
        let first = *first_with_output.entry(output).or_insert(case);
        if answers_differ(prepared, rule, first, case).unwrap_or(false) {
            return true;
        }
    }
    false
}

/// Whether both answers are short, and differ by more than the rule forgives.
fn answers_differ(prepared: &PreparedProblem, rule: &Matching, one: CaseId, other: CaseId) -> Result<bool> {
    let (one, other) = (&prepared.test(one)?.answer, &prepared.test(other)?.answer);
    if one.size.max(other.size) > LONGEST_ANSWER || one.differs_at_most_in_final_newline(other) {
        return Ok(false);
    }
    let (one, other) = (one.bytes()?, other.bytes()?);
    Ok(!accepts(rule, &one, &other) || !accepts(rule, &other, &one))
}

pub fn warning(contestants: &[&str]) -> Finding {
    let names = text::names(contestants, usize::MAX);
    Finding::warning(format!("{names} passed cases with different answers by one and the same output"))
        .help("read what they print; `extract` picks out the result, and rejects a second one that differs")
}
