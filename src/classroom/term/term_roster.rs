//! The roster for a term, whose `name in ASSIGNMENT` columns can say which row of each assignment is whose.

use super::entries::Assignment;
use crate::classroom::lookup::spelling;
use crate::classroom::matching::exactly_one;
use crate::classroom::roster::Roster;
use crate::model::{Result, text};
use crate::record::ListedPerson;
use crate::sheet::Row;
use std::path::Path;

/// What a cell says of someone who handed in nothing.
const NO_UPLOAD: &str = "missing";

pub struct TermRoster {
    pub rows: Vec<ListedPerson>,
    /// By row, then by assignment.
    pub stated: Vec<Vec<Option<Stated>>>,
}

/// What the teacher says about one person in one assignment.
#[derive(Clone, Copy)]
pub enum Stated {
    /// This entry is theirs. The members of a team share one.
    Entry(usize),
    Missing,
}

impl TermRoster {
    pub fn read(path: &Path, assignments: &[Assignment]) -> Result<Self> {
        let Roster { rows, sheet, sheet_rows, .. } = Roster::read(path)?;
        let mut stated = vec![vec![None; assignments.len()]; rows.len()];
        for (index, assignment) in assignments.iter().enumerate() {
            let column = column_of(&sheet.header, assignment, assignments);
            for (stated, &sheet_row) in stated.iter_mut().zip(&sheet_rows) {
                let row = &sheet.rows[sheet_row];
                let Some(name) = row.value(column) else { continue };
                stated[index] = Some(read_cell(&name, assignment).ok_or_else(|| {
                    let what = format!("no single row of {} is called {}", assignment.source.name, text::name(&name));
                    sheet.fault(row, what).help(format!("enter a name from its grades.csv, or `{NO_UPLOAD}`"))
                })?);
            }
        }
        Ok(Self { rows, stated })
    }
}

pub fn heading(assignment: &str) -> String {
    format!("name in {assignment}")
}

/// The assignment's column. Its heading may be spelled freely, unless it could then be another's too.
fn column_of(header: &Row, assignment: &Assignment, all: &[Assignment]) -> Option<usize> {
    let heading = heading(&assignment.source.name);
    let exact = (0..header.cells.len()).find(|&column| header.get(column) == heading);
    let key = text::simplified(&assignment.source.name);
    let is_clear = all.iter().filter(|one| text::simplified(&one.source.name) == key).count() == 1;
    exact.or_else(|| header.column(&[&text::simplified(&heading)]).filter(|_| is_clear))
}

fn read_cell(name: &str, assignment: &Assignment) -> Option<Stated> {
    let entry_by = |key: fn(&str) -> String| {
        let wanted = key(name);
        exactly_one((0..assignment.entries.len()).filter(|&entry| key(&assignment.entries[entry].name) == wanted))
    };
    let entry = entry_by(spelling).or_else(|| entry_by(text::simplified));
    entry.map(Stated::Entry).or_else(|| name.eq_ignore_ascii_case(NO_UPLOAD).then_some(Stated::Missing))
}
