//! Feedback as plain text, for mail and terminals.

use super::content::{CaseOutcome, Failure, Feedback, Section};
use crate::record::SourceRecord;
use crate::report::terminal;
use crate::report::wording::{self, indented};

pub fn render(feedback: &Feedback) -> String {
    let mut parts = vec![format!("Feedback for {}", feedback.contestant)];
    parts.extend(feedback.sections.iter().flat_map(paragraphs));
    parts.push(format!("Graded by juror (sandbox: {}).\n", feedback.sandbox));
    parts.join("\n\n")
}

fn paragraphs(section: &Section) -> Vec<String> {
    let title = format!("{}: {}, {}", section.problem, section.verdict_in_words, section.points);
    let mut parts = vec![format!("{title}\n{}", "=".repeat(title.chars().count()))];
    let mut score_lines = section.breakdown.clone();
    if let Some(comment) = &section.comment {
        score_lines.push(format!("comment: {comment}"));
    }
    parts.push(score_lines.join("\n"));
    if section.is_unjudged {
        parts.push(crate::report::wording::NOT_JUDGED.to_owned());
    }
    if let Some(log) = section.compiler_log {
        parts.push(format!("The compiler said:\n{}", indented(log, "  ")));
    }
    parts.extend(section.hints.iter().map(|hint| format!("Hint: {hint}")));
    parts.extend(wording::remarks_as_text(&section.remarks));
    if !section.cases.is_empty() {
        parts.push(format!("Cases:{}", section.cases.iter().map(case_line).collect::<String>()));
    }
    parts.extend(section.failures.iter().map(failure));
    parts.extend(section.sources.iter().map(|source| numbered(source, section)));
    parts.retain(|part| !part.is_empty());
    parts
}

fn numbered(source: &SourceRecord, section: &Section) -> String {
    let mut lines = vec![format!("Your file {}:", source.name)];
    for (line, number) in source.text.lines().zip(1..) {
        lines.push(format!("{number:5} | {line}"));
        lines.extend(section.remarks_on(source, number).iter().map(|remark| indented(remark, "      ^ ")));
    }
    lines.join("\n")
}

fn case_line(case: &CaseOutcome) -> String {
    let usage = case.usage.as_ref().map(|usage| format!(" ({usage})")).unwrap_or_default();
    format!("\n  {}: {}{usage}", case.name, case.verdict.in_words())
}

pub fn failure(failure: &Failure) -> String {
    failure_with(failure, str::to_owned)
}

/// `lay_out` gets its sentences, but not what it quotes.
pub fn failure_with(failure: &Failure, lay_out: fn(&str) -> String) -> String {
    let mut lines = vec![lay_out(&format!("{}: {}", failure.title, failure.message))];
    for (caption, content) in &failure.excerpts {
        let content = if content.is_empty() { "    (nothing)".to_owned() } else { indented(content, "    | ") };
        lines.push(format!("  {caption}:\n{content}"));
    }
    if let Some(diff) = failure.diff {
        let coloured = terminal::diff(diff, "expected", "yours");
        lines.push(format!("  first difference:\n{}", indented(&console::strip_ansi_codes(&coloured), "    ")));
    }
    lines.extend(failure.origin.map(|origin| lay_out(&format!("  {origin}"))));
    lines.join("\n")
}
