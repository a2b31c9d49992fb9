//! A counterexample as plain text.

use super::wording::indented;
use crate::record::Counterexample;

pub fn in_words(found: &Counterexample) -> String {
    let mut lines = vec![
        format!("{}: {}", found.verdict, found.message),
        excerpt("input", &found.input),
        excerpt("expected", &found.answer),
        excerpt("output", &found.output),
    ];
    if !found.stderr.is_empty() {
        lines.push(excerpt("stderr", &found.stderr));
    }
    lines.extend(found.origin.clone());
    lines.join("\n")
}

fn excerpt(title: &str, content: &str) -> String {
    if content.is_empty() {
        return format!("{title}:\n  (nothing)");
    }
    format!("{title}:\n{}", indented(content, "  | "))
}
