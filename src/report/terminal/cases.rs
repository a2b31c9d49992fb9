//! `grade --case`: all that is known about a few runs, as terminal text.

use super::styled;
use super::width::sentences;
use crate::model::{Verdict, text};
use crate::record::{CaseRecord, Record, SubmissionRecord, TestRecord};
use crate::report::wording::{self, indented};
use console::style;

pub fn cases(record: &Record) -> String {
    let mut parts = Vec::new();
    for problem in &record.problems {
        parts.extend(problem.cases.iter().map(|case| test(&problem.name, case)));
        parts.extend(record.submissions.iter().filter(|one| one.problem == problem.name).flat_map(each_attempt));
    }
    parts.join("\n\n")
}

fn test(problem: &str, case: &TestRecord) -> String {
    let mut lines = vec![style(text::visible(format!("{problem}/{}", case.name))).bold().to_string()];
    add_excerpt(&mut lines, "about", case.description.as_deref().unwrap_or_default());
    add_excerpt(&mut lines, "run", case.command.as_deref().unwrap_or_default());
    add_excerpt(&mut lines, "files", case.files.as_deref().unwrap_or_default());
    add_excerpt(&mut lines, "input", case.input.as_deref().unwrap_or_default());
    add_excerpt(&mut lines, "answer", case.answer.as_deref().unwrap_or_default());
    lines.join("\n")
}

fn each_attempt(latest: &SubmissionRecord) -> Vec<String> {
    latest.all_attempts().into_iter().map(|one| submission(one, !latest.other_attempts.is_empty())).collect()
}

fn submission(submission: &SubmissionRecord, is_one_of_several: bool) -> String {
    let mut title = format!("{}, {}", submission.contestant, submission.problem);
    if is_one_of_several && let Some(attempt) = &submission.attempt {
        title += &format!(", {}", attempt.in_words());
    }
    let who = style(text::visible(title)).bold();
    let mut lines = vec![sentences(&format!("{who}: {}", submission.verdict.in_words()))];
    if let Some(message) = &submission.message {
        lines.push(indented(&text::printable(message.as_bytes()), "  | "));
    }
    let ran = submission.cases.iter().filter(|case| case.verdict != Verdict::Skipped);
    lines.extend(ran.map(run));
    lines.extend(submission.hints.iter().map(styled::hint));
    lines.join("\n")
}

fn run(case: &CaseRecord) -> String {
    let usage = wording::full_usage(case).map(|usage| format!(" ({usage})")).unwrap_or_default();
    let mut lines = vec![sentences(&format!("  {} {}{usage}", case.verdict, text::visible(&case.name)))];
    if let Some(message) = &case.message {
        lines.push(sentences(&indented(message, "    ")));
    }
    if let Some(detail) = &case.detail {
        let mut quotes = Vec::new();
        if let Some(diff) = &detail.diff {
            quotes.push(indented(&styled::diff(diff, "expected", "output"), "  "));
        }
        add_excerpt(&mut quotes, "output", &detail.output);
        add_excerpt(&mut quotes, "stderr", &detail.stderr);
        add_excerpt(&mut quotes, "talk", detail.transcript.as_deref().unwrap_or_default());
        lines.extend(quotes.iter().map(|quote| indented(quote, "  ")));
    }
    lines.join("\n")
}

fn add_excerpt(lines: &mut Vec<String>, label: &str, text: &str) {
    if !text.is_empty() {
        lines.push(indented(text, &format!("  {label:6} | ")));
    }
}
