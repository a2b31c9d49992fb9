//! Checks that the answers to one input agree.

use crate::compare;
use crate::files::encoding;
use crate::model::{Checker, Comparison, Finding, Mismatch, Spacing, text};
use crate::problems::cases::ExtraAnswer;
use std::fs;

/// An error for each extra answer that would be judged wrong.
pub fn contradictions(extras: &[ExtraAnswer], checker: &Checker) -> Vec<Finding> {
    extras.iter().filter_map(|extra| contradiction(extra, checker)).collect()
}

fn contradiction(extra: &ExtraAnswer, checker: &Checker) -> Option<Finding> {
    let expected = fs::read(&extra.used).ok()?;
    let found = fs::read(&extra.ignored).ok()?;
    let mismatch = mismatch(checker, &encoding::clean(&expected), &encoding::clean(&found))?;
    let message = format!("it contradicts {}, which counts: {}", text::path(&extra.used), mismatch.message);
    Some(Finding::error(message).file(&extra.ignored).help("remove the one that is wrong"))
}

fn mismatch(checker: &Checker, expected: &[u8], found: &[u8]) -> Option<Mismatch> {
    let rule = match checker {
        // A copy of a pattern need not match it.
        _ if expected == found => return None,
        Checker::Match(rule) => {
            return Some(compare::matching::check(rule, expected, found).ok()??.mismatch(expected, found));
        }
        Checker::Compare { rule, .. } => *rule,
        _ => Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None },
    };
    compare::compare(&rule, expected, found).ok()?
}
