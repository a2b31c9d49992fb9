//! What a source file shows of itself: whether it has an entry point, and what it imports and includes.
//!
//! An [`Outline`] gives the answers. They come from the language's tree-sitter grammar where it has one and the source
//! parses without an error, and from regular expressions otherwise.

mod definitions;
mod findings;
mod grammar;
pub mod highlight;
mod includes;
pub mod junit;
mod languages;
mod outline;
mod parse;
mod patterns;
pub mod tokens;
pub mod uses;

#[cfg(test)]
mod tests;

pub use grammar::Grammar;
pub use includes::leading_includes;
pub use languages::{go, grammar_named, java, python, token_grammar_named};
pub use outline::{Outline, Rules};
pub use patterns::{ImportPattern, Pattern};
