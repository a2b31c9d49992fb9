//! Finds the cause of a crash in the program's source.

use crate::engine::outcome::CaseOutcome;
use crate::judge::hints::SubmissionHint;
use crate::model::{HintKind, Remark};
use crate::toolchain::BuildPlan;

pub fn add_hints(hints: &mut Vec<SubmissionHint>, plan: &BuildPlan, outcomes: &[CaseOutcome]) {
    let has_scanner_run_dry = outcomes
        .iter()
        .flat_map(|outcome| &outcome.detail)
        .any(|detail| detail.stderr.contains("NoSuchElementException") && detail.stderr.contains("java.util.Scanner."));
    if has_scanner_run_dry && let Some(remark) = further_scanner(plan) {
        hints.retain(|hint| hint.kind != HintKind::EndOfInput);
        hints.insert(0, SubmissionHint::for_both(HintKind::EndOfInput, remark.to_string()));
    }
}

fn further_scanner(plan: &BuildPlan) -> Option<Remark> {
    let text = "the program makes several Scanners for System.in, and the first swallows the input that the others \
        need; make one, and use it everywhere";
    Some(Remark { place: Some(plan.further_scanner()?), text: text.to_owned() })
}
