//! Compares outputs with answers.

mod bytes;
mod decimal;
mod diff;
mod flags;
mod matcher;
mod message;
mod number;
mod scanner;
#[cfg(test)]
mod tests;
pub mod value;

pub use diff::diff;
pub use flags::parse_flags;
pub use matcher::compare;
