//! C and C++: `main` outside any function, and `#include`.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static C_GRAMMAR: Grammar =
    Grammar { name: "c", language: || tree_sitter_c::LANGUAGE.into(), visit, ignores_case: false };

pub static CPP_GRAMMAR: Grammar =
    Grammar { name: "cpp", language: || tree_sitter_cpp::LANGUAGE.into(), visit, ignores_case: false };

fn visit(at: &Visit, findings: &mut Findings) {
    match at.kind() {
        // Inside an enum or a struct, an `#include` is only some directive to the grammar.
        "preproc_include" | "preproc_call" => findings.includes.add_from(at.text()),
        // Without a return type, the grammar may take `main()` for a call or for a type.
        "identifier" | "type_identifier" if at.text() == "main" => findings.has_main |= is_entry_point(at),
        // The body of a macro is not parsed.
        "preproc_arg" => {
            findings.has_main |= at.text().replace(' ', "").contains("main(") && at.words().any(|word| word == "main")
        }
        _ => {}
    }
}

/// A variable, a method and a call inside a function are none.
fn is_entry_point(at: &Visit) -> bool {
    let rest = at.source.get(at.node.end_byte()..).unwrap_or_default().trim_start();
    rest.starts_with(['(', '/'])
        && at.parent_kind() != "qualified_identifier"
        && !at.is_inside(&["compound_statement", "field_declaration_list"])
}
