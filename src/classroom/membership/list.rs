//! The people in a roster or a gradebook, ready to be matched with uploads.

use super::Member;
use crate::classroom::matching::{self, PersonIndex};
use crate::classroom::people::{self, Person};
use crate::model::{Contestant, System, text};
use crate::record::{ListedPerson, MatchedRow};
use std::collections::HashMap;
use std::path::Path;

/// The rows of a roster or a gradebook.
pub struct PeopleList<'a> {
    /// The sheet's file. `None` for rows that are remembered from an earlier run.
    pub path: Option<&'a Path>,
    /// The gradebook's course system. `None` for a roster.
    pub system: Option<System>,
    pub rows: Vec<ListedPerson>,
    /// The keys of each of `rows`.
    pub people: Vec<Person>,
    /// By row, why someone without an upload may have a share in a teammate's.
    pub team_questions: HashMap<usize, String>,
}

impl<'a> PeopleList<'a> {
    pub fn new(path: Option<&'a Path>, system: Option<System>, rows: Vec<ListedPerson>) -> Self {
        let people = rows.iter().map(Person::of_row).collect();
        Self { path, system, rows, people, team_questions: HashMap::new() }
    }

    /// The rows that an earlier run matched with uploads that have not changed since.
    pub fn remembered(matched: &[MatchedRow], system: Option<System>, uploads: &[Contestant]) -> Option<Self> {
        let digests: HashMap<_, _> = uploads.iter().map(|one| (&one.name, &one.upload)).collect();
        let unchanged = matched.iter().filter(|one| match &one.upload_of {
            Some(upload) => digests.get(upload) == Some(&&one.digest),
            None => true,
        });
        let rows: Vec<ListedPerson> = unchanged.map(|one| one.row.clone()).collect();
        if rows.is_empty() { None } else { Some(Self::new(None, system, rows)) }
    }

    pub fn row_of(&self, member: &Member) -> Option<usize> {
        if self.system.is_some() { member.gradebook_row } else { member.roster_row }
    }

    /// Whether the upload's id has to be in this list. Brightspace's downloads and exports number people differently.
    pub fn knows_by_id(&self, member: &Member) -> bool {
        member.is_uploader()
            && member.contestant.system == self.system
            && matches!(self.system, Some(System::Moodle | System::Canvas | System::Blackboard))
    }

    /// The row of each of `members`. No row is given twice.
    pub fn rows_of(&self, members: &[&Member]) -> Vec<Option<usize>> {
        let people: Vec<&Person> = members.iter().map(|member| &member.person).collect();
        let mut rows = matching::match_people(&people, &self.people.iter().collect::<Vec<_>>());
        let index = PersonIndex::new(self.people.iter().enumerate());
        let mut by_system_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (row, listed) in self.rows.iter().enumerate() {
            if let Some(id) = &listed.system_id {
                by_system_id.entry(id).or_default().push(row);
            }
        }
        for (member, row) in members.iter().zip(&mut rows).filter(|(member, _)| self.knows_by_id(member)) {
            *row = match (self.system, member.contestant.ids.first()) {
                (Some(System::Blackboard), _) => matching::exactly_one(index.with_id_of(&member.person)),
                (_, Some(id)) => matching::exactly_one(by_system_id.get(id.as_str()).into_iter().flatten().copied())
                    .filter(|&row| self.name_allows(member, row, &index)),
                (_, None) => None,
            };
        }
        matching::drop_contested(&mut rows);
        rows
    }

    /// Whether an upload that has the id of `row` may be matched with it, given its name.
    fn name_allows(&self, member: &Member, row: usize, index: &PersonIndex) -> bool {
        let (listed, person) = (&self.rows[row], &self.people[row]);
        if member.person.includes_name_of(person) || is_pseudonym(&member.contestant.name, listed) {
            return true;
        }
        if !index.with_name_of(&member.person).is_empty() {
            return false;
        }
        match self.system {
            // The number may be a group's, or a participant's in another assignment.
            Some(System::Moodle) if listed.team.is_some() => false,
            Some(System::Moodle) if person.words.is_empty() || is_pseudonym(&listed.name, listed) => true,
            Some(System::Moodle) => member.person.resembles(person),
            _ => true,
        }
    }
}

fn is_pseudonym(name: &str, listed: &ListedPerson) -> bool {
    let word = text::simplified(people::without_id(name).0.trim_end_matches(|c: char| c.is_ascii_digit()));
    listed.pseudonym.as_ref().is_some_and(|pseudonym| text::simplified(pseudonym) == word)
}
