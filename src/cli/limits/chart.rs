//! Every solution's slowest case as a bar, all on one scale.

use crate::commands::limits::{Role, Slowest, Timed};
use crate::model::units::Time;
use crate::model::{CaseId, Problem, text};
use crate::report::terminal;
use std::time::Duration;

const WIDTH: usize = 30;

/// `limit` is marked in each row.
pub fn of(problem: &Problem, timed: &[Timed], limit: Option<Duration>) -> String {
    let times = timed.iter().filter_map(|one| Some(one.slowest.as_ref().ok()?.time));
    let end = times.chain(limit).max().unwrap_or_default().max(Duration::from_millis(1));
    let mut scale = format!("0 to {}", Time(end));
    if let Some(limit) = limit {
        scale += &format!(", | is {}", Time(limit));
    }
    let mut rows = Vec::new();
    for Timed { trial, slowest } in timed {
        let mut row = vec![text::visible(&trial.solution), demand(problem, trial.role, trial.cases.as_deref())];
        match slowest {
            Ok(slowest) => row.extend([text::visible(&slowest.case), time(slowest), bar(slowest, end, limit)]),
            Err(_) => row.extend(["", "not timed", ""].map(String::from)),
        }
        rows.push(row);
    }
    let header = ["solution", "must be", "slowest case", "time", &scale].map(String::from).into();
    // Split, it would part the bars from their times.
    terminal::table(header, rows.into_iter())
}

fn demand(problem: &Problem, role: Role, cases: Option<&[CaseId]>) -> String {
    let word = match role {
        Role::Fast => "fast",
        Role::Other => "",
        Role::Slow => "slow",
    };
    let Some(cases) = cases else { return word.to_owned() };
    let mut cases = cases.to_vec();
    cases.sort();
    match problem.scoring.root.named_groups().into_iter().find(|group| group.cases() == cases) {
        Some(group) => format!("{word} on {}", text::visible(&group.name)),
        None => format!("{word} on {}", text::count(cases.len(), "case")),
    }
}

fn time(slowest: &Slowest) -> String {
    let over = if slowest.was_stopped { "over " } else { "" };
    if slowest.time_factor == 1.0 {
        return format!("{over}{}", Time(slowest.time));
    }
    let measured = Time(slowest.time.mul_f64(slowest.time_factor));
    format!("{over}{} ({measured} ÷ {})", Time(slowest.time), slowest.time_factor)
}

fn bar(slowest: &Slowest, end: Duration, limit: Option<Duration>) -> String {
    let mut cells = vec![' '; WIDTH];
    let length = columns(slowest.time, end).max(1);
    cells[..length].fill('#');
    if slowest.was_stopped {
        cells.insert(length, '>');
    }
    if let Some(limit) = limit {
        cells.insert(columns(limit, end).max(1), '|');
    }
    String::from_iter(cells).trim_end().to_owned()
}

fn columns(time: Duration, end: Duration) -> usize {
    (time.div_duration_f64(end) * WIDTH as f64).round() as usize
}
