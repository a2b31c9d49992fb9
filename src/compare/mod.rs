//! Compares outputs with answers.

mod bytes;
mod decimal;
mod diff;
mod flags;
mod matcher;
pub mod matching;
mod message;
mod number;
mod scanner;
#[cfg(test)]
mod tests;
pub mod value;

pub use diff::{diff, opposed_lines};
pub use flags::parse_flags;
pub use matcher::compare;
