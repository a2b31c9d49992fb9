//! Tests of comparing and of diffs, and the rules that they share.

mod diffs;
mod oracle;
mod verdicts;

use super::compare;
use crate::model::{Comparison, Mismatch, Spacing, Tolerance};

const TOKENS: Comparison = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };
const LINES: Comparison = Comparison { spacing: Spacing::Lines, ..TOKENS };
const EXACT: Comparison = Comparison { spacing: Spacing::Exact, ..TOKENS };

fn tolerant(absolute: Option<f64>, relative: Option<f64>) -> Comparison {
    Comparison { tolerance: Some(Tolerance { absolute, relative, covers_integers: true }), ..TOKENS }
}

fn mismatch(rule: Comparison, answer: &str, output: &str) -> Option<Mismatch> {
    compare(&rule, answer.as_bytes(), output.as_bytes()).unwrap()
}
