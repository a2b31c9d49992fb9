//! The people in a roster or a gradebook, ready to be matched with uploads.

use super::Member;
use crate::classroom::matching::{self, Index};
use crate::classroom::people::{self, Person};
use crate::model::{Contestant, System, text};
use crate::record::{Listing, MatchedRow};
use std::collections::HashMap;
use std::path::Path;

pub struct List<'a> {
    /// `None` for rows that are remembered from an earlier run.
    pub path: Option<&'a Path>,
    /// `None` for a roster.
    pub system: Option<System>,
    pub rows: Vec<Listing>,
    pub people: Vec<Person>,
    /// By row, why someone without an upload may have a share in a teammate's.
    pub team_doubts: HashMap<usize, String>,
}

impl<'a> List<'a> {
    pub fn new(path: Option<&'a Path>, system: Option<System>, rows: Vec<Listing>) -> Self {
        let people = rows.iter().map(Person::of_row).collect();
        Self { path, system, rows, people, team_doubts: HashMap::new() }
    }

    /// The rows that an earlier run matched with uploads that have not changed since.
    pub fn remembered(matched: &[MatchedRow], system: Option<System>, uploads: &[Contestant]) -> Option<Self> {
        let digests: HashMap<_, _> = uploads.iter().map(|one| (&one.name, &one.upload)).collect();
        let unchanged = matched.iter().filter(|one| match &one.upload_of {
            Some(upload) => digests.get(upload) == Some(&&one.digest),
            None => true,
        });
        let rows: Vec<Listing> = unchanged.map(|one| one.row.clone()).collect();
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
        let mut rows = matching::pair(&people, &self.people.iter().collect::<Vec<_>>());
        let index = Index::new(self.people.iter().enumerate());
        let mut by_system_id: HashMap<&str, Vec<usize>> = HashMap::new();
        for (row, listing) in self.rows.iter().enumerate() {
            if let Some(id) = &listing.system_id {
                by_system_id.entry(id).or_default().push(row);
            }
        }
        for (member, row) in members.iter().zip(&mut rows).filter(|(member, _)| self.knows_by_id(member)) {
            *row = match (self.system, member.contestant.ids.first()) {
                (Some(System::Blackboard), _) => matching::only(index.with_id_of(&member.person)),
                (_, Some(id)) => matching::only(by_system_id.get(id.as_str()).into_iter().flatten().copied())
                    .filter(|&row| self.name_allows(member, row, &index)),
                (_, None) => None,
            };
        }
        matching::drop_contested(&mut rows);
        rows
    }

    /// Whether the name of an upload that has the id of `row` leaves it at that.
    fn name_allows(&self, member: &Member, row: usize, index: &Index) -> bool {
        let (listing, person) = (&self.rows[row], &self.people[row]);
        if member.person.includes_name_of(person) || is_pseudonym(&member.contestant.name, listing) {
            return true;
        }
        if !index.with_name_of(&member.person).is_empty() {
            return false;
        }
        match self.system {
            // The number may be a group's, or a participant's in another assignment.
            Some(System::Moodle) if listing.team.is_some() => false,
            Some(System::Moodle) if person.words.is_empty() || is_pseudonym(&listing.name, listing) => true,
            Some(System::Moodle) => member.person.resembles(person),
            _ => true,
        }
    }
}

fn is_pseudonym(name: &str, listing: &Listing) -> bool {
    let word = text::simplified(people::without_id(name).0.trim_end_matches(|c: char| c.is_ascii_digit()));
    listing.pseudonym.as_ref().is_some_and(|pseudonym| text::simplified(pseudonym) == word)
}
