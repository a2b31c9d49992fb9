//! grades.csv, totals.csv and grades.xlsx: contestants by problems, and how many reached each total.

use crate::classroom::as_text;
use crate::model::{Points, text};
use crate::record::{Record, Row, SubmissionRecord};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use std::{collections::BTreeMap, fmt, io};

/// What Excel takes in one cell.
const LONGEST_CELL: usize = 32_767;

#[derive(Clone, Copy)]
pub enum Grade {
    Final(Points),
    SoFar(Points),
    Unjudged,
}

impl Grade {
    fn new(score: Option<Points>, is_pending: bool) -> Self {
        score.map_or(Self::Unjudged, if is_pending { Self::SoFar } else { Self::Final })
    }

    pub fn of(submission: &SubmissionRecord) -> Self {
        Self::new(submission.score, !submission.marking.pending.is_empty())
    }

    pub fn total(row: &Row) -> Self {
        Self::new(row.total(), row.is_pending())
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Final(points) => write!(f, "{points}"),
            Self::SoFar(points) => write!(f, "{points} + pending"),
            Self::Unjudged => Ok(()),
        }
    }
}

/// The number of contestants at each total, from the highest. Totals that are not final come last.
pub fn totals(record: &Record) -> Vec<(String, usize)> {
    let (mut counts, mut pending, mut unjudged) = (BTreeMap::<Points, usize>::new(), 0, 0);
    for row in record.rows() {
        *match Grade::total(&row) {
            Grade::Final(points) => counts.entry(points).or_default(),
            Grade::SoFar(_) => &mut pending,
            Grade::Unjudged => &mut unjudged,
        } += 1;
    }
    let open = [("pending".to_owned(), pending), ("not judged".to_owned(), unjudged)];
    let settled = counts.into_iter().rev().map(|(points, count)| (points.to_string(), count));
    settled.chain(open).filter(|(_, count)| *count > 0).collect()
}

pub fn write(record: &Record, file: impl io::Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(file);
    csv.write_record(headings(record).map(as_text))?;
    for row in record.rows() {
        csv.write_record([as_text(row.contestant)].into_iter().chain(grades(&row).map(|grade| grade.to_string())))?;
    }
    csv.flush()
}

pub fn write_totals(record: &Record, mut file: impl io::Write) -> io::Result<()> {
    writeln!(file, "total,contestants")?;
    totals(record).iter().try_for_each(|(total, count)| writeln!(file, "{total},{count}"))
}

pub fn write_workbook(record: &Record, mut file: impl io::Write) -> io::Result<()> {
    file.write_all(&workbook(record).map_err(io::Error::other)?)
}

fn workbook(record: &Record) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = add_sheet(&mut book, "Grades", headings(record))?;
    for (line, row) in (1..).zip(record.rows()) {
        let name = text::name(row.contestant);
        sheet.write_string(line, 0, &name[..name.floor_char_boundary(LONGEST_CELL)])?;
        for (column, grade) in (1..).zip(grades(&row)) {
            match grade {
                Grade::Final(points) => sheet.write_number(line, column, points.to_f64())?,
                Grade::SoFar(_) => sheet.write_string(line, column, grade.to_string())?,
                Grade::Unjudged => continue,
            };
        }
    }
    sheet.autofit();
    let sheet = add_sheet(&mut book, "Totals", ["total", "contestants"].into_iter())?;
    for (line, (total, count)) in (1..).zip(totals(record)) {
        match total.parse::<f64>() {
            Ok(points) => sheet.write_number(line, 0, points)?,
            Err(_) => sheet.write_string(line, 0, total)?,
        };
        sheet.write_number(line, 1, count as f64)?;
    }
    sheet.autofit();
    book.save_to_buffer()
}

fn add_sheet<'a, 'b>(
    book: &'a mut Workbook,
    name: &str,
    headings: impl Iterator<Item = &'b str>,
) -> Result<&'a mut Worksheet, XlsxError> {
    let sheet = book.add_worksheet().set_name(name)?.set_freeze_panes(1, 1)?;
    for (column, heading) in (0..).zip(headings) {
        sheet.write_string_with_format(0, column, heading, &Format::new().set_bold())?;
    }
    Ok(sheet)
}

fn headings(record: &Record) -> impl Iterator<Item = &str> {
    ["contestant"].into_iter().chain(record.problems.iter().map(|problem| problem.name.as_str())).chain(["total"])
}

fn grades(row: &Row) -> impl Iterator<Item = Grade> {
    row.cells.iter().map(|cell| cell.map_or(Grade::Unjudged, Grade::of)).chain([Grade::total(row)])
}
