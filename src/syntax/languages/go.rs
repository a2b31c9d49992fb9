//! Go: `func main`, and the paths of imported packages.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};
use crate::syntax::parse;
use regex_lite::Regex;
use std::sync::LazyLock;

pub static GRAMMAR: Grammar =
    Grammar { name: "go", language: || tree_sitter_go::LANGUAGE.into(), visit, ignores_case: false };

/// The paths that a source imports.
pub fn imported_paths(source: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""([\w.][\w./-]*)""#).expect("a valid pattern"));
    if let Some(findings) = parse::findings(&GRAMMAR, source) {
        return findings.imported_paths.clone();
    }
    let before_functions = source.split("\nfunc ").next().unwrap_or_default();
    PATH.captures_iter(before_functions).map(|found| found[1].to_owned()).collect()
}

fn visit(at: &Visit, findings: &mut Findings) {
    match at.kind() {
        "function_declaration" => findings.has_main |= at.field("name") == "main",
        "import_spec" => findings.imported_paths.push(at.field("path").trim_matches(['"', '`']).to_owned()),
        _ => {}
    }
}
