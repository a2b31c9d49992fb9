//! What suggests that someone without an upload did hand something in. They get no 0 while anything does.

use super::{Member, Membership, PeopleList};
use crate::classroom::matching::PersonIndex;
use crate::classroom::people::Person;
use crate::model::{About, Finding, text};

/// Beyond so many pairs of names, every unmatched upload counts as possibly anyone's.
const MAX_COMPARISONS: usize = 100_000;

/// The people whose uploads the download lists but does not hold.
pub fn absent_uploads(findings: &[Finding]) -> Vec<Person> {
    let mut people = Vec::new();
    for finding in findings {
        if let Some(About::AbsentUploads(authors)) = finding.about.as_deref() {
            people.extend(authors.iter().map(Person::of_contestant));
        }
    }
    people
}

/// What suggests that someone did hand in, whichever list they are in.
pub struct UploadSigns<'a> {
    absent_uploads: PersonIndex<'a>,
    /// The names of the uploads that may be groups', if there are any.
    group_uploads: Option<String>,
}

impl UploadSigns<'_> {
    /// What has to be settled about the person in `row`, who has no upload.
    pub fn open_questions(&self, list: &PeopleList, row: usize) -> Vec<String> {
        let person = &list.people[row];
        let mut questions = Vec::new();
        if let Some(question) = list.team_questions.get(&row) {
            questions.push(question.clone());
        }
        if list.rows[row].has_submitted {
            questions.push("where their upload is, since their row says that they handed in".to_owned());
        }
        if !self.absent_uploads.with_id_of(person).is_empty() || !self.absent_uploads.with_name_of(person).is_empty() {
            questions.push("where their upload is, since the download lists one".to_owned());
        }
        if let Some(names) = &self.group_uploads {
            questions.push(format!("whether they are in the team of {names}"));
        }
        questions
    }
}

impl Membership<'_> {
    pub fn upload_signs(&self) -> UploadSigns<'_> {
        let groups: Vec<&Member> = self.members.iter().filter(|member| member.may_be_for_group).collect();
        UploadSigns {
            absent_uploads: PersonIndex::new(self.absent_uploads.iter().enumerate()),
            group_uploads: if groups.is_empty() { None } else { Some(names_of(&groups, 3)) },
        }
    }

    /// Gives each member without work the questions that have to be settled before they get 0.
    pub(super) fn question_absences(&mut self, findings: &mut Vec<Finding>) {
        let upload_signs = self.upload_signs();
        if let Some(names) = &upload_signs.group_uploads {
            let message = format!("{names} may be the upload of a team, whose other members are not known");
            findings.push(Finding::warning(message).help("name everyone's team in a roster's `team` column"));
        }
        let mut questions = vec![Vec::new(); self.members.len()];
        for (member, questions) in self.members.iter().zip(&mut questions).filter(|(member, _)| !member.has_work) {
            for list in [&self.gradebook, &self.roster].into_iter().flatten() {
                if let Some(row) = list.row_of(member) {
                    questions.extend(upload_signs.open_questions(list, row));
                }
            }
        }
        self.question_unmatched_uploads(&mut questions, findings);
        for (member, questions) in self.members.iter_mut().zip(questions) {
            member.open_questions.extend(questions);
            member.open_questions.sort();
            member.open_questions.dedup();
        }
    }

    /// Asks whose each upload is that is not on the roster: that of anyone absent, or just of those with a similar name.
    fn question_unmatched_uploads(&self, questions: &mut [Vec<String>], findings: &mut Vec<Finding>) {
        let Some(path) = self.roster.as_ref().and_then(|roster| roster.path) else { return };
        let unmatched: Vec<&Member> = self.members.iter().filter(|member| member.roster_row.is_none()).collect();
        if unmatched.is_empty() {
            return;
        }
        let absent: Vec<usize> =
            (0..self.members.len()).filter(|&index| self.members[index].upload.is_none()).collect();
        let can_compare = unmatched.len().saturating_mul(absent.len()) <= MAX_COMPARISONS;
        let mut possible_uploads: Vec<Vec<&Member>> = vec![Vec::new(); absent.len()];
        let mut untraced = Vec::new();
        for &upload in &unmatched {
            let mut is_traced = upload.gradebook_row.is_some() || !upload.has_work;
            if !can_compare {
                untraced.push(upload);
                continue;
            }
            for (&index, possible) in absent.iter().zip(&mut possible_uploads) {
                let person = &self.members[index].person;
                if upload.person.shares_id(person) || upload.person.resembles(person) {
                    possible.push(upload);
                    is_traced |= upload.person.resembles(person) && !upload.person.may_be_group;
                    is_traced |= upload.person.shares_name(person);
                }
            }
            if !is_traced {
                untraced.push(upload);
            }
        }
        let untraced = names_of(&untraced, 3);
        for (&index, possible) in absent.iter().zip(&possible_uploads) {
            let names = if possible.is_empty() { untraced.clone() } else { names_of(possible, 3) };
            if !names.is_empty() {
                questions[index].push(format!("whether the upload of {names} is theirs"));
            }
        }

        let mut message = format!("no single row matches the upload of {}", names_of(&unmatched, usize::MAX));
        if !absent.is_empty() {
            let names = text::names(absent.iter().map(|&index| &self.members[index].contestant.name), 50);
            message += &format!("; no upload was found for {names}");
        }
        let help = "put the upload's name in its author's `id` column, or in its authors' `team` column";
        findings.push(Finding::warning(message).file(path).help(help));
    }
}

fn names_of(members: &[&Member], most: usize) -> String {
    text::names(members.iter().map(|member| &member.contestant.name), most)
}
