//! What `verify` prints: how each problem's jury solutions did.

use super::{styled, tables};
use crate::model::{Verdict, text};
use crate::record::{ProblemRecord, Record, SubmissionRecord};
use crate::report::{analysis, wording};
use console::style;

/// A table of the jury's solutions for each problem.
pub fn jury(record: &Record) -> String {
    let sections: Vec<String> = record.problems.iter().map(|problem| problem_section(record, problem)).collect();
    sections.join("\n\n")
}

fn problem_section(record: &Record, problem: &ProblemRecord) -> String {
    let cases = text::count(problem.cases.len(), "case");
    let limit = wording::time(problem.time_limit_us);
    let mut lines = vec![format!("{}: {cases}, time limit {limit}", style(&problem.name).bold())];
    let rows: Vec<_> = record.submissions_to(problem).map(solution_cells).collect();
    if !rows.is_empty() {
        let header = ["solution", "expected", "got", "slowest"].map(String::from);
        lines.extend(tables::within_terminal(&header, &rows));
    }
    if let Some(gap) = analysis::time_gap(record, problem) {
        lines.push(gap);
    }
    lines.join("\n")
}

fn solution_cells(solution: &SubmissionRecord) -> Vec<String> {
    let verdict = solution.overall_verdict();
    let got = if analysis::is_unexpected(solution) {
        style(format!("{verdict} (unexpected)")).red().to_string()
    } else if verdict == Verdict::JudgeError {
        styled::verdict(verdict).to_string()
    } else {
        style(verdict).green().to_string()
    };
    vec![
        text::visible(&solution.contestant),
        wording::expected_verdicts(solution),
        got,
        wording::slowest_time(solution),
    ]
}
