//! What a folder's name, or a DOMjudge comment, says about a solution's final verdict.

use crate::load::program;
use crate::model::Verdict::{self, *};
use crate::model::{Expectation, Points, Result, Rule};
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

/// `Some(None)` is a comment that names no verdict we know, such as `CHECK-MANUALLY`.
pub fn of_comment(folder: &str, path: &Path) -> Result<Option<Option<Expectation>>> {
    if STANDARD_FOLDERS.contains(&folder) {
        return Ok(None);
    }
    for file in program::files_at(path)? {
        let text = String::from_utf8_lossy(&program::start_of(&file.path, SEARCHED)?).to_uppercase();
        let tagged = ["@EXPECTED_RESULTS@: ", "@EXPECTED_SCORE@: "].iter().find_map(|tag| text.split_once(tag));
        let Some(line) = tagged.and_then(|(_, rest)| rest.lines().next()) else { continue };
        let line = line.trim().trim_end_matches("*/");
        if let Ok(score) = line.parse::<Points>() {
            let rule = Rule { score: Some((String::new(), score, score)), ..Rule::default() };
            return Ok(Some(Some(Expectation { rules: vec![rule], ..Expectation::default() })));
        }
        let listed = line.split(',').map(verdicts).collect::<Option<Vec<_>>>();
        return Ok(Some(listed.map(|lists| Expectation { verdicts: lists.concat(), ..Expectation::default() })));
    }
    Ok(None)
}
