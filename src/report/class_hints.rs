//! What the teacher is told once for the whole class: the causes that submissions share, the settings that would
//! forgive them, the marks that an inspection left open or gave to nobody, and that feedback shows no case.

use crate::model::{Finding, HintKind, Inspection, Verdict, text};
use crate::record::{ProblemRecord, Record, SubmissionRecord};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const NAMES_SHOWN: usize = 10;

/// The submissions to a problem by their kinds of hint, the largest group first. One can be in several.
pub fn groups<'a>(record: &'a Record, problem: &'a ProblemRecord) -> Vec<(HintKind, Vec<&'a SubmissionRecord>)> {
    let mut by_kind: BTreeMap<HintKind, Vec<_>> = BTreeMap::new();
    for submission in record.submissions_to(problem) {
        for &kind in &submission.hint_kinds {
            by_kind.entry(kind).or_default().push(submission);
        }
    }
    let mut groups = Vec::from_iter(by_kind);
    groups.sort_by_key(|(kind, submissions)| (*kind == HintKind::Other, Reverse(submissions.len())));
    groups
}

pub fn findings(record: &Record) -> Vec<Finding> {
    let mut findings = Vec::new();
    for problem in &record.problems {
        let mut own = undecided_marks(record, problem);
        own.extend(marks_that_nobody_earns(record, problem));
        for (kind, submissions) in groups(record, problem) {
            own.extend(about_group(kind, &submissions));
        }
        findings.extend(own.into_iter().map(|finding| finding.problem(&problem.name)));
    }
    findings.extend(about_secrecy(record));
    findings
}

/// The warning about the problems on which someone fails, and feedback can show no case.
fn about_secrecy(record: &Record) -> Option<Finding> {
    let mut names = Vec::new();
    for problem in &record.problems {
        // Whoever hands in outputs has the inputs already.
        let programs = record.submissions_to(problem).filter(|submission| submission.language.is_some());
        let mut cases = programs.flat_map(|submission| &submission.cases);
        let has_failure = cases.any(|case| case.verdict.is_failure() && case.verdict != Verdict::JudgeError);
        if has_failure && !problem.reveals_first_failure && problem.cases.iter().all(|case| !case.public) {
            names.push(&problem.name);
        }
    }
    if names.is_empty() || record.contest.is_some() {
        return None;
    }
    let message =
        format!("no case is public in {}, so feedback shows nobody a case that they fail", text::list(names, 10));
    let help = "make some public, as those in a folder sample/ are, or set `reveal = \"first-failure\"` to show each contestant one";
    Some(Finding::warning(message).help(help))
}

fn about_group(kind: HintKind, submissions: &[&SubmissionRecord]) -> Option<Finding> {
    let mut changes_by_setting: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for submission in submissions {
        for forgiven in submission.forgiven.iter().filter(|forgiven| forgiven.kind == kind) {
            let (now, at_most) = (submission.test_score?, if forgiven.is_upper_bound { "at most " } else { "" });
            let change = format!("{} ({now} to {at_most}{})", submission.contestant, forgiven.test_score);
            changes_by_setting.entry(&forgiven.setting).or_default().push(change);
        }
    }
    let mut parts = vec![kind.counted(submissions.len())];
    for (setting, changes) in changes_by_setting {
        parts.push(format!("with {setting} these scores would change: {}", text::names(changes, NAMES_SHOWN)));
    }
    if parts.len() > 1 {
        return Some(Finding::note(parts.join("; ")));
    }
    let names = text::names(submissions.iter().map(|one| &one.contestant), NAMES_SHOWN);
    let message = format!("{}: {names}", parts[0]);
    Some(if kind.is_flaw_of_tests() { Finding::warning(message) } else { Finding::note(message) }.help(kind.advice()?))
}

/// A warning for each reason why a mark is still pending.
fn undecided_marks(record: &Record, problem: &ProblemRecord) -> Vec<Finding> {
    let mut names_by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for submission in record.submissions_to(problem) {
        for item in &submission.marking.pending {
            if let Some(Inspection::Undecided(reason)) = submission.inspections.get(item) {
                names_by_reason.entry((item, reason)).or_default().push(&submission.contestant);
            }
        }
    }
    let mut warnings = Vec::new();
    for ((item, reason), names) in names_by_reason {
        let message = format!("`{}` is pending for {}: {reason}", text::visible(item), text::names(names, NAMES_SHOWN));
        warnings.push(
            Finding::warning(message).help("enter its points in the marks sheet, or mend the cause and grade again"),
        );
    }
    warnings
}

/// The cause is then likely the problem's, such as provided code that leaks what the contestants allocate.
fn marks_that_nobody_earns(record: &Record, problem: &ProblemRecord) -> Vec<Finding> {
    let mut inspections_by_item: BTreeMap<&String, Vec<&Inspection>> = BTreeMap::new();
    for (item, inspection) in record.submissions_to(problem).flat_map(|submission| &submission.inspections) {
        inspections_by_item.entry(item).or_default().push(inspection);
    }
    let mut warnings = Vec::new();
    for (item, inspections) in inspections_by_item {
        let failures = inspections.iter().filter(|inspection| matches!(inspection, Inspection::Failed(_))).count();
        if failures > 1 && !inspections.contains(&&Inspection::Passed) {
            let warning = Finding::warning(format!("no program earns `{}`", text::visible(item)));
            warnings.push(
                warning.help("try it on your own solution: the cause may be provided code, or the tool's settings"),
            );
        }
    }
    warnings
}
