//! The term's sheet, as CSV and as a table for the terminal.

use super::grade::Grade;
use super::terminal::{sentences, within_terminal};
use crate::files::write_atomically;
use crate::model::{Bounds, Points, Result, TermCell, TermRow, TermSheet, TermTotal, Verdict, WeightedSum, text};
use crate::sheet::{Sheet, as_text};
use std::path::Path;

const FIRST_HEADINGS: [&str; 2] = ["contestant", "id"];
const LAST_HEADINGS: [&str; 7] =
    ["dropped", "total", "out of", "percent", "percent at least", "percent at most", "notes"];
/// Totals are rounded as in a gradebook.
const DECIMALS: u32 = 2;

pub fn write(term: &TermSheet, path: &Path) -> Result<()> {
    write_atomically(path, |file| {
        let mut csv = csv::Writer::from_writer(file);
        let assignments = term.assignments.iter().map(|one| one.name.as_str());
        csv.write_record(FIRST_HEADINGS.into_iter().chain(assignments).chain(LAST_HEADINGS).map(as_text))?;
        for row in &term.rows {
            csv.write_record(csv_cells(row, term))?;
        }
        csv.flush()
    })
}

/// Whether a file has the headings that [`write`] gives it, and none after them.
pub fn is_term_sheet(path: &Path) -> bool {
    let found = Sheet::find(path, |row, _| {
        let headings: Vec<&str> = row.cells.iter().map(String::as_str).collect();
        headings.starts_with(&FIRST_HEADINGS) && headings.ends_with(&LAST_HEADINGS)
    });
    matches!(found, Ok(Some(_)))
}

fn csv_cells(row: &TermRow, term: &TermSheet) -> Vec<String> {
    let mut cells = vec![as_text(&row.name), as_text(row.id.as_deref().unwrap_or_default())];
    cells.extend(row.cells.iter().map(|&cell| cell_text(cell)));
    let percent = match &row.total {
        TermTotal::Final(sum) => {
            let dropped: Vec<&str> = sum.dropped.iter().map(|&index| term.assignments[index].name.as_str()).collect();
            cells.extend([
                as_text(&dropped.join("; ")),
                rounded(sum.earned),
                rounded(sum.out_of),
                rounded(sum.percent()),
            ]);
            Bounds::exactly(sum.percent())
        }
        TermTotal::Open(percent) => {
            cells.extend([String::new(), open_total(row), String::new(), open_total(row)]);
            *percent
        }
    };
    cells.extend([rounded(percent.least), rounded(percent.most), as_text(&row.notes.join("; "))]);
    cells
}

/// The table, and how its totals were made.
pub fn table(term: &TermSheet) -> String {
    let mut header = vec!["contestant".to_owned()];
    header.extend(term.assignments.iter().map(|one| format!("{} /{}", one.name, one.max_score)));
    header.extend(["total".to_owned(), "percent".to_owned()]);
    let rows: Vec<Vec<String>> = term.rows.iter().map(table_cells).collect();
    let mut parts = within_terminal(&header, &rows);
    parts.push(sentences(&closing_line(term)));
    parts.join("\n\n")
}

fn table_cells(row: &TermRow) -> Vec<String> {
    let mut cells: Vec<String> = row.cells.iter().map(|&cell| cell_text(cell)).collect();
    match &row.total {
        TermTotal::Final(sum @ WeightedSum { earned, out_of, dropped }) => {
            for &index in dropped {
                cells[index].push_str(" (dropped)");
            }
            cells.extend([format!("{} /{}", rounded(*earned), rounded(*out_of)), rounded(sum.percent())]);
        }
        TermTotal::Open(Bounds { least, most }) => {
            cells.extend([open_total(row), format!("{} to {}", rounded(*least), rounded(*most))]);
        }
    }
    cells.insert(0, text::name(&row.name));
    cells
}

fn closing_line(term: &TermSheet) -> String {
    let open = term.rows.iter().filter(|row| matches!(row.total, TermTotal::Open(_))).count();
    let weights: Vec<String> = term.assignments.iter().map(|one| format!("{} {}", one.name, one.weight)).collect();
    let mut line = text::count(term.rows.len(), "contestant");
    if open > 0 {
        line += &format!(", {open} with no total yet");
    }
    line += &format!("; weights: {}", weights.join(", "));
    if term.drop_count > 0 {
        line += &format!("; {} dropped for each", text::count(term.drop_count, "assignment"));
    }
    line
}

fn cell_text(cell: TermCell) -> String {
    match cell {
        TermCell::Final(points) => Grade::Final(points).to_string(),
        TermCell::Missing => "missing".to_owned(),
        TermCell::Pending { so_far, .. } => Grade::SoFar(so_far).to_string(),
        TermCell::Unjudged(_) => Verdict::JudgeError.to_string(),
        TermCell::Unmatched(_) => "unmatched".to_owned(),
    }
}

/// What stands in place of a total. It is no number, so that it cannot pass for a grade.
fn open_total(row: &TermRow) -> String {
    if row.is_unjudged() { Verdict::JudgeError.to_string() } else { "pending".to_owned() }
}

fn rounded(points: Points) -> String {
    points.rounded_to(DECIMALS).to_string()
}
