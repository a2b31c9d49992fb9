//! A letter as plain text, for mail and terminals.

use crate::report::letter::{Failure, Letter, Outcome, Section};
use crate::report::terminal::{self, indented};

pub fn render(letter: &Letter) -> String {
    let mut parts = vec![format!("Feedback for {}", letter.contestant)];
    parts.extend(letter.sections.iter().flat_map(section));
    parts.push(format!("Graded by juror (sandbox: {}).\n", letter.sandbox));
    parts.join("\n\n")
}

fn section(section: &Section) -> Vec<String> {
    let title = format!("{}: {}, {}", section.problem, section.verdict_in_words, section.points);
    let mut parts = vec![format!("{title}\n{}", "=".repeat(title.chars().count()))];
    let comment = section.comment.iter().map(|comment| format!("comment: {comment}"));
    parts.push(section.account.iter().cloned().chain(comment).collect::<Vec<_>>().join("\n"));
    if section.is_unjudged {
        parts.push("Your work could not be judged automatically. This is not a zero.".to_owned());
    }
    parts.extend(section.compiler_log.map(|log| format!("The compiler said:\n{}", indented(log, "  "))));
    parts.extend(section.hints.iter().map(|hint| format!("Hint: {hint}")));
    if !section.cases.is_empty() {
        parts.push(format!("Cases:{}", section.cases.iter().map(outcome).collect::<String>()));
    }
    parts.extend(section.failures.iter().map(failure));
    parts.retain(|part| !part.is_empty());
    parts
}

fn outcome(case: &Outcome) -> String {
    let usage = case.usage.as_ref().map(|usage| format!(" ({usage})")).unwrap_or_default();
    format!("\n  {}: {}{usage}", case.name, case.verdict.in_words())
}

fn failure(failure: &Failure) -> String {
    let mut lines = vec![format!("{}: {}", failure.title, failure.message)];
    for (caption, content) in &failure.excerpts {
        let content = if content.is_empty() { "    (nothing)".to_owned() } else { indented(content, "    | ") };
        lines.push(format!("  {caption}:\n{content}"));
    }
    if let Some(diff) = failure.diff {
        let coloured = terminal::diff(diff, "expected", "yours");
        lines.push(format!("  first difference:\n{}", indented(&console::strip_ansi_codes(&coloured), "    ")));
    }
    lines.join("\n")
}
