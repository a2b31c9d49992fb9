//! Holds a jury solution's results against what was promised of it.

use crate::model::{Expectation, Finding, GroupGrade, Rule, Verdict, text};
use crate::record::{CaseRecord, SubmissionRecord};

/// Every broken promise. `verdict` is that of the root group.
pub fn breaches(expectation: &Expectation, verdict: Verdict, record: &SubmissionRecord) -> Vec<Finding> {
    let is_allowed = expectation.verdicts.contains(&verdict)
        || (expectation.verdicts.is_empty() && verdict != Verdict::CompileError);
    if !is_allowed {
        return vec![wrong_verdict(expectation, verdict, record)];
    }
    let mut findings: Vec<_> =
        expectation.rules.iter().flat_map(|rule| broken(rule, record)).map(Finding::error).collect();
    let score = record.test_score.filter(|_| findings.is_empty());
    findings.extend(score.and_then(|score| match (expectation.full_marks?, score >= record.max_score) {
        (true, false) => Some(Finding::warning(format!("it scores only {score} of {}", record.max_score))),
        (false, true) => Some(Finding::warning("it is meant to be partly accepted, but gets full marks")),
        _ => None,
    }));
    findings.extend(expectation.grades.iter().filter_map(|grade| missed_grade(grade, record)));
    findings
}

/// Any failed case can meet an expected failure, since which of them names the group's verdict is up to its grader.
fn missed_grade(grade: &GroupGrade, record: &SubmissionRecord) -> Option<Finding> {
    let cases: Vec<&CaseRecord> = grade.cases.iter().filter_map(|&index| record.cases.get(index.0)).collect();
    let has_run = cases.iter().any(|case| case.verdict != Verdict::Skipped);
    let has_accepted = cases.iter().any(|case| case.verdict == Verdict::Accepted);
    let mut failures: Vec<&CaseRecord> = cases.into_iter().filter(|case| case.verdict.is_failure()).collect();
    if grade.always_accepts || (grade.accepts_any && has_accepted) {
        failures.clear();
    }
    let got = match failures.first() {
        _ if !has_run => "it was skipped".to_owned(),
        None if grade.verdicts.contains(&Verdict::Accepted) => return None,
        None => "got AC".to_owned(),
        Some(_) if failures.iter().any(|case| grade.verdicts.contains(&case.verdict)) => return None,
        Some(first) => format!("got {}", described(first)),
    };
    let message = format!("@EXPECTED_GRADES@ says {} for {}, but {got}", grade.verdicts.first()?, grade.group);
    Some(Finding::warning(message).help("correct the comment, the solution or the group's cases"))
}

/// The verdicts to show as expected.
pub fn summary(expectation: &Expectation) -> Vec<Verdict> {
    let of_rule = |rule: &Rule| Some(if rule.required.is_empty() { &rule.permitted } else { &rule.required }.clone());
    let overall = expectation.rules.iter().filter(|rule| rule.cases.is_none()).filter_map(of_rule);
    [expectation.verdicts.clone()].into_iter().chain(overall).find(|verdicts| !verdicts.is_empty()).unwrap_or_default()
}

fn wrong_verdict(expectation: &Expectation, verdict: Verdict, record: &SubmissionRecord) -> Finding {
    let expected = summary(expectation).first().map_or("it to compile".to_owned(), Verdict::to_string);
    match record.failures().find(|case| case.verdict == verdict) {
        Some(case) => Finding::error(format!("expected {expected}, got {}", described(case))),
        None if verdict == Verdict::Accepted && record.failures().next().is_none() => {
            Finding::error(format!("expected {expected}, but it passes every case"))
                .help("add a case that it fails, or move it to submissions/accepted/")
        }
        None => {
            let log = text::excerpt(record.message.as_deref().unwrap_or_default().as_bytes(), 600);
            Finding::error(format!("expected {expected}, got {verdict}\n{log}").trim_end())
        }
    }
}

fn broken(rule: &Rule, record: &SubmissionRecord) -> Vec<String> {
    let cases: Vec<&CaseRecord> = match &rule.cases {
        Some(indices) => indices.iter().filter_map(|&index| record.cases.get(index.0)).collect(),
        None => record.cases.iter().collect(),
    };
    let either = |verdicts: &[Verdict]| verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
    let scope = rule
        .cases
        .as_ref()
        .map_or("case".to_owned(), |_| format!("one of {}", text::list(cases.iter().map(|case| &case.name), 2)));
    let mut breaches = Vec::new();
    let is_forbidden =
        |case: &&&CaseRecord| case.verdict != Verdict::Skipped && !rule.permitted.contains(&case.verdict);
    if let Some(case) = cases.iter().find(is_forbidden).filter(|_| !rule.permitted.is_empty()) {
        breaches.push(format!("expected only {}, got {}", either(&rule.permitted), described(case)));
    }
    if !rule.required.is_empty() && !cases.iter().any(|case| rule.required.contains(&case.verdict)) {
        breaches.push(format!("expected {}, but no {scope} gives that", either(&rule.required)));
    }
    if let Some(wanted) = &rule.message
        && !cases.iter().filter_map(|case| case.message.as_ref()).any(|message| message.contains(wanted))
    {
        breaches.push(format!("expected the checker to say {wanted:?}, but no {scope} makes it"));
    }
    if let Some((name, least, most)) = &rule.score {
        let of_group = || record.groups.iter().find(|group| group.name == *name).map(|group| group.score);
        let score = if name.is_empty() { record.test_score } else { of_group() };
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let place = if name.is_empty() { String::new() } else { format!(" in {name}") };
        match score {
            Some(score) if (least.rounded()..=most.rounded()).contains(&score) => {}
            Some(score) => breaches.push(format!("expected a score of {range}{place}, got {score}")),
            None => breaches.push(format!("expected a score of {range}{place}, but there is none")),
        }
    }
    breaches
}

fn described(case: &CaseRecord) -> String {
    let reason = case.message.as_ref().map_or(String::new(), |message| format!(": {message}"));
    let last_words = case
        .detail
        .as_ref()
        .and_then(|detail| detail.stderr.lines().last())
        .filter(|_| case.verdict == Verdict::RunTimeError);
    format!("{} on {}{reason}{}", case.verdict, case.name, last_words.map_or(String::new(), |line| format!("\n{line}")))
}
