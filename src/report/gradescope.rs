//! gradescope.json: what a Gradescope autograder hands back about its one contestant.

use super::grades::Grade;
use crate::model::{Verdict, text};
use crate::record::{ProblemRecord, Record, Row, SubmissionRecord};
use serde_json::{Value, json};
use std::collections::HashSet;

pub fn results(record: &Record, row: &Row) -> Value {
    // Given tests, Gradescope would add them up to a grade. Without a score it reports a failed autograder.
    let Some(score) = row.total() else {
        return json!({ "output": "Your work could not be judged automatically. This is not a zero." });
    };
    let cells = record.problems.iter().zip(&row.cells);
    let tests: Vec<Value> = cells.filter_map(|(problem, cell)| Some(tests(problem, (*cell)?))).flatten().collect();
    let output = format!("Points out of {}: {}", record.max_total(), Grade::total(row));
    json!({ "score": score, "output": output, "stdout_visibility": "hidden", "tests": tests })
}

fn tests(problem: &ProblemRecord, submission: &SubmissionRecord) -> Vec<Value> {
    let status = |verdict| if verdict == Verdict::Accepted { "passed" } else { "failed" };
    let mut lines = vec![submission.verdict.in_words().to_owned()];
    lines.extend(submission.message.clone().filter(|_| submission.verdict == Verdict::CompileError));
    lines.extend(
        submission.public_hints.iter().chain(&submission.marking.late).chain(&submission.marking.comment).cloned(),
    );
    let summary = json!({
        "name": problem.name, "score": submission.score, "max_score": submission.max_score,
        "status": status(submission.verdict), "output": text::prose(&lines.join("\n")),
        "visibility": "visible",
    });
    let public: HashSet<&String> = problem.cases.iter().filter(|test| test.public).map(|test| &test.name).collect();
    let cases = submission.cases.iter().map(|case| {
        let is_public = public.contains(&case.name);
        let message = case.message.as_deref().filter(|_| is_public && case.verdict != Verdict::JudgeError);
        json!({
            "name": format!("{}: {}", problem.name, case.name), "status": status(case.verdict),
            "output": message.unwrap_or(case.verdict.in_words()),
            "visibility": if is_public { "visible" } else { "hidden" },
        })
    });
    [summary].into_iter().chain(cases).collect()
}
