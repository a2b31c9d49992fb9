//! Checks that need no program: comparing with the answer.

use super::judgement::Judgement;
use crate::files::buffer;
use crate::judge::hints;
use crate::model::{Comparison, Context, Mismatch, Result, SolverName, Spacing};
use crate::{compare, solvers};
use std::{fs::File, io::Read};

/// Built-in comparisons hold both files in memory, and their answers are one short line.
const LONGEST_BUILTIN_OUTPUT: usize = 1 << 20;

/// Larger files are not searched for near misses.
pub(super) const LONGEST_HINTED: u64 = 256 << 10;

const TOKENS: Comparison = Comparison { spacing: Spacing::Tokens, ignore_case: false, tolerance: None };

/// Compares by a rule. With `decimal_comma`, a comma and a point are the same character.
pub fn by_rule(rule: Comparison, decimal_comma: bool, answer: &File, output: &File) -> Result<Judgement> {
    let (expected, found) = (buffer::rewound(answer)?, buffer::rewound(output)?);
    let mismatch = if decimal_comma {
        compare::compare(&rule, CommasAsPoints(expected), CommasAsPoints(found))
    } else {
        compare::compare(&rule, expected, found)
    };
    match mismatch.unable_to("read an answer")? {
        None => Ok(Judgement::new(true, None)),
        Some(mismatch) => rejection(mismatch.message.clone(), Some(mismatch), rule, answer, output),
    }
}

pub fn by_solver(name: SolverName, answer: &File, output: &File) -> Result<Judgement> {
    let (expected, found) =
        (buffer::head(answer, LONGEST_BUILTIN_OUTPUT)?, buffer::head(output, LONGEST_BUILTIN_OUTPUT)?);
    let message = match solvers::named(name).compare(&expected, &found) {
        None if found.len() < LONGEST_BUILTIN_OUTPUT => return Ok(Judgement::new(true, None)),
        None => "the output goes on for far too long".to_owned(),
        Some(message) => message,
    };
    let mismatch = compare::compare(&TOKENS, &expected[..], &found[..]).unable_to("compare")?;
    rejection(message, mismatch, TOKENS, answer, output)
}

fn rejection(
    message: String,
    mismatch: Option<Mismatch>,
    rule: Comparison,
    answer: &File,
    output: &File,
) -> Result<Judgement> {
    let mut hints = Vec::from_iter(mismatch.as_ref().and_then(hints::for_overflow));
    if buffer::size(answer)?.max(buffer::size(output)?) <= LONGEST_HINTED {
        hints.extend(hints::for_wrong_output(rule, &buffer::bytes(answer)?, &buffer::bytes(output)?));
    }
    let diff = match &mismatch {
        Some(mismatch) => Some(compare::diff(mismatch, answer, output).unable_to("read an answer")?),
        None => None,
    };
    Ok(Judgement { mismatch, diff, hints, ..Judgement::new(false, Some(message)) })
}

struct CommasAsPoints<R>(R);

impl<R: Read> Read for CommasAsPoints<R> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        let length = self.0.read(bytes)?;
        for byte in &mut bytes[..length] {
            if *byte == b',' {
                *byte = b'.';
            }
        }
        Ok(length)
    }
}
