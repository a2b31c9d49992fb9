//! gradescope.json: what a Gradescope autograder hands back about its one contestant.

use super::grade::Grade;
use super::input::ReportInput;
use super::{feedback, wording};
use crate::files::write_atomically;
use crate::model::{Marker, Result, Verdict, text};
use crate::record::{CaseRecord, ProblemRecord, Record, Row, SubmissionRecord};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::{fs, io::Write};

/// Writes the file if the class is one contestant.
pub fn write(&ReportInput { record, out, .. }: &ReportInput) -> Result<()> {
    let path = out.join("gradescope.json");
    if let [row] = &record.rows()[..] {
        return write_atomically(&path, |file| writeln!(file, "{}", results(record, row)));
    }
    // One left from an earlier run would be about someone else.
    fs::remove_file(path).ok();
    Ok(())
}

fn results(record: &Record, row: &Row) -> Value {
    // Given tests, Gradescope would add them up to a grade. Without a score it reports a failed autograder.
    let Some(score) = row.total().filter(|_| !lacks_a_machines_mark(record, row)) else {
        return json!({ "output": wording::NOT_JUDGED });
    };
    let mut tests = Vec::new();
    for (problem, cell) in record.problems.iter().zip(&row.cells) {
        let Some(submission) = cell else { continue };
        tests.push(problem_test(problem, submission));
        let public: HashSet<&String> = problem.cases.iter().filter(|test| test.public).map(|test| &test.name).collect();
        let revealed = problem.revealed_case(submission);
        for (at, case) in submission.cases.iter().enumerate() {
            tests.push(case_test(problem, case, public.contains(&case.name) || revealed == Some(at)));
        }
    }
    let output = format!("Points out of {}: {}", record.max_total(), Grade::total(row));
    json!({ "score": score, "output": output, "stdout_visibility": "hidden", "tests": tests })
}

/// Nobody expects to give such a mark by hand, so its points would be lost unseen.
fn lacks_a_machines_mark(record: &Record, row: &Row) -> bool {
    record.problems.iter().zip(&row.cells).any(|(problem, cell)| {
        let mut by_machine = problem.rubric.iter().filter(|item| item.given_by != Marker::Person);
        cell.is_some_and(|submission| by_machine.any(|item| submission.marking.pending.contains(&item.name)))
    })
}

/// The test that carries a problem's score.
fn problem_test(problem: &ProblemRecord, submission: &SubmissionRecord) -> Value {
    let remarks = wording::remarks_as_text(&wording::remarks(submission));
    let failures = feedback::failures_as_text(problem, submission);
    let mut lines = vec![submission.verdict.in_words()];
    if let (Verdict::CompileError, Some(log)) = (submission.verdict, &submission.message) {
        lines.push(log);
    }
    lines.extend(submission.public_hints.iter().map(String::as_str));
    lines.extend(remarks.iter().chain(&failures).map(String::as_str));
    if let Some(late) = &submission.marking.late {
        lines.push(late);
    }
    if let Some(comment) = &submission.marking.comment {
        lines.push(comment);
    }
    json!({
        "name": problem.name,
        "score": submission.score,
        "max_score": submission.max_score,
        "status": status(submission.verdict),
        "output": text::prose(&lines.join("\n")),
        "visibility": "visible",
    })
}

fn case_test(problem: &ProblemRecord, case: &CaseRecord, is_public: bool) -> Value {
    let output = match &case.message {
        Some(message) if is_public && case.verdict != Verdict::JudgeError => message,
        _ => case.verdict.in_words(),
    };
    json!({
        "name": format!("{}: {}", problem.name, case.name),
        "status": status(case.verdict),
        "output": output,
        "visibility": if is_public { "visible" } else { "hidden" },
    })
}

fn status(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Accepted { "passed" } else { "failed" }
}
