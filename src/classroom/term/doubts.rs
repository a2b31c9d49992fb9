//! What suggests that someone who seems absent from an assignment is there under another name. They get no 0 while
//! anything does.

use super::entries::{Assignment, Entry};
use super::identity::Identity;
use super::join::Student;
use crate::classroom::people::without_id;
use crate::model::{TermCell, text};
use std::collections::{BTreeMap, BTreeSet};

/// More candidates than this are not named.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Doubts {
    /// By student and assignment, the names of the entries that may be theirs: all, or more than are named.
    pub candidates: BTreeMap<(usize, usize), BTreeSet<String>>,
    /// Students who are never in one assignment with some other, where nothing else suggests that they are one person.
    pub taken_as_two: BTreeSet<usize>,
}

/// The students, and what the whole class shows about their names.
struct Class<'a> {
    students: &'a [Student<'a>],
    has_roster: bool,
    /// Pairs of assignments that have few people in common, as when one has handles or teams' names.
    unrelated: Vec<(usize, usize)>,
}

pub fn find(students: &[Student], assignments: &[Assignment], has_roster: bool) -> Doubts {
    let class = Class { students, has_roster, unrelated: unrelated(students, assignments.len()) };
    let mut doubts = Doubts::default();
    class.question_pairs(&mut doubts);
    class.question_teammates(&mut doubts);
    for assignment in 0..assignments.len() {
        class.question_matches(assignment, &mut doubts);
    }
    for (student, _) in doubts.candidates.keys() {
        doubts.taken_as_two.remove(student);
    }
    if doubts.taken_as_two.len() < 2 {
        doubts.taken_as_two.clear();
    }
    doubts
}

/// As in `Ann Lee or Bob Ray`.
pub fn any_of(candidates: &BTreeSet<String>) -> String {
    let mut names: Vec<String> = candidates.iter().take(MOST_NAMED).map(|name| text::name(name)).collect();
    if candidates.len() > MOST_NAMED {
        names.push("another".to_owned());
    }
    names.join(" or ")
}

impl Doubts {
    fn add(&mut self, student: usize, assignment: usize, entry: &Entry) {
        let names = self.candidates.entry((student, assignment)).or_default();
        if names.len() <= MOST_NAMED {
            names.insert(entry.name.clone());
        }
    }
}

impl Class<'_> {
    /// Looks for two students who may be one person.
    fn question_pairs(&self, doubts: &mut Doubts) {
        for (second, other) in self.students.iter().enumerate() {
            let possible: Vec<usize> = (0..second).filter(|&at| could_be_one(&self.students[at], other)).collect();
            // The roster's students come first. Someone who is like one of them casts no doubt on the rest.
            let is_like_one_listed = possible
                .iter()
                .map(|&first| &self.students[first])
                .any(|one| one.roster_row.is_some() && !self.names_show_nothing(one, other) && are_alike(one, other));
            for first in possible {
                let one = &self.students[first];
                let is_ruled_out = one.roster_row.is_some() && is_like_one_listed;
                if self.names_show_nothing(one, other)
                    || are_alike(one, other)
                    || (!is_ruled_out && self.circumstances_suggest_one(one, other))
                {
                    self.question_gaps(first, second, doubts);
                    self.question_gaps(second, first, doubts);
                } else if !is_ruled_out {
                    doubts.taken_as_two.extend([first, second]);
                }
            }
        }
    }

    fn circumstances_suggest_one(&self, one: &Student, other: &Student) -> bool {
        self.has_roster
            || have_other_kinds_of_name(one, other)
            || fills_only_gap(one, other)
            || fills_only_gap(other, one)
    }

    /// Looks for those whose teammate by the roster may have handed in for them. Teams need not hold for a whole term.
    fn question_teammates(&self, doubts: &mut Doubts) {
        let mut teams: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, student) in self.students.iter().enumerate() {
            if let Some(team) = student.roster_row.and_then(|row| row.team.as_deref()) {
                teams.entry(text::simplified(team)).or_default().push(index);
            }
        }
        for members in teams.values() {
            for &member in members {
                for &teammate in members {
                    self.question_gaps(member, teammate, doubts);
                }
            }
        }
    }

    /// Notes that what `other` handed in may be the work of `index`, wherever that has none.
    fn question_gaps(&self, index: usize, other: usize, doubts: &mut Doubts) {
        for (assignment, entry) in self.students[other].entries.iter().enumerate() {
            if let Some(entry) = entry
                && entry.cell != TermCell::Missing
                && self.students[index].lacks(assignment)
            {
                doubts.add(index, assignment, entry);
            }
        }
    }

    fn names_show_nothing(&self, one: &Student, other: &Student) -> bool {
        let mut unrelated = self.unrelated.iter();
        one.identity.name.is_none()
            || other.identity.name.is_none()
            || unrelated.any(|&(own, others)| one.entries[own].is_some() && other.entries[others].is_some())
    }

    /// Looks for entries that were given to one student, and may be those of another who seems absent.
    fn question_matches(&self, assignment: usize, doubts: &mut Doubts) {
        let absent: Vec<usize> =
            (0..self.students.len()).filter(|&index| self.students[index].lacks(assignment)).collect();
        for (owner, student) in self.students.iter().enumerate().filter(|(_, one)| !one.is_stated[assignment]) {
            let Some(entry) = student.entries[assignment] else { continue };
            let Some(elsewhere) = identity_elsewhere(student, assignment) else { continue };
            let (person, known) = (&entry.identity.person, &elsewhere.person);
            let has_other_name = !person.words.is_empty() && !known.words.is_empty() && !person.shares_name(known);
            for &index in &absent {
                let other = &self.students[index].identity;
                if entry.may_be_canvas_group && has_other_name {
                    doubts.add(index, assignment, entry);
                } else if !person.shares_id(known)
                    && other.person.shares_name(person)
                    && !other.is_other_than(&entry.identity)
                {
                    doubts.add(index, assignment, entry);
                    doubts.add(owner, assignment, entry);
                }
            }
        }
    }
}

