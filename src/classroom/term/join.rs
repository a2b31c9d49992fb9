//! Works out which rows of the assignments are one person's. A row that fits nobody, or two, makes a person of its own.

use super::entries::{Assignment, Entry};
use super::identity::Identity;
use super::term_roster::{Stated, TermRoster};
use crate::classroom::lookup::spelling;
use crate::classroom::matching::{drop_contested, match_people};
use crate::classroom::people::Person;
use crate::files::natural_order;
use crate::record::ListedPerson;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Someone who gets a row in the term's sheet.
pub struct Student<'a> {
    pub identity: Identity,
    pub roster_row: Option<&'a ListedPerson>,
    /// By assignment.
    pub entries: Vec<Option<&'a Entry>>,
    /// By assignment, whether the roster states their entry, or that they have none.
    pub is_stated: Vec<bool>,
}

impl Student<'_> {
    pub fn name(&self) -> &str {
        let first_entry = self.entries.iter().flatten().next().map(|entry| &entry.name);
        let listed = self.roster_row.map(|row| &row.name);
        listed.or(self.identity.name.as_ref()).or(first_entry).map_or("", String::as_str)
    }

    /// Whether nothing is known of them in an assignment.
    pub fn lacks(&self, assignment: usize) -> bool {
        self.entries[assignment].is_none() && !self.is_stated[assignment]
    }

    pub fn entry_count(&self) -> usize {
        self.entries.iter().flatten().count()
    }
}

/// Everyone in the roster, in its order, and then the others by name.
pub fn students<'a>(assignments: &'a [Assignment], roster: Option<&'a TermRoster>) -> Vec<Student<'a>> {
    let mut students = roster.map_or_else(Vec::new, |roster| enrolled(roster, assignments));
    let enrolled_count = students.len();
    // Those with the most ids come first, as they tell namesakes apart. The order of the arguments decides nothing.
    let mut order: Vec<(usize, &Assignment)> = assignments.iter().enumerate().collect();
    order.sort_by_cached_key(|(_, one)| {
        let with_ids = one.entries.iter().filter(|entry| !entry.identity.ids.is_empty()).count();
        (Reverse((with_ids, one.entries.len())), one.source.name.clone())
    });
    for (index, _) in order {
        add_entries(&mut students, assignments, index);
    }
    students[enrolled_count..].sort_by(|a, b| natural_order(&a.name().to_lowercase(), &b.name().to_lowercase()));
    students
}

fn enrolled<'a>(roster: &'a TermRoster, assignments: &'a [Assignment]) -> Vec<Student<'a>> {
    let mut students = Vec::new();
    for (row, stated) in roster.rows.iter().zip(&roster.stated) {
        let entries = stated.iter().zip(assignments).map(|(stated, assignment)| match stated {
            Some(Stated::Entry(entry)) => Some(&assignment.entries[*entry]),
            Some(Stated::Missing) | None => None,
        });
        students.push(Student {
            identity: Identity::of_row(row),
            roster_row: Some(row),
            entries: entries.collect(),
            is_stated: stated.iter().map(Option::is_some).collect(),
        });
    }
    students
}

/// Gives each entry of one assignment to its student.
fn add_entries<'a>(students: &mut Vec<Student<'a>>, assignments: &'a [Assignment], assignment: usize) {
    let stated: Vec<&Entry> = students.iter().filter_map(|student| student.entries[assignment]).collect();
    let is_unclaimed = |entry: &&Entry| !stated.iter().any(|other| other.name == entry.name);
    let entries: Vec<&Entry> = assignments[assignment].entries.iter().filter(is_unclaimed).collect();
    for (&entry, owner) in entries.iter().zip(owners(&entries, students, assignment)) {
        match owner {
            Some(owner) => {
                students[owner].identity.merge(&entry.identity);
                students[owner].entries[assignment] = Some(entry);
            }
            None if entry.is_absent && is_replaced(entry, students, assignment) => {}
            None => {
                let mut entries = vec![None; assignments.len()];
                entries[assignment] = Some(entry);
                let is_stated = vec![false; assignments.len()];
                students.push(Student { identity: entry.identity.clone(), roster_row: None, entries, is_stated });
            }
        }
    }
}

/// Whether the term's roster overrules this entry, which says that someone is absent.
fn is_replaced(entry: &Entry, students: &[Student], assignment: usize) -> bool {
    let person = &entry.identity.person;
    let mut stated =
        students.iter().filter(|one| one.is_stated[assignment] && !one.identity.is_other_than(&entry.identity));
    stated.any(|one| one.identity.person.shares_id(person) || one.identity.person.shares_name(person))
}

/// For each entry, the index of its student. None is given twice.
fn owners(entries: &[&Entry], students: &[Student], assignment: usize) -> Vec<Option<usize>> {
    let free: Vec<usize> = (0..students.len()).filter(|&index| students[index].lacks(assignment)).collect();
    let people: Vec<&Person> = entries.iter().map(|entry| &entry.identity.person).collect();
    let known: Vec<&Person> = free.iter().map(|&index| &students[index].identity.person).collect();
    let by_roster_text = by_roster_text(students, &free);
    let mut owners = Vec::new();
    for (entry, matched) in entries.iter().zip(match_people(&people, &known)) {
        let matched = matched.map(|position| free[position]);
        let owner = matched.filter(|&index| !students[index].identity.is_other_than(&entry.identity));
        // A name such as `Participant 12` means nothing in another assignment, but the roster may hold it.
        owners.push(match by_roster_text.get(&spelling(&entry.name)).map(Vec::as_slice) {
            Some(&[holder]) if entry.identity.name.as_ref() != Some(&entry.name) => owner.or(Some(holder)),
            _ => owner,
        });
    }
    drop_contested(&mut owners);
    owners
}

/// Those of the `free` students who have each text as a name or an id in the roster.
fn by_roster_text(students: &[Student], free: &[usize]) -> HashMap<String, Vec<usize>> {
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for &index in free {
        let Some(row) = students[index].roster_row else { continue };
        for text in row.ids.iter().filter(|id| **id != row.name).chain([&row.name]) {
            holders.entry(spelling(text)).or_default().push(index);
        }
    }
    holders
}
