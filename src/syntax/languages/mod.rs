//! The registry of grammars. A new one is a module here, and a line in `GRAMMARS`.

mod c;
mod csharp;
pub mod go;
pub mod java;
mod javascript;
mod pascal;
pub mod python;
mod rust;
mod shell;
mod tokens_only;

use super::grammar::Grammar;

static GRAMMARS: &[&Grammar] = &[
    &c::C_GRAMMAR,
    &c::CPP_GRAMMAR,
    &csharp::GRAMMAR,
    &go::GRAMMAR,
    &java::GRAMMAR,
    &javascript::GRAMMAR,
    &pascal::GRAMMAR,
    &python::GRAMMAR,
    &rust::GRAMMAR,
    &shell::GRAMMAR,
];

/// The grammar of the built-in language with this name.
pub fn grammar_named(name: &str) -> Option<&'static Grammar> {
    GRAMMARS.iter().copied().find(|grammar| grammar.name == name)
}

/// As [`grammar_named`], with those that can only split a source into tokens.
pub fn token_grammar_named(name: &str) -> Option<&'static Grammar> {
    grammar_named(name).or_else(|| tokens_only::GRAMMARS.iter().find(|grammar| grammar.name == name))
}
