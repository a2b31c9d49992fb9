//! index.html: a single file that needs no network.

mod assets;
mod details;
mod similarity;
mod summary;

pub use assets::{Asset, STYLE};

use super::input::ReportInput;
use crate::files::write_atomically;
use crate::model::{Contestant, Result, Tier};
use crate::record::{Command, Record, Standings, SubmissionRecord};
use askama::Template;
use assets::{INDEX_STYLE, SCRIPT};
use details::Details;
use serde::Serialize;
use std::{collections::HashMap, io};
use summary::Summary;

/// The page. It holds data and a script that draws views from it, since markup for every view would be too large.
#[derive(Template)]
#[template(path = "index.html", config = "src/report/html/askama.toml")]
struct Index<'a> {
    title: &'a str,
    sandbox: Tier,
    style: &'a Asset,
    script: &'a Asset,
    record: &'a Record,
    standings: Option<&'a Standings>,
    contestants: HashMap<&'a str, &'a Contestant>,
    strict: bool,
}

pub fn write(&ReportInput { record, standings, strict, out }: &ReportInput) -> Result<()> {
    let title = if record.command == Command::Grade { "Grades" } else { "Test set check" };
    let contestants = record.contestants_by_name();
    let index = Index {
        title,
        sandbox: record.sandbox,
        style: &INDEX_STYLE,
        script: &SCRIPT,
        record,
        standings,
        contestants,
        strict,
    };
    write_atomically(&out.join("index.html"), |file| index.write_into(file))
}

impl Index<'_> {
    fn summary(&self) -> io::Result<String> {
        embedded_json(&Summary::new(self.record, self.standings, self.strict))
    }

    fn similarity(&self) -> io::Result<String> {
        embedded_json(&similarity::data(self.record))
    }

    /// All that have a view of their own, in the order of the summary's lists.
    fn submissions(&self) -> Vec<&SubmissionRecord> {
        self.record.submissions.iter().chain(summary::other_attempts(self.record)).collect()
    }

    fn details(&self, submission: &SubmissionRecord) -> io::Result<String> {
        let documents = match self.contestants.get(submission.contestant.as_str()) {
            Some(contestant) => contestant.documents.as_slice(),
            None => &[],
        };
        embedded_json(&Details::new(self.record, submission, documents))
    }
}

/// JSON for a script element. Without a `<`, no text can end the element.
fn embedded_json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
