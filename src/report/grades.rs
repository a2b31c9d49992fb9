//! grades.csv: contestants by problems.

use crate::model::{Points, text};
use crate::record::Record;
use std::io;

pub fn write(record: &Record, file: impl io::Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    let problems = record.problems.iter().map(|problem| as_text(&problem.name));
    csv.write_record(["contestant".to_owned()].into_iter().chain(problems).chain(["total".to_owned()]))?;
    let number = |score: Option<Points>| score.map(|score| score.to_string()).unwrap_or_default();
    for row in record.rows() {
        let scores = row.cells.iter().map(|cell| number(cell.and_then(|submission| submission.score)));
        csv.write_record([as_text(row.contestant)].into_iter().chain(scores).chain([number(row.total())]))?;
    }
    csv.flush()
}

/// A leading apostrophe keeps spreadsheets from taking text for a formula.
pub fn as_text(cell: &str) -> String {
    let cell = text::printable(cell.as_bytes());
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
