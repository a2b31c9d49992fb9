//! Shell: the scripts that a script names.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "shell", language: || tree_sitter_bash::LANGUAGE.into(), visit, ignores_case: false };

/// Any mention counts, since a script may be sourced, run or kept in a variable.
fn visit(at: &Visit, findings: &mut Findings) {
    if !at.is_token() {
        return;
    }
    // A quoted name may have spaces.
    let whole_name = at.text().trim_matches('\'').rsplit('/').next().unwrap_or_default();
    let words = at.text().split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    for name in words.chain([whole_name]) {
        if let Some((stem, "sh" | "bash")) = name.rsplit_once('.') {
            findings.add_name(stem);
        }
    }
}
