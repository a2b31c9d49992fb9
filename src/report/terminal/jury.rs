//! What `verify` prints: how each problem's jury solutions did.

use super::width::sentences;
use super::{styled, tables};
use crate::model::{Verdict, text};
use crate::record::{ProblemRecord, Record, SubmissionRecord, SubtaskRecord};
use crate::report::subtasks::{self, SubtaskTable};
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
    let mut lines = vec![sentences(&format!("{}: {cases}, time limit {limit}", style(&problem.name).bold()))];
    let rows: Vec<_> = record.submissions_to(problem).map(solution_cells).collect();
    if !rows.is_empty() {
        let header = ["solution", "expected", "got", "slowest"].map(String::from);
        lines.push(tables::within_terminal(&header, &rows).join("\n\n"));
    }
    if let Some(gap) = analysis::time_gap(record, problem) {
        lines.push(sentences(&gap));
    }
    if let Some(table) = SubtaskTable::of(record, problem) {
        lines.push(format!("\n{}", by_subtasks(&table).join("\n\n")));
    }
    lines.join("\n")
}

fn by_subtasks(table: &SubtaskTable) -> Vec<String> {
    let mut header = vec!["solution".to_owned()];
    header.extend(table.titles.iter().map(text::visible));
    let mut rows = Vec::new();
    for solution in &table.solutions {
        let mut cells = vec![text::visible(&solution.contestant), subtasks::score(solution)];
        cells.extend(solution.subtasks.iter().map(subtask_cell));
        rows.push(cells);
    }
    tables::within_terminal(&header, &rows)
}

fn subtask_cell(subtask: &SubtaskRecord) -> String {
    let cell = format!("{} {}", styled::verdict(subtask.verdict), subtasks::points_and_time(subtask));
    match subtasks::remark(subtask) {
        Some(remark) => format!("{cell} {}", style(remark).red().bold()),
        None => cell,
    }
}

fn solution_cells(solution: &SubmissionRecord) -> Vec<String> {
    let verdict = solution.overall_verdict();
    let got = if analysis::is_unexpected(solution) {
        style(format!("{} (unexpected)", wording::got(solution))).red().to_string()
    } else if verdict == Verdict::JudgeError {
        styled::verdict(verdict).to_string()
    } else {
        style(wording::got(solution)).green().to_string()
    };
    vec![text::visible(&solution.contestant), wording::expected(solution), got, wording::slowest_time(solution)]
}
