//! feedback/: a page and a plain text for each contestant, and a zip of them that Moodle takes back.

pub mod check;
mod content;
mod folder;
mod moodle;
mod page;
mod plain;

use super::input::ReportInput;
use crate::files;
use crate::model::Result;
use crate::record::{ProblemRecord, SubmissionRecord};
use content::{Feedback, Section};

/// The failed cases and the counterexample that a contestant may see, a text for each.
pub fn failures_as_text(problem: &ProblemRecord, submission: &SubmissionRecord) -> Vec<String> {
    Section::new(problem, submission).failures.iter().map(plain::failure).collect()
}

pub fn write(&ReportInput { record, out, .. }: &ReportInput) -> Result<()> {
    let path = out.join("feedback");
    let rows = record.rows();
    let stems = folder::file_stems(rows.iter().map(|row| row.contestant));
    let names: Vec<String> = stems.iter().flat_map(|stem| [format!("{stem}.html"), format!("{stem}.txt")]).collect();
    folder::prepare(&path, &names)?;
    for (row, stem) in rows.iter().zip(&stems) {
        let feedback = Feedback::new(record, row);
        files::replace(&path.join(format!("{stem}.html")), page::render(&feedback).as_bytes())?;
        files::replace(&path.join(format!("{stem}.txt")), plain::render(&feedback).as_bytes())?;
    }
    moodle::write_zip(record, &rows, &out.join("feedback-moodle.zip"))
}
