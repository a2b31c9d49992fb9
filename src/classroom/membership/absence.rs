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

    /// Asks the absent whether an upload that is not on the roster is theirs.
    fn question_unmatched_uploads(&self, questions: &mut [Vec<String>], findings: &mut Vec<Finding>) {
        let Some(path) = self.roster.as_ref().and_then(|roster| roster.path) else { return };
        let unmatched: Vec<&Member> = self.members.iter().filter(|member| member.roster_row.is_none()).collect();
        if unmatched.is_empty() {
            return;
        }
        let (indices, absent): (Vec<usize>, Vec<&Member>) =
            self.members.iter().enumerate().filter(|(_, member)| member.upload.is_none()).unzip();
        for (index, names) in indices.into_iter().zip(possible_uploads(&unmatched, &absent)) {
            if !names.is_empty() {
                questions[index].push(format!("whether the upload of {names} is theirs"));
            }
        }

        let mut message = format!("no single row matches the upload of {}", names_of(&unmatched, usize::MAX));
        if !absent.is_empty() {
            message += &format!("; no upload was found for {}", names_of(&absent, 50));
        }
        let help = "put the upload's name in its author's `id` column, or in its authors' `team` column";
        findings.push(Finding::warning(message).file(path).help(help));
    }
}

fn names_of(members: &[&Member], most: usize) -> String {
    text::names(members.iter().map(|member| &member.contestant.name), most)
}

/// For each absent member, the names of the unmatched uploads that may be theirs: those with a similar name or, if
/// there are none, those that could be anyone's.
fn possible_uploads(unmatched: &[&Member], absent: &[&Member]) -> Vec<String> {
    if unmatched.len().saturating_mul(absent.len()) > MAX_COMPARISONS {
        return vec![names_of(unmatched, 3); absent.len()];
    }
    let mut similar_uploads: Vec<Vec<&Member>> = vec![Vec::new(); absent.len()];
    let mut untraced = Vec::new();
    for &upload in unmatched {
        let mut is_traced = upload.gradebook_row.is_some() || !upload.has_work;
        for (Member { person, .. }, similar) in absent.iter().zip(&mut similar_uploads) {
            let resembles = upload.person.resembles(person);
            if resembles || upload.person.shares_id(person) {
                similar.push(upload);
                is_traced |= (resembles && !upload.person.may_be_group) || upload.person.shares_name(person);
            }
        }
        if !is_traced {
            untraced.push(upload);
        }
    }
    let untraced = names_of(&untraced, 3);
    similar_uploads
        .iter()
        .map(|similar| if similar.is_empty() { untraced.clone() } else { names_of(similar, 3) })
        .collect()
}
