//! The grammars that serve similarity and highlighting alone. Patterns find these languages' entry points and imports.

use crate::syntax::grammar::Grammar;

pub static GRAMMARS: [Grammar; 3] = [
    grammar("haskell", || tree_sitter_haskell::LANGUAGE.into()),
    grammar("kotlin", || tree_sitter_kotlin_ng::LANGUAGE.into()),
    grammar("ruby", || tree_sitter_ruby::LANGUAGE.into()),
];

const fn grammar(name: &'static str, language: fn() -> tree_sitter::Language) -> Grammar {
    Grammar { name, language, visit: |_, _| {}, ignores_case: false }
}
