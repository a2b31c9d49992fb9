//! Decides whether an output is right.

use crate::files::buffer;
use crate::model::{Checker, Comparison, Context, Diff, Mismatch, Result, Spacing};
use crate::{compare, solvers};
use std::{fs::File, path::Path};

/// Built-in comparisons hold both files in memory, and their answers are one short line.
const LONGEST_BUILTIN_OUTPUT: usize = 1 << 20;

/// What is wrong with an output.
pub struct Rejection {
    pub message: String,
    pub mismatch: Option<Mismatch>,
    pub diff: Option<Diff>,
}

pub fn check(checker: &Checker, answer_path: &Path, output: &File) -> Result<Option<Rejection>> {
    let answer = buffer::open(answer_path)?;
    let first_difference = |rule| {
        compare::compare(rule, buffer::rewound(&answer)?, buffer::rewound(output)?).cannot("compare with", answer_path)
    };
    let (message, mismatch) = match checker {
        Checker::Compare(rule) => match first_difference(rule)? {
            None => return Ok(None),
            Some(mismatch) => (mismatch.message.clone(), Some(mismatch)),
        },
        Checker::Builtin(name) => {
            let (expected, found) =
                (buffer::head(&answer, LONGEST_BUILTIN_OUTPUT)?, buffer::head(output, LONGEST_BUILTIN_OUTPUT)?);
            let message =
                match solvers::find(name).expect("settings name only known solvers").compare(&expected, &found) {
                    None if found.len() < LONGEST_BUILTIN_OUTPUT => return Ok(None),
                    None => "the output goes on for far too long".to_owned(),
                    Some(message) => message,
                };
            (message, first_difference(&Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None })?)
        }
    };
    let diff = mismatch.as_ref().map(|mismatch| compare::diff(mismatch, &answer, output));
    Ok(Some(Rejection { message, diff: diff.transpose().cannot("compare with", answer_path)?, mismatch }))
}
