//! Pascal: the units after `uses`.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "pascal", language: || tree_sitter_pascal::LANGUAGE.into(), visit, ignores_case: true };

fn visit(at: &Visit, findings: &mut Findings) {
    if at.kind() == "moduleName" && at.parent_kind() == "declUses" {
        findings.add_name(&at.text().to_lowercase());
        // A file may be named without the unit's namespace.
        for word in at.words() {
            findings.add_name(&word.to_lowercase());
        }
    }
}
