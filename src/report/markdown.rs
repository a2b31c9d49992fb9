//! summary.md: the run in brief, for the page of a CI job.

use super::grade::Grade;
use super::input::ReportInput;
use super::standings::{Board, Rejudging};
use super::subtasks::{self, SubtaskTable};
use super::{analysis, class_hints, similarity, wording};
use crate::files;
use crate::model::{Finding, Result, Severity, text};
use crate::record::{Command, ProblemRecord, Record, Row, Standings, SubmissionRecord};
use std::cmp::Reverse;

// GitHub drops a summary of more than 1 MiB.
const MAX_ROWS: usize = 100;
const MAX_FINDINGS: usize = 50;
const LONGEST_TEXT: usize = 400;

pub fn write(&ReportInput { record, standings, strict, out, .. }: &ReportInput) -> Result<()> {
    files::replace(&out.join("summary.md"), summary(record, standings, strict).as_bytes())
}

fn summary(record: &Record, standings: Option<&Standings>, strict: bool) -> String {
    let mut parts = vec![format!("## {}", title(record, strict)), findings_list(record)];
    parts.extend(Board::of(record, standings).iter().flat_map(standings_section));
    parts.extend(Rejudging::of(standings).iter().flat_map(rejudging_section));
    match record.command {
        Command::Grade if record.is_rejudged() => {}
        Command::Grade => parts.push(grades_table(record)),
        Command::Verify => parts.extend(record.problems.iter().map(|problem| jury_section(record, problem))),
    }
    parts.push(format!("Sandbox: {}.\n", record.sandbox));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn title(record: &Record, strict: bool) -> String {
    match record.command {
        Command::Grade => {
            let state = if record.is_complete() { "" } else { ", incomplete" };
            format!("juror grade: {}{state}", text::count(record.rows().len(), "contestant"))
        }
        Command::Verify => {
            let errors = text::count(count_findings(record, Severity::Error), "error");
            let warnings = text::count(count_findings(record, Severity::Warning), "warning");
            format!("juror verify: {} ({errors}, {warnings})", record.verify_outcome(strict))
        }
    }
}

fn count_findings(record: &Record, severity: Severity) -> usize {
    record.findings.iter().filter(|finding| finding.severity == severity).count()
}

/// The findings, from the most severe.
fn findings_list(record: &Record) -> String {
    let mut findings = record.findings.clone();
    if record.command == Command::Grade {
        findings.extend(analysis::suspect_case_warnings(record));
        findings.extend(analysis::unjudged(record));
        findings.extend(class_hints::findings(record));
        findings.extend(similarity::notes(record));
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    first_lines(findings.iter().map(finding).collect(), MAX_FINDINGS)
}

fn standings_section(board: &Board) -> Vec<String> {
    let header = ["rank", "contestant"].iter().chain(board.figures).map(|heading| (*heading).to_owned());
    let rows = board.rows.iter().map(|row| {
        let figures = row.figures.iter().map(ToString::to_string);
        [row.rank.to_string(), escaped_text(&row.contestant)].into_iter().chain(figures).collect()
    });
    [table(header.collect(), rows)].into_iter().chain(board.caveats.iter().cloned()).collect()
}

fn rejudging_section(rejudging: &Rejudging) -> Vec<String> {
    let mut parts = vec![rejudging.summary.clone()];
    for changes in &rejudging.tables {
        let header = changes.headings.iter().map(|heading| (*heading).to_owned()).collect();
        let rows = changes.rows.iter().map(|row| row.cells.iter().map(|cell| escaped_text(cell)).collect());
        parts.push(format!("### {}\n\n{}", changes.title, table(header, rows)));
    }
    parts
}

/// The grades. Rows that are not judged or pending come first, so that they are not cut off.
fn grades_table(record: &Record) -> String {
    let mut header = vec!["Contestant".to_owned()];
    header.extend(
        record.problems.iter().map(|problem| format!("{} /{}", escaped_text(&problem.name), problem.max_score)),
    );
    header.push(format!("Total /{}", record.max_total()));
    let mut rows = record.rows();
    rows.sort_by_key(|row| (row.total().is_some(), !row.is_pending()));
    table(header, rows.iter().map(row_cells))
}

fn row_cells(row: &Row) -> Vec<String> {
    let mut cells = vec![escaped_text(row.contestant)];
    cells.extend(row.cells.iter().map(|submission| submission.map(grade_cell).unwrap_or_default()));
    cells.push(Grade::total(row).text_or("not judged"));
    cells
}

fn grade_cell(submission: &SubmissionRecord) -> String {
    let late = if submission.marking.late.is_some() { ", late" } else { "" };
    let untouched = if submission.not_attempted { ", not attempted" } else { "" };
    format!("{} {}{untouched}{late}", submission.overall_verdict(), Grade::of(submission).text_or("not judged"))
}

fn jury_section(record: &Record, problem: &ProblemRecord) -> String {
    let cases = text::count(problem.cases.len(), "case");
    let limit = wording::time(problem.time_limit_us);
    let gap = analysis::time_gap(record, problem).map(|gap| format!("; {gap}")).unwrap_or_default();
    let header = ["Solution", "Expected", "Got", "Slowest"].map(String::from).into();
    let solutions = table(header, record.submissions_to(problem).map(solution_cells));
    let section = format!("### {}\n\n{cases}, time limit {limit}{gap}.\n\n{solutions}", escaped_text(&problem.name));
    match SubtaskTable::of(record, problem) {
        Some(table) => format!("{section}\n\n{}", by_subtasks(&table)),
        None => section,
    }
}

fn by_subtasks(SubtaskTable { solutions, titles }: &SubtaskTable) -> String {
    let mut header = vec!["Solution".to_owned()];
    header.extend(titles.iter().map(|title| escaped_text(title)));
    table(header, solutions.iter().map(|solution| subtask_cells(solution)))
}

fn subtask_cells(solution: &SubmissionRecord) -> Vec<String> {
    let mut cells = vec![escaped_text(&solution.contestant), subtasks::score(solution)];
    for subtask in &solution.subtasks {
        let remark = subtasks::remark(subtask).map(|remark| format!(" **{remark}**")).unwrap_or_default();
        cells.push(format!("{} {}{remark}", subtask.verdict, subtasks::points_and_time(subtask)));
    }
    cells
}

fn solution_cells(solution: &SubmissionRecord) -> Vec<String> {
    let remark = if analysis::is_unexpected(solution) { " **(unexpected)**" } else { "" };
    let got = format!("{}{remark}", wording::got(solution));
    vec![escaped_text(&solution.contestant), wording::expected(solution), got, wording::slowest_time(solution)]
}

fn finding(finding: &Finding) -> String {
    let label = match finding.severity {
        Severity::Note => "Note",
        Severity::Warning => "Warning",
        Severity::Error => "Error",
    };
    format!("- **{label}:** {}", escaped_text(finding.located().lines().next().unwrap_or_default()))
}

fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = "|---".repeat(header.len()) + "|";
    format!("{}\n{rule}\n{}", table_line(header), first_lines(rows.map(table_line).collect(), MAX_ROWS))
}

fn table_line(cells: Vec<String>) -> String {
    format!("| {} |", cells.join(" | "))
}

/// The first `count` lines, and where to find the rest.
fn first_lines(mut lines: Vec<String>, count: usize) -> String {
    if lines.len() > count {
        let rest = lines.len() - count;
        lines.truncate(count);
        lines.push(format!("\n{rest} more are in index.html."));
    }
    lines.join("\n")
}

/// Escapes text so that Markdown shows it as it is. The punctuation that is left bare means nothing inside a line.
fn escaped_text(untrusted: &str) -> String {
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
