//! The words by which folders, comments and submissions.yaml name verdicts.

use crate::model::Expectation;
use crate::model::Verdict::{self, *};

/// The verdicts that `word` stands for.
///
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

/// What the name of a solution's folder says. `has_full_marks` is whether there is a best score that can be missed.
pub fn of_folder(folder: &str, has_full_marks: bool) -> Option<Expectation> {
    Some(match folder {
        "accepted" if has_full_marks => Expectation { full_marks: Some(true), ..Expectation::of_folder(folder)? },
        "accepted" => Expectation::of_folder(folder)?,
        "partially_accepted" => Expectation { verdicts: vec![Accepted], full_marks: Some(false), ..Default::default() },
        _ => Expectation { verdicts: verdicts(folder)?.to_vec(), ..Expectation::default() },
    })
}
