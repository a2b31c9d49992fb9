//! Runs the jury's programs that make and check tests: the reference, the generator and the validators.

pub mod abridged;
mod built;
pub mod choice;
pub mod generate;
pub mod reference;
pub mod validate;

pub use built::BuiltJuryProgram;
