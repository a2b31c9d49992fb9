//! Compares what a run leaves beside its output, such as its exit code, with what a case expects.

use super::execution::Execution;
use crate::checker::{self, Judgement};
use crate::files::{TestFile, buffer, test_text};
use crate::model::{Case, Checker, Comparison, Effect, Problem, Result, Spacing, text};
use crate::toolchain::{self, Launcher};
use std::fs::File;

const TOKENS: Comparison = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };
const BYTES: Comparison = Comparison { spacing: Spacing::Exact, ..TOKENS };

/// The exit code of a Rust program that panics. A case that states it asks for a panic.
const PANIC: i32 = 101;

/// Whether the program ended with an error that it did not catch, where the case asks for no such thing.
pub fn is_unwanted_crash(launcher: &Launcher, case: &Case, run: &Execution) -> Result<bool> {
    if matches!(case.exit_code(), Some(PANIC | 128..)) || !launcher.reports_uncaught_error(&run.stderr)? {
        return Ok(false);
    }
    let Some(stderr) = case.expected().iter().find(|expected| expected.effect == Effect::Stderr) else {
        return Ok(true);
    };
    Ok(!toolchain::has_uncaught_error(&text::printable(&TestFile::as_it_is(&stderr.path)?.bytes()?), ""))
}

/// The stored answer for each effect that the case expects.
pub fn stored(case: &Case) -> Result<Vec<TestFile>> {
    case.expected().iter().map(|expected| TestFile::as_it_is(&expected.path)).collect()
}

/// The rejection of `found`, unless it passes for `answer`. A checker program judges standard output alone.
pub fn difference(problem: &Problem, effect: &Effect, answer: &TestFile, found: &File) -> Result<Option<Judgement>> {
    if answer.equals(found)? {
        return Ok(None);
    }
    let stored = answer.bytes()?;
    if let Effect::ExitCode(_) = effect {
        let [wanted, found] =
            [stored, buffer::bytes(found)?].map(|code| text::visible(test_text::even_out(&code).trim_ascii()));
        let message = format!("the exit code is {found}, and should be {wanted}");
        return Ok((wanted != found).then(|| Judgement::new(false, Some(message))));
    }
    let wanted = if problem.tests.clean_text { test_text::even_out(&stored) } else { stored[..].into() };
    let (rule, decimal_comma) = match problem.task.checker() {
        // Among other bytes, those of blanks and letters are data like any.
        _ if wanted.contains(&0) => (BYTES, false),
        Checker::Compare { rule, decimal_comma } => (*rule, *decimal_comma),
        Checker::Match(matching) => (matching.whole_comparison(), matching.decimal_comma),
        _ => (TOKENS, false),
    };
    let judgement = checker::by_rule(rule, decimal_comma, &buffer::sealed(&wanted[..])?, found)?;
    if judgement.is_accepted {
        return Ok(None);
    }
    let message = Some(format!("{effect} differs: {}", judgement.reason().replacen("the output", "it", 1)));
    // Hints about a near miss speak of the output.
    Ok(Some(Judgement { message, hints: Vec::new(), ..judgement }))
}

/// The place among the case's effects of the first one on which `found` contradicts `answers`, and how it does.
pub fn first_difference(
    problem: &Problem,
    case: &Case,
    answers: &[TestFile],
    found: &[TestFile],
) -> Result<Option<(usize, String)>> {
    for (at, expected) in case.expected().iter().enumerate() {
        if let Some(rejection) = difference(problem, &expected.effect, &answers[at], &found[at].open()?)? {
            return Ok(Some((at, rejection.reason())));
        }
    }
    Ok(None)
}
