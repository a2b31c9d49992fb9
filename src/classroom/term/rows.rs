//! A row of the term's sheet for each student.

use super::doubts::{Doubts, any_of};
use super::entries::{Assignment, Entry};
use super::join::Student;
use super::sum;
use crate::classroom::people::Person;
use crate::model::{Bounds, Points, TermAssignment, TermCell, TermRow};
use std::collections::HashMap;

pub fn rows(
    students: &[Student],
    doubts: &Doubts,
    assignments: &[Assignment],
    columns: &[TermAssignment],
    drop_count: usize,
) -> Vec<TermRow> {
    let has_roster = students.iter().any(|student| student.roster_row.is_some());
    let mut rows = Vec::new();
    for (index, (student, name)) in students.iter().zip(distinct_names(students, columns)).enumerate() {
        let (mut cells, mut notes) = (Vec::new(), Vec::new());
        if has_roster && student.roster_row.is_none() {
            notes.push("not on the roster".to_owned());
        }
        for (position, assignment) in assignments.iter().enumerate() {
            let (mut cell, mut remarks) = match (doubts.candidates.get(&(index, position)), student.entries[position]) {
                (Some(candidates), _) => {
                    let remark = format!("may be {}", any_of(candidates));
                    (TermCell::Unmatched(Bounds::up_to(assignment.max_score)), vec![remark])
                }
                (None, Some(entry)) => (entry.cell, remarks(entry, student)),
                (None, None) => (TermCell::Missing, Vec::new()),
            };
            if cell == TermCell::Missing
                && !student.is_stated[position]
                && let Some(reason) = assignment.doubt_about_absence(&student.identity)
            {
                cell = TermCell::Pending { so_far: Points::ZERO, bounds: Bounds::up_to(assignment.max_score) };
                remarks.push(format!("pending ({reason})"));
            }
            if !assignment.changed_inputs.is_empty() {
                remarks.push("the grades may be out of date".to_owned());
            }
            if !remarks.is_empty() {
                notes.push(format!("{}: {}", assignment.source.name, remarks.join(", ")));
            }
            cells.push(cell);
        }
        let total = sum::total(&cells, columns, drop_count);
        rows.push(TermRow { name, id: student.identity.shown_id().cloned(), cells, total, notes });
    }
    rows
}

/// The name that the entry is under, if it is not the student's, and what is open about it.
fn remarks(entry: &Entry, student: &Student) -> Vec<String> {
    let is_own_name = entry.identity.name.as_ref() == Some(&entry.name)
        && Person::new(&entry.name, []).shares_name(&Person::new(student.name(), []));
    let other_name = (!is_own_name && entry.name != student.name()).then(|| format!("as {}", entry.name));
    other_name.into_iter().chain(entry.open_questions.iter().cloned()).collect()
}

/// Namesakes get their id added or, failing that, the first assignment that they are in.
fn distinct_names(students: &[Student], columns: &[TermAssignment]) -> Vec<String> {
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    for student in students {
        *bearers.entry(student.name()).or_default() += 1;
    }
    let mut names = Vec::new();
    for student in students {
        let first = student.entries.iter().zip(columns).find_map(|(entry, column)| Some(((*entry)?, column)));
        names.push(match (student.identity.shown_id(), first) {
            _ if bearers[student.name()] == 1 => student.name().to_owned(),
            (Some(id), _) => format!("{} ({id})", student.name()),
            (None, Some((entry, column))) => format!("{} in {}", entry.name, column.name),
            (None, None) => student.name().to_owned(),
        });
    }
    names
}
