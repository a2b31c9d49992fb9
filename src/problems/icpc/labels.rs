//! What a folder's name, or a DOMjudge comment, says about a solution's final verdict.

use super::{grades, names};
use crate::model::Verdict::{self, *};
use crate::model::{Expectation, Points, Result, Rule};
use crate::programs;
use std::path::Path;

const STANDARD_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

/// Only so much of a file is searched for comments.
const SEARCHED: u64 = 1 << 20;

/// The format has no MLE and no OLE. Other judges see those as a crash, a wrong answer or an endless loop.
pub fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match word.trim().to_lowercase().replace('-', "_").as_str() {
        "ac" | "accepted" | "correct" => &[Accepted],
        "wa" | "wrong_answer" | "no_output" => &[WrongAnswer, OutputLimit],
        "tle" | "time_limit_exceeded" | "timelimit" => &[TimeLimit, OutputLimit],
        "rte" | "run_time_error" | "run_error" => &[RunTimeError, MemoryLimit, OutputLimit],
        "memory_limit_exceeded" => &[MemoryLimit],
        "output_limit_exceeded" | "output_limit" => &[OutputLimit],
        "compiler_error" => &[CompileError],
        "rejected" => &[WrongAnswer, TimeLimit, RunTimeError, MemoryLimit, OutputLimit],
        _ => return None,
    })
}

/// `has_full_marks` is whether the problem has a best score that can be missed.
pub fn of_folder(folder: &str, has_full_marks: bool) -> Option<Expectation> {
    let full_marks = |is_reached| has_full_marks.then_some(is_reached);
    Some(match folder {
        "accepted" => Expectation { full_marks: full_marks(true), ..Expectation::of_folder(folder)? },
        "partially_accepted" => Expectation { verdicts: vec![Accepted], full_marks: Some(false), ..Default::default() },
        _ => Expectation { verdicts: verdicts(folder)?.to_vec(), ..Expectation::default() },
    })
}

/// What the comments in a solution say.
#[derive(Default)]
pub struct Comments {
    /// `Some(None)` names no verdict we know, such as `CHECK-MANUALLY`.
    verdicts: Option<Option<Vec<Verdict>>>,
    score: Option<Points>,
    /// What testdata_tools' comment allows on each secret group.
    pub grades: Vec<&'static [Verdict]>,
}

impl Comments {
    pub fn read(path: &Path) -> Result<Self> {
        let mut comments = Self::default();
        for file in names::files_at(path)?.iter().filter(|file| file.path.is_file()) {
            let text = String::from_utf8_lossy(&programs::start_of(&file.path, SEARCHED)?).to_uppercase();
            if let Some((_, rest)) = text.split_once(grades::TAG)
                && comments.grades.is_empty()
            {
                comments.grades = grades::parse(rest.lines().next().unwrap_or_default());
            }
            for tag in ["@EXPECTED_RESULTS@: ", "@EXPECTED_SCORE@: "] {
                let Some(line) = text.split_once(tag).and_then(|(_, rest)| rest.lines().next()) else { continue };
                let line = line.trim().trim_end_matches("*/");
                if let Ok(score) = line.parse() {
                    comments.score.get_or_insert(score);
                } else {
                    let listed = line.split(',').map(verdicts).collect::<Option<Vec<_>>>();
                    comments.verdicts.get_or_insert(listed.map(|lists| lists.concat()));
                }
            }
        }
        Ok(comments)
    }

    /// The verdicts that take the place of the folder's. A standard folder keeps its own.
    pub fn label(&self, folder: &str) -> Option<Option<Expectation>> {
        let listed = self.verdicts.clone().filter(|_| !STANDARD_FOLDERS.contains(&folder))?;
        Some(listed.map(|verdicts| Expectation { verdicts, ..Expectation::default() }))
    }

    /// A score is demanded on top of whatever else is.
    pub fn with_score(&self, expectation: Option<Expectation>) -> Option<Expectation> {
        let Some(score) = self.score else { return expectation };
        let mut expectation = expectation.unwrap_or_default();
        expectation.rules.push(Rule { score: Some((String::new(), score, score)), ..Rule::default() });
        Some(expectation)
    }
}
