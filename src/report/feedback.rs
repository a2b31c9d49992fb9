//! feedback/: one file for each contestant, and a zip of them that Moodle takes back.

use super::terminal::{self, indented};
use crate::files::{self, write_atomically};
use crate::model::units::{Size, Time};
use crate::model::{Context, Result, Verdict, text};
use crate::record::{CaseRecord, ProblemRecord, Record, Row, SubmissionRecord, TestRecord};
use std::collections::HashSet;
use std::io::Write;
use std::{fs, path::Path, time::Duration};

/// Lists the files that juror wrote, so that only those are ever removed.
const MANIFEST: &str = ".written-by-juror";

pub fn write(record: &Record, out: &Path) -> Result<()> {
    let folder = out.join("feedback");
    fs::create_dir_all(&folder).cannot("write to", &folder)?;
    let (mut names, mut taken, mut for_moodle) = (Vec::new(), HashSet::new(), Vec::new());
    for row in record.rows() {
        let (name, letter) = (file_stem(row.contestant, &mut taken) + ".txt", letter(record, &row));
        files::replace(&folder.join(&name), letter.as_bytes())?;
        names.push(name);
        let contestant = record.contestants.iter().find(|contestant| contestant.name == row.contestant);
        for_moodle
            .extend(contestant.and_then(|contestant| contestant.feedback_folder.as_ref()).map(|place| (place, letter)));
    }
    // A file left from an earlier class could be sent to the wrong person.
    let earlier = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    for stale in earlier.lines().filter(|name| !name.contains('/') && !names.iter().any(|kept| kept == name)) {
        let _ = fs::remove_file(folder.join(stale));
    }
    files::replace(&folder.join(MANIFEST), names.join("\n").as_bytes())?;
    let archive = out.join("feedback-moodle.zip");
    if for_moodle.is_empty() {
        let _ = fs::remove_file(archive);
        return Ok(());
    }
    write_atomically(&archive, |file| {
        let mut zip = zip::ZipWriter::new(file);
        for (place, letter) in for_moodle {
            zip.start_file(format!("{place}/feedback.txt"), zip::write::SimpleFileOptions::default())?;
            zip.write_all(letter.as_bytes())?;
        }
        Ok(zip.finish().map(drop)?)
    })
}

/// A name that every file system takes, and that no other contestant has in any letter case.
fn file_stem(contestant: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_control() || "/\\:*?\"<>|".contains(c) { '_' } else { c };
    let stem: String = contestant.trim_start_matches('.').chars().map(safe).collect();
    let stem = if stem.is_empty() { "_" } else { &stem[..stem.floor_char_boundary(200)] };
    let mut candidates = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem} ({number})") });
    candidates.find(|candidate| taken.insert(candidate.to_lowercase())).expect("the numbers never end")
}

fn letter(record: &Record, row: &Row) -> String {
    let mut parts = vec![format!("Feedback for {}", text::visible(row.contestant))];
    for (problem, submission) in record.problems.iter().zip(&row.cells) {
        parts.extend(submission.iter().flat_map(|submission| section(problem, submission)));
    }
    parts.push(format!("Graded by juror (sandbox: {}).\n", record.sandbox));
    console::strip_ansi_codes(&parts.join("\n\n")).into_owned()
}

fn section(problem: &ProblemRecord, submission: &SubmissionRecord) -> Vec<String> {
    let marking = &submission.marking;
    let points = submission
        .score
        .map_or("no score yet".to_owned(), |score| format!("{score} of {} points", submission.max_score));
    let so_far = if marking.pending.is_empty() { "" } else { " so far" };
    let title = format!("{}: {}, {points}{so_far}", problem.name, submission.verdict.in_words());
    let mut parts = vec![format!("{title}\n{}", "=".repeat(title.chars().count()))];

    let mut account: Vec<String> = submission
        .groups
        .iter()
        .map(|group| format!("{}: {} of {}", group.name, group.score, group.max_score))
        .collect();
    account.extend(
        submission
            .test_score
            .filter(|_| !marking.is_empty())
            .map(|score| format!("tests: {score} of {}", problem.test_points)),
    );
    for mark in &marking.marks {
        account.push(format!(
            "{}: {} of {}",
            mark.name,
            mark.points.map_or("pending".to_owned(), |points| points.to_string()),
            mark.max_points
        ));
    }
    account.extend(marking.late.iter().map(|late| format!("handed in {late}")));
    account.extend(marking.penalty.iter().map(|penalty| format!("late penalty: {penalty}")));
    account.extend(marking.overridden.then(|| "the score was set by your teacher".to_owned()));
    account.extend(marking.comment.iter().map(|comment| format!("comment: {}", text::printable(comment.as_bytes()))));
    parts.push(account.join("\n"));

    match (submission.verdict, &submission.message) {
        // The reason may quote a secret case.
        (Verdict::JudgeError, _) => {
            parts.push("Your work could not be judged automatically. This is not a zero.".to_owned())
        }
        (Verdict::CompileError, Some(log)) => parts.push(format!("The compiler said:\n{}", indented(log, "  "))),
        (Verdict::Missing, _) => {}
        _ => {
            parts.extend(submission.public_hints.iter().map(|hint| format!("Hint: {hint}")));
            let line = |(test, case): (&TestRecord, &CaseRecord)| {
                format!(
                    "{}: {}{}",
                    case.name,
                    case.verdict.in_words(),
                    if test.public { usage(case) } else { String::new() }
                )
            };
            let cases = || problem.cases.iter().zip(&submission.cases);
            parts.push(format!("Cases:\n{}", indented(&cases().map(line).collect::<Vec<_>>().join("\n"), "  ")));
            parts.extend(
                cases()
                    .filter(|(test, case)| test.public && case.verdict.is_failure())
                    .map(|(test, case)| failure(test, case)),
            );
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn usage(case: &CaseRecord) -> String {
    let used = case.cpu_us.zip(case.memory_bytes);
    used.map(|(cpu, memory)| format!(" ({}, {})", Time(Duration::from_micros(cpu)), Size(memory))).unwrap_or_default()
}

fn failure(test: &TestRecord, case: &CaseRecord) -> String {
    let mut lines = vec![format!("Case {}: {}", case.name, case.message.as_deref().unwrap_or_default())];
    let mut show = |title: &str, content: &str| {
        lines.push(format!(
            "  {title}:\n{}",
            if content.is_empty() { "    (nothing)".to_owned() } else { indented(content, "    | ") }
        ));
    };
    show("input", test.input.as_deref().unwrap_or_default());
    show("expected output", test.answer.as_deref().unwrap_or_default());
    if let Some(detail) = &case.detail {
        show("your output", &detail.output);
        if let Some(transcript) = &detail.transcript {
            show("conversation (> is you)", transcript);
        }
        if !detail.stderr.is_empty() {
            show("your error output", &detail.stderr);
        }
        lines.extend(detail.diff.iter().map(|diff| {
            format!("  first difference:\n{}", indented(&terminal::diff(diff, "expected", "yours"), "    "))
        }));
    }
    lines.join("\n")
}
