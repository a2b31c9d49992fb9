//! Looks for the answer in an output that holds other text too. Both are in memory, and any bytes will do.

mod contains;
mod decimal_marks;
mod extract;
mod method;
mod numbers;
mod pattern;
mod pieces;
mod rejection;
mod restate;
mod search;
#[cfg(test)]
mod tests;
mod weakness;

pub use rejection::{Cause, Rejection};
pub use restate::restate;
pub use weakness::{Weakness, weakness};

use crate::model::{Matching, Result};

/// Why `output` is wrong, if it is. The error is that the answer cannot be used.
pub fn check(matching: &Matching, answer: &[u8], output: &[u8]) -> Result<Option<Rejection>> {
    match &matching.extract {
        Some(pattern) => extract::check(matching, pattern, answer, output),
        None => method::check(matching, answer, output),
    }
}

/// Fails if the answer would pass every output, or none.
pub fn check_answer(matching: &Matching, answer: &[u8]) -> Result<()> {
    match &matching.extract {
        Some(pattern) => extract::check_answer(matching, pattern, answer),
        None => method::check_answer(matching, answer),
    }
}

/// Whether the answer can be used, and the output is right.
pub fn accepts(matching: &Matching, answer: &[u8], output: &[u8]) -> bool {
    matches!(check(matching, answer, output), Ok(None))
}
