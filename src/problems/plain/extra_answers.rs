//! Checks that the answers to one input agree.

use crate::compare;
use crate::files::encoding;
use crate::model::{Checker, Comparison, Finding, Spacing, text};
use crate::problems::cases::ExtraAnswer;
use std::fs;

/// An error for each extra answer that would be judged wrong.
pub fn contradictions(extras: &[ExtraAnswer], checker: &Checker) -> Vec<Finding> {
    let rule = match checker {
        Checker::Compare { rule, .. } => *rule,
        _ => Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None },
    };
    extras.iter().filter_map(|extra| contradiction(extra, &rule)).collect()
}

fn contradiction(extra: &ExtraAnswer, rule: &Comparison) -> Option<Finding> {
    let expected = fs::read(&extra.used).ok()?;
    let found = fs::read(&extra.ignored).ok()?;
    let mismatch = compare::compare(rule, &*encoding::clean(&expected), &*encoding::clean(&found)).ok()??;
    let message = format!("it contradicts {}, which counts: {}", text::path(&extra.used), mismatch.message);
    Some(Finding::error(message).file(&extra.ignored).help("remove the one that is wrong"))
}
