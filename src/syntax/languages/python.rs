//! Python: the modules and packages that a source imports, and whether it has sets.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};
use crate::syntax::parse;
use regex_lite::Regex;
use std::sync::LazyLock;

pub static GRAMMAR: Grammar =
    Grammar { name: "python", language: || tree_sitter_python::LANGUAGE.into(), visit, ignores_case: false };

/// Whether a source imports from the package `name`. Where a module has that name too, only a dotted import counts.
pub fn imports_package(source: &str, name: &str, has_namesake: bool) -> bool {
    if !source.contains(name) || !source.contains("import") {
        return false;
    }
    let paths = imported_paths(source);
    let mut rests = paths.iter().filter_map(|path| path.strip_prefix(name));
    rests.any(|rest| rest.starts_with('.') || (rest.is_empty() && !has_namesake))
}

/// The most dots that a relative import starts with.
pub fn levels_up(source: &str) -> usize {
    if !source.contains("from .") {
        return 0;
    }
    imported_paths(source).iter().map(|path| path.len() - path.trim_start_matches('.').len()).max().unwrap_or(0)
}

/// Whether a source names a type of set, writes one down, or computes one from a dictionary's keys.
pub fn may_make_sets(source: &str) -> bool {
    let mut makes_sets = false;
    let parsed = parse::visit_all(&GRAMMAR, source, |at| {
        makes_sets |= match at.kind() {
            "set" | "set_comprehension" => true,
            "identifier" => ["set", "frozenset"].contains(&at.text()),
            "binary_operator" => at.text().contains(".keys()") || at.text().contains(".items()"),
            _ => false,
        };
    });
    makes_sets || parsed.is_none()
}

fn imported_paths(source: &str) -> Vec<String> {
    static IMPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\s*(?:from|import)\s+(\.*[^\s,;#]*)").expect("a valid pattern"));
    match parse::findings(&GRAMMAR, source) {
        Some(findings) => findings.imported_paths.clone(),
        None => IMPORT.captures_iter(source).map(|found| found[1].to_owned()).collect(),
    }
}

fn visit(at: &Visit, findings: &mut Findings) {
    match at.kind() {
        "import_from_statement" => findings.imported_paths.push(at.field("module_name").to_owned()),
        "dotted_name" if at.is_inside(&["import_statement", "import_from_statement"]) => {
            if at.is_inside(&["import_statement"]) {
                findings.imported_paths.push(at.text().to_owned());
            }
            // In `from a.b import c`, each of the three may be a file.
            for word in at.words() {
                findings.add_name(word);
            }
        }
        _ => {}
    }
}
