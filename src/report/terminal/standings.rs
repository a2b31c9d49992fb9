//! What `grade` prints of a contest: its standings, and what rejudging changed.

use super::width::sentences;
use super::{styled, tables};
use crate::model::{Verdict, text};
use crate::record::{Grades, Record, SubmissionRecord};
use crate::report::analysis;
use crate::report::standings::{Board, Rejudging};
use console::style;
use std::collections::BTreeMap;

/// The most changes of one kind that are printed.
const MOST_CHANGES: usize = 40;

/// `None` unless the grades are a contest's.
pub fn standings(Grades { table, standings, .. }: &Grades) -> Option<String> {
    let board = Board::of(table, standings.as_ref())?;
    let mut parts = board_tables(&board);
    let notes: Vec<String> = [&board.legend].into_iter().chain(&board.caveats).map(|note| sentences(note)).collect();
    parts.push(notes.join("\n"));
    if let Some(rejudging) = Rejudging::of(standings.as_ref()) {
        parts.extend(change_tables(&rejudging));
        parts.push(sentences(&rejudging.summary));
    }
    if table.is_rejudged() {
        parts.extend(analysis::suspect_case_warnings(table).iter().map(|warning| styled::finding(warning, false)));
        parts.push(sentences(&closing_line(table)));
    }
    Some(parts.join("\n\n"))
}

fn board_tables(board: &Board) -> Vec<String> {
    let mut header = vec!["rank".to_owned(), "contestant".to_owned()];
    header.extend(board.figures.iter().map(|heading| (*heading).to_owned()));
    header.extend(board.problems.iter().map(|problem| problem.heading.clone()));
    let mut rows = Vec::new();
    for row in &board.rows {
        let mut cells = vec![row.rank.to_string(), row.contestant.clone()];
        cells.extend(row.figures.iter().map(|figure| figure.brief()));
        for cell in &row.cells {
            let text = style(&cell.text);
            cells.push(match cell.kind {
                "solved" => text.green().to_string(),
                "failed" => text.red().to_string(),
                "open" => text.magenta().bold().to_string(),
                _ => cell.text.clone(),
            });
        }
        rows.push(cells);
    }
    tables::within_terminal_named_by(1, &header, &rows)
}

fn change_tables(rejudging: &Rejudging) -> Vec<String> {
    let mut parts = Vec::new();
    for table in &rejudging.tables {
        let header: Vec<String> = table.headings.iter().map(|heading| (*heading).to_owned()).collect();
        let rows: Vec<Vec<String>> = table.rows.iter().take(MOST_CHANGES).map(|row| row.cells.clone()).collect();
        let names = table.headings.iter().position(|heading| *heading == "contestant").unwrap_or(0);
        let title = sentences(&format!("{}:", table.title));
        let mut part = format!("{title}\n{}", tables::within_terminal_named_by(names, &header, &rows).join("\n\n"));
        if table.rows.len() > MOST_CHANGES {
            part += &format!("\n{} more are in index.html", table.rows.len() - MOST_CHANGES);
        }
        parts.push(part);
    }
    parts
}

/// How many attempts got each verdict, and in which sandbox.
fn closing_line(record: &Record) -> String {
    let mut counts = BTreeMap::<Verdict, usize>::new();
    let attempts = record.submissions.iter().flat_map(SubmissionRecord::all_attempts);
    for attempt in attempts.filter(|attempt| attempt.verdict != Verdict::Missing) {
        *counts.entry(attempt.overall_verdict()).or_default() += 1;
    }
    let total = text::count(counts.values().sum(), "attempt");
    format!("{total}: {}; sandbox: {}", styled::counts(&counts), record.sandbox)
}
