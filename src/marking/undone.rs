//! Notices when a change that the page showed as saved is no longer in its sheet.
//!
//! A spreadsheet that saves its older copy undoes such changes, and nothing can stop it.

use crate::classroom::{Entered, Entries};
use crate::model::{Remark, text};
use crate::record::{Deduction, LineComment, Record};
use std::collections::BTreeMap;

/// A cell or a comment of one submission. Names hold when the class is graded again, and places do not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    contestant: String,
    problem: String,
    what: String,
}

/// All that the sheets hold, in words.
#[derive(Clone, Default)]
pub struct Contents(BTreeMap<Subject, String>);

/// What each change that was saved here has left in its place. `None` stands for a removal.
#[derive(Default)]
pub struct SavedChanges(BTreeMap<Subject, Option<String>>);

impl Contents {
    pub fn new(table: &Record, entries: &Entries) -> Self {
        let mut contents = BTreeMap::new();
        for (at, grade) in table.submissions.iter().enumerate() {
            let subject = |what| Subject { contestant: grade.contestant.clone(), problem: grade.problem.clone(), what };
            let entered = entries.get(&(at / table.problems.len(), grade.problem.clone()));
            for (heading, content) in entered.iter().flat_map(|entered| entered.filled_cells()) {
                contents.insert(subject(format!("`{heading}`")), format!("\"{content}\""));
            }
            if entered.is_some_and(Entered::needs_confirming) {
                contents.insert(subject("the question about the new upload".to_owned()), "open".to_owned());
            }
            let stale_comments = entered.iter().flat_map(|entered| &entered.stale_comments);
            for comment in grade.marking.line_comments.iter().chain(stale_comments) {
                let remark = Remark { place: comment.place.clone(), text: comment.wording.text.clone() };
                contents.insert(subject(format!("the comment \"{remark}\"")), cost_in_words(comment));
            }
        }
        Self(contents)
    }
}

impl SavedChanges {
    /// Notes what one save has changed, which may be for many contestants.
    pub fn note(&mut self, before: &Contents, after: &Contents) {
        for subject in before.0.keys().chain(after.0.keys()) {
            if before.0.get(subject) != after.0.get(subject) {
                self.0.insert(subject.clone(), after.0.get(subject).cloned());
            }
        }
    }

    /// Forgets what another class has changed. A row that counts for someone else now is not lost.
    pub fn forget_differences(&mut self, before: &Contents, after: &Contents) {
        self.0.retain(|subject, _| before.0.get(subject) == after.0.get(subject));
    }

    /// A line for each change that the sheets lack now, with all that is needed to enter it again.
    pub fn undone(&self, now: &Contents) -> Vec<String> {
        let mut lines = Vec::new();
        for (subject, saved) in &self.0 {
            let change = match (saved, now.0.get(subject)) {
                (Some(saved), None) => format!("was {saved}, and is gone"),
                (Some(saved), Some(present)) if saved != present => format!("was {saved}, and is now {present}"),
                (None, Some(_)) => "was removed, and is back".to_owned(),
                _ => continue,
            };
            let Subject { contestant, problem, what } = subject;
            lines.push(text::name(&format!("{contestant}, {problem}: {what} {change}")));
        }
        lines
    }
}

fn cost_in_words(comment: &LineComment) -> String {
    comment.wording.deduction.as_ref().map_or_else(|| "without a deduction".to_owned(), Deduction::to_string)
}
