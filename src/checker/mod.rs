//! Decides whether an output is right.

use crate::files::buffer;
use crate::judge::hints::{self, Hint};
use crate::model::{Checker, Comparison, Context, Diff, Mismatch, Result, Spacing};
use crate::{compare, solvers};
use std::{fs::File, path::Path};

/// Built-in comparisons hold both files in memory, and their answers are one short line.
const LONGEST_BUILTIN_OUTPUT: usize = 1 << 20;

/// Larger files are not searched for near misses.
const LONGEST_HINTED: u64 = 256 << 10;

const TOKENS: Comparison = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };

/// What is wrong with an output.
pub struct Rejection {
    pub message: String,
    pub mismatch: Option<Mismatch>,
    pub diff: Option<Diff>,
    pub hints: Vec<Hint>,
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
            (message, first_difference(&TOKENS)?)
        }
    };
    let mut hints = Vec::from_iter(mismatch.as_ref().and_then(hints::for_overflow));
    if buffer::size(&answer)?.max(buffer::size(output)?) <= LONGEST_HINTED {
        let rule = if let Checker::Compare(rule) = checker { *rule } else { TOKENS };
        hints.extend(hints::for_wrong_output(
            rule,
            &buffer::head(&answer, usize::MAX)?,
            &buffer::head(output, usize::MAX)?,
        ));
    }
    let diff = mismatch.as_ref().map(|mismatch| compare::diff(mismatch, &answer, output));
    Ok(Some(Rejection { message, diff: diff.transpose().cannot("compare with", answer_path)?, mismatch, hints }))
}
