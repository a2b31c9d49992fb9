//! index.html and the feedback pages: single files that need no network.

mod assets;
mod data;
mod sides;

use super::letter::Letter;
use crate::model::{Contestant, Tier, Verdict};
use crate::record::{Command, Record, SubmissionRecord};
use askama::Template;
use assets::{Asset, SCRIPT, STYLE};
use std::{collections::HashMap, io};

/// Holds the data and the script that draws views from it, since markup for every view would be too large to open.
#[derive(Template)]
#[template(path = "index.html", config = "src/report/html/askama.toml")]
struct Index<'a> {
    title: &'a str,
    sandbox: Tier,
    style: &'a Asset,
    script: &'a Asset,
    record: &'a Record,
    contestants: HashMap<&'a str, &'a Contestant>,
    strict: bool,
}

#[derive(Template)]
#[template(path = "feedback.html", config = "src/report/html/askama.toml")]
struct Feedback<'a> {
    style: &'a Asset,
    letter: &'a Letter<'a>,
}

pub fn write_index(record: &Record, strict: bool, file: &mut impl io::Write) -> io::Result<()> {
    let title = if record.command == Command::Grade { "Grades" } else { "Test set check" };
    let contestants = record.contestants_by_name();
    Index { title, sandbox: record.sandbox, style: &STYLE, script: &SCRIPT, record, contestants, strict }
        .write_into(file)
}

pub fn feedback(letter: &Letter) -> String {
    Feedback { style: &STYLE, letter }.to_string()
}

impl Index<'_> {
    fn summary(&self) -> io::Result<String> {
        Ok(data::summary(self.record, self.strict)?)
    }

    fn particulars(&self, submission: &SubmissionRecord) -> io::Result<String> {
        let documents = self.contestants.get(submission.contestant.as_str()).map_or(&[][..], |one| &one.documents);
        Ok(data::particulars(self.record, submission, documents)?)
    }
}
