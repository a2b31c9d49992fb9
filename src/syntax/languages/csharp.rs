//! C#: `Main` or top-level statements, and the classes that a source names.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "csharp", language: || tree_sitter_c_sharp::LANGUAGE.into(), visit, ignores_case: false };

fn visit(at: &Visit, findings: &mut Findings) {
    match at.kind() {
        "method_declaration" | "local_function_statement" => findings.has_main |= at.field("name") == "Main",
        "global_statement" => findings.has_main |= at.text().lines().any(starts_program),
        // A class needs no import, and a string may name one for reflection.
        _ if at.is_token() => {
            for word in at.words() {
                findings.add_name(word);
            }
        }
        _ => {}
    }
}

/// A scrap of code in a draft is a top-level statement too, so only the usual lines of a program count.
fn starts_program(line: &str) -> bool {
    line.starts_with("Console.") || line.starts_with("var ")
}
