//! What suggests that someone without an upload did hand something in. They get no 0 while anything does.

use super::{List, Member, Roll};
use crate::classroom::matching::Index;
use crate::classroom::people::Person;
use crate::model::{About, Finding, text};

/// Beyond so many pairs of names, every unmatched upload counts as possibly anyone's.
const MOST_COMPARISONS: usize = 100_000;

pub fn absent_uploads(findings: &[Finding]) -> Vec<Person> {
    let mut people = Vec::new();
    for finding in findings {
        if let Some(About::AbsentUploads(authors)) = finding.about.as_deref() {
            people.extend(authors.iter().map(Person::of_contestant));
        }
    }
    people
}

/// The signs that hold for any list, gathered once.
pub struct Signs<'a> {
    absent_uploads: Index<'a>,
    /// The names of the uploads that may be groups', if there are any.
    group_uploads: Option<String>,
}

impl Signs<'_> {
    /// What has to be settled about the person in `row`, who has no upload.
    pub fn doubts(&self, list: &List, row: usize) -> Vec<String> {
        let person = &list.people[row];
        let mut doubts: Vec<String> = list.team_doubts.get(&row).cloned().into_iter().collect();
        if list.rows[row].has_submitted {
            doubts.push("where their upload is, since their row says that they handed in".to_owned());
        }
        if !self.absent_uploads.with_id_of(person).is_empty() || !self.absent_uploads.with_name_of(person).is_empty() {
            doubts.push("where their upload is, since the download lists one".to_owned());
        }
        if let Some(names) = &self.group_uploads {
            doubts.push(format!("whether they are in the team of {names}"));
        }
        doubts
    }
}

impl Roll<'_> {
    pub fn signs(&self) -> Signs<'_> {
        let groups: Vec<&Member> = self.members.iter().filter(|member| member.may_be_for_group).collect();
        Signs {
            absent_uploads: Index::new(self.absent_uploads.iter().enumerate()),
            group_uploads: if groups.is_empty() { None } else { Some(names_of(&groups, 3)) },
        }
    }

    pub(super) fn doubt_absences(&mut self, findings: &mut Vec<Finding>) {
        let signs = self.signs();
        if let Some(names) = &signs.group_uploads {
            let message = format!("{names} may be the upload of a team, whose other members are not known");
            findings.push(Finding::warning(message).help("name everyone's team in a roster's `team` column"));
        }
        let mut doubts = vec![Vec::new(); self.members.len()];
        for (member, doubts) in self.members.iter().zip(&mut doubts).filter(|(member, _)| !member.has_work) {
            for list in [&self.gradebook, &self.roster].into_iter().flatten() {
                doubts.extend(list.row_of(member).map(|row| signs.doubts(list, row)).unwrap_or_default());
            }
        }
        self.doubt_unmatched_uploads(&mut doubts, findings);
        for (member, doubts) in self.members.iter_mut().zip(doubts) {
            member.doubts.extend(doubts);
            member.doubts.sort();
            member.doubts.dedup();
        }
    }

    /// An upload that is not on the roster may be the work of anyone absent, or just of those with a similar name.
    fn doubt_unmatched_uploads(&self, doubts: &mut [Vec<String>], findings: &mut Vec<Finding>) {
        let Some(path) = self.roster.as_ref().and_then(|roster| roster.path) else { return };
        let unmatched: Vec<&Member> = self.members.iter().filter(|member| member.roster_row.is_none()).collect();
        if unmatched.is_empty() {
            return;
        }
        let absent: Vec<usize> = (0..self.members.len()).filter(|&at| self.members[at].upload.is_none()).collect();
        let can_compare = unmatched.len().saturating_mul(absent.len()) <= MOST_COMPARISONS;
        let mut possible_uploads: Vec<Vec<&Member>> = vec![Vec::new(); absent.len()];
        let mut anyones = Vec::new();
        for &upload in &unmatched {
            let mut is_traced = upload.gradebook_row.is_some() || !upload.has_work;
            if !can_compare {
                anyones.push(upload);
                continue;
            }
            for (&at, possible) in absent.iter().zip(&mut possible_uploads) {
                let person = &self.members[at].person;
                if upload.person.shares_id(person) || upload.person.resembles(person) {
                    possible.push(upload);
                    is_traced |= upload.person.resembles(person) && !upload.person.may_be_group;
                    is_traced |= upload.person.shares_name(person);
                }
            }
            if !is_traced {
                anyones.push(upload);
            }
        }
        let anyones = names_of(&anyones, 3);
        for (&at, possible) in absent.iter().zip(&possible_uploads) {
            let names = if possible.is_empty() { anyones.clone() } else { names_of(possible, 3) };
            if !names.is_empty() {
                doubts[at].push(format!("whether the upload of {names} is theirs"));
            }
        }

        let mut message = format!("no single row matches the upload of {}", names_of(&unmatched, usize::MAX));
        if !absent.is_empty() {
            let names = text::names(absent.iter().map(|&at| &self.members[at].contestant.name), 50);
            message += &format!("; no upload was found for {names}");
        }
        let help = "put the upload's name in its author's `id` column, or in its authors' `team` column";
        findings.push(Finding::warning(message).file(path).help(help));
    }
}

fn names_of(members: &[&Member], most: usize) -> String {
    text::names(members.iter().map(|member| &member.contestant.name), most)
}
