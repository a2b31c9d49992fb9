//! Rust: `fn main`, and modules that lie in files of their own.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "rust", language: || tree_sitter_rust::LANGUAGE.into(), visit, ignores_case: false };

/// Goes by tokens, since what a macro such as `cfg_if!` holds is not parsed any further.
fn visit(at: &Visit, findings: &mut Findings) {
    if !["function_item", "mod_item", "token_tree"].contains(&at.kind()) {
        return;
    }
    let mut cursor = at.node.walk();
    let children = at.node.children(&mut cursor).filter(|child| !child.is_extra());
    let texts: Vec<&str> = children.map(|child| at.text_of(child)).collect();
    for neighbours in texts.windows(3) {
        match neighbours {
            ["fn", "main", _] => findings.has_main = true,
            ["mod", name, end] if end.starts_with(';') => findings.add_name(name),
            _ => {}
        }
    }
}
