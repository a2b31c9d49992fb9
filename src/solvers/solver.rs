//! What a built-in solver offers.

use super::tokens;

/// A problem's reference solution, with its comparison, generator and shrinker.
pub trait Solver: Sync {
    /// The name after `builtin:` in settings.
    fn name(&self) -> &'static str;

    /// A number that is raised whenever an answer or the comparison changes, since cached results depend on it.
    fn version(&self) -> u32;

    /// Validates strictly, then solves. The input has no BOM and LF line ends; the last may be missing.
    fn solve(&self, input: &[u8]) -> Result<Solution, InvalidInput>;

    /// Compares an output with the answer: `None` when the output is right, or else a sentence that says what differs.
    fn compare(&self, answer: &[u8], output: &[u8]) -> Option<String> {
        tokens::first_difference(answer, output)
    }

    /// A valid input with a sure answer. Problems list calls by seed and size, so what one gives must never change.
    fn generate(&self, seed: u64, size: usize) -> Vec<u8>;

    /// Smaller versions of a valid input that take knowledge of the problem to find. They need not be valid.
    fn shrink<'a>(&self, input: &'a [u8]) -> Box<dyn Iterator<Item = Vec<u8>> + 'a>;

    /// The extremes that a test set should reach, each with whether this valid input does.
    fn bounds(&self, input: &[u8], answer: &[u8]) -> Vec<(&'static str, bool)>;
}

/// The answer to a valid input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub answer: Vec<u8>,
    /// Why this input, though valid, makes a doubtful test.
    pub warning: Option<&'static str>,
}

/// The first rule that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {rule}")]
pub struct InvalidInput {
    /// The number of the line, from 1.
    pub line: usize,
    /// Names the bad value and what is allowed.
    pub rule: String,
}
