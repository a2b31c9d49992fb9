//! The comments by which DOMjudge and testdata_tools say what result a solution should get.

use super::{grades, labels, names};
use crate::model::{Expectation, Points, Result, Verdict};
use crate::programs;
use std::path::Path;

const STANDARD_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

/// Only so much of a file is searched for comments.
const SEARCHED: u64 = 1 << 20;

/// What the comments in a solution say. Of each kind, the first counts.
#[derive(Default)]
pub struct Comments {
    results: Option<Results>,
    pub score: Option<Points>,
    /// What testdata_tools' comment allows on each secret group.
    pub grades: Vec<&'static [Verdict]>,
}

/// The final verdicts that a comment allows.
enum Results {
    Known(Vec<Verdict>),
    /// It has a word that names no verdict, such as `CHECK-MANUALLY`.
    Unknown,
}

impl Comments {
    pub fn read(path: &Path) -> Result<Self> {
        let mut comments = Self::default();
        for file in names::files_at(path)?.iter().filter(|file| file.path.is_file()) {
            let text = String::from_utf8_lossy(&programs::start_of(&file.path, SEARCHED)?).to_uppercase();
            comments.add(&text);
        }
        Ok(comments)
    }

    fn add(&mut self, text: &str) {
        if self.grades.is_empty()
            && let Some(line) = line_after(grades::TAG, text)
        {
            self.grades = grades::parse(line);
        }
        for tag in ["@EXPECTED_RESULTS@: ", "@EXPECTED_SCORE@: "] {
            let Some(line) = line_after(tag, text) else { continue };
            let line = line.trim().trim_end_matches("*/");
            if let Ok(score) = line.parse() {
                self.score.get_or_insert(score);
            } else if self.results.is_none() {
                let listed: Option<Vec<_>> = line.split(',').map(labels::verdicts).collect();
                self.results = Some(listed.map_or(Results::Unknown, |lists| Results::Known(lists.concat())));
            }
        }
    }

    /// The verdicts in the comments, or else what the solution's folder expects. A standard folder keeps its own.
    pub fn expectation_or(&self, folder: &str, of_folder: Option<Expectation>) -> Option<Expectation> {
        if STANDARD_FOLDERS.contains(&folder) {
            return of_folder;
        }
        match &self.results {
            Some(Results::Known(verdicts)) => Some(Expectation { verdicts: verdicts.clone(), ..Default::default() }),
            Some(Results::Unknown) => None,
            None => of_folder,
        }
    }
}

/// The rest of the first line that has `tag`.
fn line_after<'a>(tag: &str, text: &'a str) -> Option<&'a str> {
    text.split_once(tag)?.1.lines().next()
}
