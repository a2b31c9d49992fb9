//! The wrong outputs that two programs share and that are unusual in the class.

use super::class::{Entry, Program};
use crate::model::{Verdict, text};
use crate::record::{CaseRecord, SharedOutput};
use std::collections::{HashMap, HashSet};

const MOST_SHOWN: usize = 3;
const LONGEST_EXCERPT: usize = 200;

pub struct WrongOutputs<'a> {
    /// The authors who have each output, by its case and its digest.
    authors: HashMap<(&'a str, &'a str), HashSet<usize>>,
    class_size: usize,
}

impl<'a> WrongOutputs<'a> {
    pub fn of(entries: &[Entry<'a>]) -> Self {
        let (mut authors, mut class) = (HashMap::<_, HashSet<usize>>::new(), HashSet::new());
        for entry in entries {
            let Some(submission) = entry.submission else { continue };
            class.insert(entry.author);
            for output in submission.cases.iter().filter_map(wrong_output) {
                authors.entry(output).or_default().insert(entry.author);
            }
        }
        Self { authors, class_size: class.len() }
    }

    /// The rarest first.
    pub fn shared(&self, both: [&Program<'a>; 2]) -> Vec<SharedOutput> {
        let [Some(first), Some(second)] = both.map(|program| program.entry.submission) else { return Vec::new() };
        let mut shared = Vec::new();
        for (own, other) in first.cases.iter().zip(&second.cases) {
            let Some(output) = wrong_output(own) else { continue };
            let authors = self.authors[&output].len();
            if wrong_output(other) == Some(output) && self.is_unusual(authors) {
                let detail = own.detail.as_ref().or(other.detail.as_ref());
                let excerpt = detail.map(|detail| text::excerpt(detail.output.as_bytes(), LONGEST_EXCERPT));
                shared.push(SharedOutput { case: own.name.clone(), authors, excerpt });
            }
        }
        shared.sort_by_key(|output| output.authors);
        shared.truncate(MOST_SHOWN);
        shared
    }

    /// Many make the same obvious mistake. Beside the pair, only a twentieth of the class and one more may have it,
    /// and never half of a small class.
    fn is_unusual(&self, authors: usize) -> bool {
        authors == 2 || (authors <= 3 + self.class_size / 20 && authors * 2 < self.class_size)
    }
}

/// What a program had written when it crashed or was stopped is left to chance.
fn wrong_output(case: &CaseRecord) -> Option<(&str, &str)> {
    if case.verdict == Verdict::WrongAnswer { Some((&case.name, case.output_digest.as_deref()?)) } else { None }
}
