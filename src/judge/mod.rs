//! Pure decisions: facts into verdicts, and verdicts into scores.

pub mod expectation;
pub mod hints;
pub mod run;
pub mod score;
