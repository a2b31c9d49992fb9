//! Java: a method `void main`, and the classes that a source names.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};
use crate::syntax::parse;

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

/// A place where a Scanner for `System.in` is made.
pub struct InputScanner {
    pub line: usize,
    /// Whether it is in a loop, or in a method that the source calls more than once.
    pub may_repeat: bool,
}

/// Those in a method that the source never calls are left out.
pub fn input_scanners(source: &str) -> Vec<InputScanner> {
    const LOOPS: [&str; 4] = ["for_statement", "enhanced_for_statement", "while_statement", "do_statement"];
    let (mut scanners, mut calls) = (Vec::new(), Vec::new());
    parse::visit_all(&GRAMMAR, source, |at| match at.kind() {
        "object_creation_expression" if at.field("type").ends_with("Scanner") && at.text().contains("System.in") => {
            let method = at.ancestors.iter().rfind(|node| node.kind() == "method_declaration");
            let name = method.and_then(|method| method.child_by_field_name("name"));
            scanners.push((at.line(), at.is_inside(&LOOPS), name.map(|name| at.text_of(name).to_owned())));
        }
        "method_invocation" => calls.push((at.field("name").to_owned(), if at.is_inside(&LOOPS) { 2 } else { 1 })),
        _ => {}
    });
    let mut found = Vec::new();
    for (line, is_in_loop, method) in scanners {
        let times: usize = calls.iter().filter(|(name, _)| Some(name) == method.as_ref()).map(|(_, times)| times).sum();
        if times > 0 || method.is_none_or(|name| name == "main") {
            found.push(InputScanner { line, may_repeat: is_in_loop || times > 1 });
        }
    }
    found
}
