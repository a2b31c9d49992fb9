//! summary.md: the run in brief, for the page of a CI job.

use super::{grades::Grade, insight, terminal};
use crate::model::{Finding, Severity, Verdict, text};
use crate::record::{Command, ProblemRecord, Record, Row, SubmissionRecord};
use std::cmp::Reverse;

// GitHub drops a summary of more than 1 MiB.
const MOST_ROWS: usize = 100;
const MOST_FINDINGS: usize = 50;
const LONGEST_TEXT: usize = 400;

pub fn summary(record: &Record, strict: bool) -> String {
    let mut findings = record.findings.clone();
    let (title, tables) = match record.command {
        Command::Grade => {
            for problem in &record.problems {
                findings.extend(insight::suspects(record, problem).iter().map(|suspect| suspect.finding(problem)));
            }
            findings.extend(terminal::unjudged(record));
            let state = if record.is_complete() { "" } else { ", incomplete" };
            let title = format!("juror grade: {}{state}", text::count(record.rows().len(), "contestant"));
            (title, vec![grades(record)])
        }
        Command::Verify => {
            let (outcome, counts) = (insight::check_outcome(record, strict), insight::finding_counts(record));
            let tables = record.problems.iter().map(|problem| jury(record, problem));
            (format!("juror verify: {outcome} ({counts})"), tables.collect())
        }
    };
    findings.sort_by_key(|finding| Reverse(finding.severity));
    let mut parts = vec![format!("## {title}"), capped(findings.iter().map(finding).collect(), MOST_FINDINGS)];
    parts.extend(tables);
    parts.push(format!("Sandbox: {}.\n", record.sandbox));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn grades(record: &Record) -> String {
    let mut header = vec!["Contestant".to_owned()];
    header.extend(record.problems.iter().map(|problem| format!("{} /{}", literal(&problem.name), problem.max_score)));
    header.push(format!("Total /{}", record.max_total()));
    let shown =
        |grade| if matches!(grade, Grade::Unjudged) { "not judged".to_owned() } else { Grade::to_string(&grade) };
    let cell = |one: &SubmissionRecord| {
        let late = if one.marking.late.is_some() { ", late" } else { "" };
        format!("{} {}{late}", one.overall_verdict(), shown(Grade::of(one)))
    };
    let line = |row: &Row| {
        let cells = row.cells.iter().map(|submission| submission.map(cell).unwrap_or_default());
        [literal(row.contestant)].into_iter().chain(cells).chain([shown(Grade::total(row))]).collect()
    };
    let mut rows = record.rows();
    rows.sort_by_key(|row| (row.total().is_some(), !row.is_pending()));
    table(header, rows.iter().map(line))
}

fn jury(record: &Record, problem: &ProblemRecord) -> String {
    let line = |solution: &SubmissionRecord| {
        let expected: Vec<_> = solution.expected.iter().copied().map(Verdict::code).collect();
        let remark = if insight::is_unexpected(solution) { " **(unexpected)**" } else { "" };
        let slowest = solution.slowest().and_then(|case| case.cpu_us).map(|time| insight::time(time).to_string());
        let got = format!("{}{remark}", solution.overall_verdict());
        vec![literal(&solution.contestant), expected.join("/"), got, slowest.unwrap_or_default()]
    };
    let (cases, limit) = (text::count(problem.cases.len(), "case"), insight::time(problem.time_limit_us));
    let gap = insight::TimeGap::of(record, problem).sentence().map(|gap| format!("; {gap}")).unwrap_or_default();
    let header = ["Solution", "Expected", "Got", "Slowest"].map(String::from).into();
    let solutions = table(header, insight::submissions_to(record, problem).map(line));
    format!("### {}\n\n{cases}, time limit {limit}{gap}.\n\n{solutions}", literal(&problem.name))
}

fn finding(finding: &Finding) -> String {
    let label = match finding.severity {
        Severity::Note => "Note",
        Severity::Warning => "Warning",
        Severity::Error => "Error",
    };
    format!("- **{label}:** {}", literal(finding.located().lines().next().unwrap_or_default()))
}

fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = "|---".repeat(header.len()) + "|";
    format!("{}\n{rule}\n{}", line(header), capped(rows.map(line).collect(), MOST_ROWS))
}

fn capped(mut lines: Vec<String>, most: usize) -> String {
    let rest = lines.len().saturating_sub(most);
    lines.truncate(most);
    lines.extend((rest > 0).then(|| format!("\n{rest} more are in index.html.")));
    lines.join("\n")
}

/// Markdown lets any ASCII punctuation be escaped. What is left bare here means nothing inside a line.
fn literal(untrusted: &str) -> String {
    let shown = &untrusted[..untrusted.floor_char_boundary(LONGEST_TEXT)];
    let mut escaped = String::new();
    for c in text::name(shown).chars() {
        if c.is_ascii_punctuation() && !",;/'\"-".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    if shown.len() < untrusted.len() {
        escaped.push('…');
    }
    escaped
}
