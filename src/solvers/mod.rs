//! The built-in reference solutions. A new one is a module here and a line in [`SOLVERS`].

mod beer_can_game;
mod input;
mod jenga;
#[cfg(test)]
mod tests;
mod tokens;

#[rustfmt::skip]
static SOLVERS: &[&dyn Solver] = &[
    &beer_can_game::BeerCanGame,
    &jenga::Jenga,
];

pub trait Solver: Sync {
    fn name(&self) -> &'static str;

    /// Raised whenever an answer or the comparison changes, since cached results depend on it.
    fn version(&self) -> u32;

    /// Validates strictly, then solves. The input has no BOM and LF line ends; the last may be missing.
    fn solve(&self, input: &[u8]) -> Result<Solution, InvalidInput>;

    /// `None` when the output is right, or else a sentence that says what differs.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub answer: Vec<u8>,
    /// Why this input, though valid, makes a doubtful test.
    pub warning: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {rule}")]
pub struct InvalidInput {
    /// Counts from 1.
    pub line: usize,
    /// Names the bad value and what is allowed.
    pub rule: String,
}

/// For a name that settings have checked.
pub fn named(name: crate::model::SolverName) -> &'static dyn Solver {
    find(name).expect("settings name only known solvers")
}

pub fn find(name: &str) -> Option<&'static dyn Solver> {
    all().iter().copied().find(|solver| solver.name() == name)
}

pub fn all() -> &'static [&'static dyn Solver] {
    SOLVERS
}
