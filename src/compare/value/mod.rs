//! Compares values that are written as Python or JavaScript literals.

mod difference;
mod parse;
mod string;
#[cfg(test)]
mod tests;
mod tree;

pub use difference::{Difference, How, difference};
pub use parse::parse;
pub use tree::{Content, Reading, Value};
