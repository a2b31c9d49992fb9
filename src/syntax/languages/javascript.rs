//! JavaScript: the modules that relative paths name.

use crate::syntax::findings::Findings;
use crate::syntax::grammar::{Grammar, Visit};

pub static GRAMMAR: Grammar =
    Grammar { name: "javascript", language: || tree_sitter_javascript::LANGUAGE.into(), visit, ignores_case: false };

/// Any string counts, since a path may reach `require` or `import` through a variable.
fn visit(at: &Visit, findings: &mut Findings) {
    if at.kind() != "string" {
        return;
    }
    let path = at.text().trim_matches(['"', '\'']).trim_end_matches('/');
    if !path.starts_with('.') {
        return;
    }
    let Some((folder, name)) = path.rsplit_once('/') else { return };
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    findings.add_name(name);
    findings.add_name(stem);
    if stem == "index"
        && let Some((_, folder_name)) = folder.rsplit_once('/')
    {
        findings.add_name(folder_name);
    }
}