/// The pairs of assignments, in both orders, of which the smaller has most of its people to itself.
fn unrelated(students: &[Student], assignment_count: usize) -> Vec<(usize, usize)> {
    let in_both = |first: usize, second: usize| {
        students.iter().filter(|one| one.entries[first].is_some() && one.entries[second].is_some()).count()
    };
    let sizes: Vec<usize> = (0..assignment_count).map(|assignment| in_both(assignment, assignment)).collect();
    let pairs = (0..assignment_count).flat_map(|first| (0..assignment_count).map(move |second| (first, second)));
    pairs.filter(|&(first, second)| 2 * in_both(first, second) < sizes[first].min(sizes[second])).collect()
}

/// Whether nothing shows them to be two people.
fn could_be_one(one: &Student, other: &Student) -> bool {
    // An assignment has a row for an upload that its roster lacks, and a pending one for whose it may be.
    let may_own = |listed: &Entry, upload: &Entry| listed.is_absent && !listed.cell.is_final() && !upload.is_listed;
    let are_apart =
        (0..one.entries.len()).all(|assignment| match (one.entries[assignment], other.entries[assignment]) {
            (Some(own), Some(others)) => may_own(own, others) || may_own(others, own),
            _ => one.lacks(assignment) || other.lacks(assignment),
        });
    are_apart
        && (one.roster_row.is_none() || other.roster_row.is_none())
        && !one.identity.is_other_than(&other.identity)
}

fn are_alike(one: &Student, other: &Student) -> bool {
    let (one, other) = (&one.identity.person, &other.identity.person);
    one.shares_id(other) || one.resembles(other)
}

/// Whether one has a full name and the other a handle or a number, so that comparing them shows nothing.
fn have_other_kinds_of_name(one: &Student, other: &Student) -> bool {
    let kind = |student: &Student| {
        let name = without_id(student.name()).0;
        (name.contains([' ', ',']), name.contains(|c: char| c.is_ascii_digit()))
    };
    kind(one) != kind(other)
}

/// Whether `visitor` is in just one assignment, and `regular` in all of several others.
fn fills_only_gap(visitor: &Student, regular: &Student) -> bool {
    visitor.entry_count() == 1 && regular.entry_count() > 1 && regular.entry_count() + 1 == regular.entries.len()
}

/// What the roster and the other assignments say about a student, if any has them.
fn identity_elsewhere(student: &Student, assignment: usize) -> Option<Identity> {
    let mut identity = student.roster_row.map(Identity::of_row);
    for (index, entry) in student.entries.iter().enumerate() {
        if let Some(entry) = entry
            && index != assignment
            && !student.is_stated[index]
        {
            identity.get_or_insert_default().merge(&entry.identity);
        }
    }
    identity
}
