//! Splits a source into the pieces that an editor would colour.

use super::grammar::{Grammar, Visit};
use super::parse;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Plain,
    Comment,
    String,
    Number,
    Keyword,
    Type,
    Function,
}

/// The pieces of `source` in their order, which together are all of it. `None` if it is beyond the parser's bounds.
pub fn pieces<'a>(grammar: &Grammar, source: &'a str) -> Option<Vec<(Category, &'a str)>> {
    let (mut pieces, mut done) = (Vec::new(), 0);
    parse::visit_tree(&parse::tree_despite_errors(grammar, source)?, source, |at| {
        let range = at.node.byte_range();
        if range.start >= done
            && let Some(category) = category_of(at)
            && let (Some(before), Some(own)) = (source.get(done..range.start), source.get(range.clone()))
        {
            pieces.extend([(Category::Plain, before), (category, own)]);
            done = range.end;
        }
    })?;
    pieces.push((Category::Plain, &source[done..]));
    pieces.retain(|(_, text)| !text.is_empty());
    Some(pieces)
}

/// The grammars name their nodes alike enough for one set of rules.
fn category_of(at: &Visit) -> Option<Category> {
    let kind = at.kind();
    let names = |words: &[&str]| at.node.is_named() && words.iter().any(|word| kind.contains(word));
    if names(&["comment", "haddock"]) {
        return Some(Category::Comment);
    }
    if names(&["string", "char_literal", "character_literal", "rune_literal", "heredoc_body", "literalString"]) {
        return Some(Category::String);
    }
    if at.node.child_count() > 0 {
        return None;
    }
    let first = at.text().chars().next()?;
    if first.is_ascii_digit() {
        return Some(Category::Number);
    }
    if names(&["type"]) {
        return Some(Category::Type);
    }
    if names(&["identifier", "name", "word", "preproc_arg", "regex", "label", "variable", "constructor", "constant"]) {
        let parent = at.ancestors.last()?.kind();
        let is_of_function = ["function", "method", "call"].iter().any(|word| parent.contains(word));
        let is_its_name = ["name", "function", "declarator"].contains(&at.role);
        return (is_of_function && is_its_name).then_some(Category::Function);
    }
    (first.is_ascii_alphabetic() || first == '#').then_some(Category::Keyword)
}
