//! Results as terminal text. Colour only ever repeats what the words say.

use super::grades::{self, Grade};
use super::{counterexample, fit, insight};
use crate::model::units::{Size, Time};
use crate::model::{Diff, Finding, Severity, Verdict, text};
use crate::record::{CaseRecord, Record, SubmissionRecord};
use comfy_table::{Table, presets};
use console::{StyledObject, style};
use std::{collections::BTreeMap, time::Duration};

/// With more programs than this, failures are left to the report files.
const FEW_PROGRAMS: usize = 5;
const FAILURES_SHOWN: usize = 3;

pub fn grades(record: &Record) -> String {
    let mut header = vec!["contestant".to_owned()];
    header.extend(record.problems.iter().map(|problem| format!("{} /{}", problem.name, problem.max_score)));
    header.push(format!("total /{}", record.max_total()));
    let shown = |grade: Grade| if matches!(grade, Grade::Unjudged) { "-".to_owned() } else { grade.to_string() };
    let rows = record.rows().into_iter().map(|row| {
        let cell = |one: &SubmissionRecord| {
            let late = if one.marking.late.is_some() { " late" } else { "" };
            format!("{:3} {}{late}", verdict(one.overall_verdict()), shown(Grade::of(one)))
        };
        let cells = row.cells.iter().map(|submission| submission.map(cell).unwrap_or_default());
        [text::name(row.contestant)].into_iter().chain(cells).chain([shown(Grade::total(&row))]).collect()
    });
    let mut parts = fitted(header, rows.collect());
    if record.rows().iter().filter(|row| !row.is_pending()).count() > FEW_PROGRAMS {
        let counts = grades::totals(record).into_iter().map(|(total, count)| vec![total, count.to_string()]);
        parts.push(table(vec!["total".to_owned(), "contestants".to_owned()], counts));
    }
    let programs: Vec<_> =
        record.submissions.iter().filter(|submission| submission.verdict != Verdict::Missing).collect();
    if programs.len() <= FEW_PROGRAMS {
        let failed = programs.iter().filter(|one| {
            ![Verdict::Accepted, Verdict::JudgeError].contains(&one.verdict) || one.counterexample.is_some()
        });
        parts.extend(failed.map(|submission| failures(submission)));
    }
    for problem in &record.problems {
        let warn = |suspect: insight::Suspect| finding(&suspect.finding(problem), false);
        parts.extend(insight::suspects(record, problem).into_iter().map(warn));
    }
    parts.push(tally(record));
    parts.join("\n\n")
}

pub fn jury(record: &Record) -> String {
    let mut parts = Vec::new();
    for problem in &record.problems {
        let limit = Time(Duration::from_micros(problem.time_limit_us));
        let title = format!(
            "{}: {}, time limit {limit}",
            style(&problem.name).bold(),
            text::count(problem.cases.len(), "case")
        );
        let row = |solution: &SubmissionRecord| {
            let expected: Vec<_> = solution.expected.iter().map(|verdict| verdict.code()).collect();
            let time = solution
                .slowest()
                .and_then(|case| case.cpu_us)
                .map(|time| Time(Duration::from_micros(time)).to_string());
            let got = match solution.overall_verdict() {
                got if insight::is_unexpected(solution) => style(format!("{got} (unexpected)")).red().to_string(),
                Verdict::JudgeError => verdict(Verdict::JudgeError).to_string(),
                got => style(got).green().to_string(),
            };
            vec![text::visible(&solution.contestant), expected.join("/"), got, time.unwrap_or_default()]
        };
        let rows: Vec<_> =
            record.submissions.iter().filter(|solution| solution.problem == problem.name).map(row).collect();
        let header = ["solution", "expected", "got", "slowest"].map(String::from).into();
        let mut lines = vec![title];
        lines.extend((!rows.is_empty()).then(|| fitted(header, rows)).into_iter().flatten());
        lines.extend(insight::TimeGap::of(record, problem).sentence());
        parts.push(lines.join("\n"));
    }
    parts.join("\n\n")
}

/// Each reason for JE once, with those whom it concerns.
pub fn unjudged(record: &Record) -> Vec<Finding> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for submission in
        record.submissions.iter().filter(|one| one.verdict == Verdict::JudgeError && !one.marking.overridden)
    {
        by_reason
            .entry((&submission.problem, submission.message.as_deref().unwrap_or_default()))
            .or_default()
            .push(&submission.contestant);
    }
    let errors = record.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let told: Vec<String> = errors.map(Finding::located).collect();
    let finding = |((problem, reason), names): ((&String, &str), Vec<&String>)| {
        let is_told = told.iter().any(|error| reason.starts_with(error));
        let reason = if is_told { "see the errors in its tests" } else { reason };
        Finding::error(format!("could not judge {}: {reason}", text::names(names, 3))).problem(problem)
    };
    by_reason.into_iter().map(finding).collect()
}

/// `to_stderr` decides whose support for colour counts.
pub fn finding(finding: &Finding, to_stderr: bool) -> String {
    let label = match finding.severity {
        Severity::Note => style("note").cyan(),
        Severity::Warning => style("warning").yellow(),
        Severity::Error => style("error").red(),
    };
    let label = if to_stderr { label.bold().for_stderr() } else { label.bold() };
    let body = text::prose(&crate::model::Fault::from(finding).to_string());
    // A line that starts with `::` would be a command to GitHub Actions.
    format!("{label}: {}", body.replace("\n::", "\n| ::").replace('\n', "\n  "))
}

