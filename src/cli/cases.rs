//! `grade --case`: all that is known about a few runs, as terminal text.

use crate::model::units::{Size, Time};
use crate::model::{Verdict, text};
use crate::record::{CaseRecord, Record, SubmissionRecord, TestRecord};
use crate::report::terminal::{self, indented};
use console::style;
use std::time::Duration;

pub fn show(record: &Record) -> String {
    let mut parts = Vec::new();
    for problem in &record.problems {
        parts.extend(problem.cases.iter().map(|case| test(&problem.name, case)));
        parts.extend(record.submissions.iter().filter(|one| one.problem == problem.name).map(submission));
    }
    parts.join("\n\n")
}

fn test(problem: &str, case: &TestRecord) -> String {
    let mut lines = vec![style(text::visible(format!("{problem}/{}", case.name))).bold().to_string()];
    lines.extend(case.input.iter().filter_map(|input| quoted("input", input)));
    lines.extend(case.answer.iter().filter_map(|answer| quoted("answer", answer)));
    lines.join("\n")
}

fn submission(submission: &SubmissionRecord) -> String {
    let who = style(text::visible(format!("{}, {}", submission.contestant, submission.problem))).bold();
    let mut lines = vec![format!("{who}: {}", submission.verdict.in_words())];
    lines.extend(submission.message.iter().map(|message| indented(&text::printable(message.as_bytes()), "  | ")));
    let ran = submission.cases.iter().filter(|case| case.verdict != Verdict::Skipped);
    lines.extend(ran.map(|case| indented(&run(case), "  ")));
    lines.extend(submission.hints.iter().map(|hint| format!("  {}: {hint}", style("hint").cyan())));
    lines.join("\n")
}

fn run(case: &CaseRecord) -> String {
    let time = |micros| Time(Duration::from_micros(micros));
    let used = case.cpu_us.zip(case.wall_us).zip(case.memory_bytes);
    let used = used.map(|((cpu, wall), memory)| format!(" (CPU {}, wall {}, {})", time(cpu), time(wall), Size(memory)));
    let mut lines = vec![format!("{} {}{}", case.verdict, text::visible(&case.name), used.unwrap_or_default())];
    lines.extend(case.message.iter().map(|message| indented(message, "  ")));
    if let Some(detail) = &case.detail {
        lines.extend(detail.diff.iter().map(|diff| indented(&terminal::diff(diff, "expected", "output"), "  ")));
        lines.extend(quoted("output", &detail.output));
        lines.extend(quoted("stderr", &detail.stderr));
        lines.extend(detail.transcript.iter().filter_map(|transcript| quoted("talk", transcript)));
    }
    lines.join("\n")
}

fn quoted(label: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| indented(text, &format!("  {label:6} | ")))
}
