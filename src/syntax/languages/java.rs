//! Java: a method `void main`, and the classes that a source names.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "java", language: || tree_sitter_java::LANGUAGE.into(), visit, ignores_case: false };

fn visit(at: &Visit, findings: &mut Findings) {
    if at.kind() == "method_declaration" {
        findings.has_main |= at.field("name") == "main" && at.field("type") == "void";
    } else if at.is_token() {
        // A class of the same package needs no import, and a string may name one for reflection.
        for word in at.words() {
            findings.add_name(word);
        }
    }
}
