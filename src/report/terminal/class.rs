//! What `grade` prints: the table of grades and, for a few programs, why they fail.

use super::counterexample::counterexample;
use super::width::sentences;
use super::{styled, tables};
use crate::model::{Verdict, text};
use crate::record::{CaseRecord, Record, Row, SubmissionRecord};
use crate::report::analysis;
use crate::report::grade::{Grade, count_by_total};
use crate::report::wording::{self, indented};
use console::style;
use std::collections::BTreeMap;

/// The most programs whose failures are explained. With more, that is left to the report files.
const FEW_PROGRAMS: usize = 5;
const FAILURES_SHOWN: usize = 3;

/// All that is printed about a class.
pub fn grades(record: &Record) -> String {
    let rows = record.rows();
    let mut parts = grade_tables(record, &rows);
    if rows.iter().filter(|row| !row.is_pending()).count() > FEW_PROGRAMS {
        parts.push(totals_table(record));
    }
    let programs: Vec<_> = record.submissions.iter().filter(|one| one.verdict != Verdict::Missing).collect();
    if programs.len() <= FEW_PROGRAMS {
        for submission in programs {
            let has_failed = !matches!(submission.verdict, Verdict::Accepted | Verdict::JudgeError);
            if has_failed || submission.counterexample.is_some() || !wording::remarks(submission).is_empty() {
                parts.push(explain_submission(submission));
            }
        }
    }
    for warning in analysis::suspect_case_warnings(record) {
        parts.push(styled::finding(&warning, false));
    }
    parts.push(sentences(&closing_lines(record)));
    parts.join("\n\n")
}

fn grade_tables(record: &Record, rows: &[Row]) -> Vec<String> {
    let mut header = vec!["contestant".to_owned()];
    header.extend(record.problems.iter().map(|problem| format!("{} /{}", problem.name, problem.max_score)));
    header.push(format!("total /{}", record.max_total()));
    let rows: Vec<_> = rows.iter().map(row_cells).collect();
    tables::within_terminal(&header, &rows)
}

fn row_cells(row: &Row) -> Vec<String> {
    let mut cells = vec![text::name(row.contestant)];
    cells.extend(row.cells.iter().map(|submission| submission.map(grade_cell).unwrap_or_default()));
    cells.push(Grade::total(row).text_or("-"));
    cells
}

fn grade_cell(submission: &SubmissionRecord) -> String {
    let late = if submission.marking.late.is_some() { " late" } else { "" };
    let attempt = match (&submission.attempt, submission.other_attempts.len()) {
        (Some(attempt), others @ 1..) => format!(" (attempt {} of {})", attempt.number, others + 1),
        _ => String::new(),
    };
    let untouched = if submission.not_attempted { " not attempted" } else { "" };
    format!(
        "{:3} {}{untouched}{late}{attempt}",
        styled::verdict(submission.overall_verdict()),
        Grade::of(submission).text_or("-")
    )
}

fn totals_table(record: &Record) -> String {
    let rows = count_by_total(record).into_iter().map(|(total, count)| vec![total, count.to_string()]);
    tables::table(vec!["total".to_owned(), "contestants".to_owned()], rows)
}

fn explain_submission(submission: &SubmissionRecord) -> String {
    let title = style(text::name(&format!("{}, {}", submission.contestant, submission.problem))).bold();
    if submission.not_attempted {
        return sentences(&format!("{title}: not attempted, as it is the starter code"));
    }
    let mut lines = vec![sentences(&format!("{title}: {}", wording::verdict(submission)))];
    if let Some(log) = &submission.message {
        lines.push(indented(&first_lines(log, 20), "  | "));
    }
    lines.extend(submission.failures().take(FAILURES_SHOWN).map(explain_case));
    let more: Vec<_> =
        submission.failures().skip(FAILURES_SHOWN).map(|case| format!("{} {}", case.name, case.verdict)).collect();
    if !more.is_empty() {
        lines.push(sentences(&format!("  also {}", text::list(more, 2))));
    }
    lines.extend(submission.hints.iter().map(styled::hint));
    for list in wording::remarks_as_text(&wording::remarks(submission)) {
        lines.push(sentences(&indented(&list, "  ")));
    }
    if let Some(found) = &submission.counterexample {
        lines.push(format!("  counterexample:\n{}", counterexample(found, "    ")));
    }
    lines.join("\n")
}

fn explain_case(case: &CaseRecord) -> String {
    let usage = wording::usage(case).map(|usage| format!(" ({usage})")).unwrap_or_default();
    let mut lines = vec![sentences(&format!("  {} {}{usage}", styled::verdict(case.verdict), case.name))];
    if let Some(message) = &case.message {
        lines.push(sentences(&indented(message, "    ")));
    }
    if let Some(detail) = &case.detail {
        if let Some(diff) = &detail.diff {
            lines.push(indented(&styled::diff(diff, "expected", "output"), "    "));
        }
        if let Some(transcript) = &detail.transcript {
            let start = indented(&first_lines(transcript, 12), "    | ");
            lines.push(format!("    conversation (> is the program):\n{start}"));
        }
        if !detail.stderr.is_empty() {
            lines.push(indented(&first_lines(&detail.stderr, 8), "    stderr | "));
        }
    }
    lines.join("\n")
}

/// How many got each verdict, in which sandbox, and who was run again alone.
fn closing_lines(record: &Record) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    let mut borderline = Vec::new();
    for submission in &record.submissions {
        *counts.entry(submission.overall_verdict()).or_default() += 1;
        if submission.cases.iter().any(|case| case.borderline) {
            borderline.push(format!("{} ({})", submission.contestant, submission.problem));
        }
    }
    let mut lines = format!("{}; sandbox: {}", styled::counts(&counts), record.sandbox);
    if !borderline.is_empty() {
        lines += &format!("\nborderline times, run again alone: {}", text::list(borderline, 5));
    }
    lines
}

fn first_lines(text: &str, count: usize) -> String {
    let mut lines: Vec<String> = text.lines().take(count).map(|line| text::excerpt(line.as_bytes(), 200)).collect();
    if text.lines().nth(count).is_some() {
        lines.push("…".to_owned());
    }
    lines.join("\n")
}
