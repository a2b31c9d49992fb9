//! index.html: a page that needs no network, and the same with a view for marking.

mod assets;
mod details;
mod similarity;
mod summary;

pub use assets::{Asset, STYLE};

use super::documents;
use super::input::ReportInput;
use crate::files::write_atomically;
use crate::model::{Context, Result};
use crate::record::{Command, Grades, Record, SubmissionRecord};
use askama::Template;
use assets::{INDEX_STYLE, MARKING_SCRIPT, MARKING_STYLE, SCRIPT};
use details::Details;
use serde::Serialize;
use std::{io, path::Path};
use summary::Summary;

/// The text of documents that the page holds for the whole class, and the least and the most for one contestant.
const DOCUMENT_BYTES: usize = 16 << 20;
const DOCUMENT_BYTES_EACH: (usize, usize) = (16 << 10, 256 << 10);

/// The page. It holds data and a script that draws views from it, since markup for every view would be too large.
#[derive(Template)]
#[template(path = "index.html", config = "src/report/html/askama.toml")]
struct Index<'a> {
    input: &'a ReportInput<'a>,
    record: &'a Record,
    style: &'a Asset,
    script: &'a Asset,
    /// The address of the folder of documents.
    documents_at: &'a str,
    /// What the script for marking starts from, in a page that is served.
    marking: Option<String>,
}

pub fn write(input: &ReportInput) -> Result<()> {
    let documents_at = &format!("{}/", documents::FOLDER);
    let index =
        Index { input, record: input.record, style: &INDEX_STYLE, script: &SCRIPT, documents_at, marking: None };
    write_atomically(&input.out.join("index.html"), |file| index.write_into(file))
}

/// The page with the view for marking, which asks the server that it comes from.
pub fn for_marking(grades: &Grades, setup: &impl Serialize, documents_at: &str, out: &Path) -> Result<String> {
    let record = &grades.table;
    let input = &ReportInput { record, standings: grades.standings.as_ref(), steps: None, strict: false, out };
    let marking = Some(embedded_json(setup).unable_to("make the page")?);
    Ok(Index { input, record, style: &MARKING_STYLE, script: &MARKING_SCRIPT, documents_at, marking }.to_string())
}

impl Index<'_> {
    fn title(&self) -> &str {
        if self.record.command == Command::Grade { "Grades" } else { "Test set check" }
    }

    fn summary(&self) -> io::Result<String> {
        embedded_json(&Summary::new(self.input, self.documents_at))
    }

    fn similarity(&self) -> io::Result<String> {
        embedded_json(&similarity::data(self.record))
    }

    /// All that have a view of their own, in the order of the summary's lists.
    fn submissions(&self) -> Vec<&SubmissionRecord> {
        self.record.submissions.iter().chain(summary::other_attempts(self.record)).collect()
    }

    fn details(&self, submission: &SubmissionRecord) -> io::Result<String> {
        embedded_json(&Details::new(self.record, submission))
    }

    /// A line for each row of the table.
    fn documents(&self) -> io::Result<String> {
        let (rows, contestants) = (self.record.rows(), self.record.contestants_by_name());
        let room = (DOCUMENT_BYTES / rows.len().max(1)).clamp(DOCUMENT_BYTES_EACH.0, DOCUMENT_BYTES_EACH.1);
        let mut lines = Vec::new();
        for row in rows {
            let shown = contestants.get(row.contestant).map(|one| documents::shown(one, room, self.input.out));
            lines.push(embedded_json(&shown.unwrap_or_default())?);
        }
        Ok(lines.join("\n"))
    }
}

/// JSON for a script element. Without a `<`, no text can end the element.
fn embedded_json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
