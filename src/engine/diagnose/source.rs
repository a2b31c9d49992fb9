//! Finds the cause of a crash in the program's source, or in what its compiler said.

use crate::engine::outcome::CaseOutcome;
use crate::judge::hints::SubmissionHint;
use crate::model::{HintKind, Remark, Verdict};
use crate::toolchain::BuildPlan;

pub fn add_hints(hints: &mut Vec<SubmissionHint>, plan: &BuildPlan, warnings: &[Remark], outcomes: &[CaseOutcome]) {
    let has_derailed = outcomes.iter().any(|one| matches!(one.verdict, Verdict::RunTimeError | Verdict::TimeLimit));
    if has_derailed
        && plan.language == "cpp"
        && let Some(remark) = missing_return(warnings)
    {
        hints.retain(|hint| hint.kind != HintKind::Signal);
        hints.insert(0, SubmissionHint::for_both(HintKind::UndefinedBehaviour, remark.to_string()));
    }
    let has_scanner_run_dry = outcomes
        .iter()
        .flat_map(|outcome| &outcome.detail)
        .any(|detail| detail.stderr.contains("NoSuchElementException") && detail.stderr.contains("java.util.Scanner."));
    if has_scanner_run_dry && let Some(remark) = further_scanner(plan) {
        hints.retain(|hint| hint.kind != HintKind::EndOfInput);
        hints.insert(0, SubmissionHint::for_both(HintKind::EndOfInput, remark.to_string()));
    }
}

/// In C++, and not in C, reaching the end of such a function is undefined even if nobody uses its value.
fn missing_return(warnings: &[Remark]) -> Option<Remark> {
    let warning = warnings.iter().find(|warning| warning.text.contains("[-Wreturn-type]"))?;
    let text =
        "a function that is declared to return a value can end without `return`; return one, or declare it `void`";
    Some(Remark { place: warning.place.clone(), text: text.to_owned() })
}

fn further_scanner(plan: &BuildPlan) -> Option<Remark> {
    let text = "the program makes several Scanners for System.in, and the first swallows the input that the others \
        need; make one, and use it everywhere";
    Some(Remark { place: Some(plan.further_scanner()?), text: text.to_owned() })
}