pub fn diff(diff: &Diff, old: &str, new: &str) -> String {
    let mut lines = vec![format!("{}  {}", style(format!("- {old}")).red(), style(format!("+ {new}")).green())];
    for line in &diff.lines {
        let (sign, look) = match (line.answer_line, line.output_line) {
            (Some(_), None) => ('-', console::Style::new().red()),
            (None, Some(_)) => ('+', console::Style::new().green()),
            _ => (' ', console::Style::new()),
        };
        let number = line.answer_line.or(line.output_line).unwrap_or_default();
        let (start, end) = line.mark.filter(|&(start, end)| line.text.get(start..end).is_some()).unwrap_or_default();
        let before = look.apply_to(format!("{sign} {number:>3} | {}", &line.text[..start]));
        lines.push(format!(
            "{before}{}{}",
            look.apply_to(&line.text[start..end]).reverse(),
            look.apply_to(&line.text[end..])
        ));
    }
    lines.join("\n")
}

pub fn table(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().map(|title| style(title).bold().to_string()))
        .add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, fit::GAP as u16));
    }
    table.trim_fmt()
}

pub fn indented(text: &str, by: &str) -> String {
    text.lines().map(|line| format!("{by}{line}")).collect::<Vec<_>>().join("\n")
}

/// As many tables as it takes to stay within the terminal.
fn fitted(header: Vec<String>, mut rows: Vec<Vec<String>>) -> Vec<String> {
    rows.insert(0, header);
    let tables = fit::split(&rows, fit::terminal_width()).into_iter();
    tables.map(|mut rows| table(rows.remove(0), rows.into_iter())).collect()
}

fn failures(submission: &SubmissionRecord) -> String {
    let who = style(text::name(&format!("{}, {}", submission.contestant, submission.problem))).bold();
    let mut lines = vec![format!("{who}: {}", insight::verdict_in_words(submission))];
    lines.extend(submission.message.iter().map(|log| indented(&first_lines(log, 20), "  | ")));
    lines.extend(submission.failures().take(FAILURES_SHOWN).map(|case| indented(&failure(case), "  ")));
    let more: Vec<_> =
        submission.failures().skip(FAILURES_SHOWN).map(|case| format!("{} {}", case.name, case.verdict)).collect();
    if !more.is_empty() {
        lines.push(format!("  also {}", text::list(more, 2)));
    }
    lines.extend(submission.hints.iter().map(|hint| format!("  {}: {hint}", style("hint").cyan())));
    if let Some(found) = &submission.counterexample {
        lines.push(format!("  counterexample:\n{}", indented(&counterexample::in_words(found), "    ")));
    }
    lines.join("\n")
}

fn failure(case: &CaseRecord) -> String {
    let used = case
        .cpu_us
        .zip(case.memory_bytes)
        .map(|(cpu, memory)| format!(" ({}, {})", Time(Duration::from_micros(cpu)), Size(memory)));
    let mut lines = vec![format!("{} {}{}", verdict(case.verdict), case.name, used.unwrap_or_default())];
    lines.extend(case.message.iter().map(|message| indented(message, "  ")));
    if let Some(detail) = &case.detail {
        lines.extend(detail.diff.iter().map(|lines| indented(&diff(lines, "expected", "output"), "  ")));
        lines.extend(
            detail.transcript.iter().map(|talk| {
                format!("  conversation (> is the program):\n{}", indented(&first_lines(talk, 12), "  | "))
            }),
        );
        lines.extend((!detail.stderr.is_empty()).then(|| indented(&first_lines(&detail.stderr, 8), "  stderr | ")));
    }
    lines.join("\n")
}

fn tally(record: &Record) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    record.submissions.iter().for_each(|submission| *counts.entry(submission.overall_verdict()).or_default() += 1);
    let counts: Vec<_> = counts.iter().map(|(kind, count)| format!("{count} {}", verdict(*kind))).collect();
    let mut tally = format!("{}; sandbox: {}", counts.join(", "), record.sandbox);
    let is_borderline = |submission: &&SubmissionRecord| submission.cases.iter().any(|case| case.borderline);
    let borderline: Vec<_> = record
        .submissions
        .iter()
        .filter(is_borderline)
        .map(|one| format!("{} ({})", one.contestant, one.problem))
        .collect();
    if !borderline.is_empty() {
        tally += &format!("\nborderline times, run again alone: {}", text::list(borderline, 5));
    }
    tally
}

fn first_lines(text: &str, most: usize) -> String {
    let mut lines: Vec<String> = text.lines().take(most).map(|line| text::excerpt(line.as_bytes(), 200)).collect();
    lines.extend(text.lines().nth(most).map(|_| "…".to_owned()));
    lines.join("\n")
}

fn verdict(verdict: Verdict) -> StyledObject<Verdict> {
    match verdict {
        Verdict::Accepted => style(verdict).green(),
        Verdict::JudgeError => style(verdict).magenta().bold(),
        Verdict::Missing | Verdict::Skipped => style(verdict).dim(),
        Verdict::CompileError => style(verdict).yellow(),
        _ => style(verdict).red(),
    }
}
