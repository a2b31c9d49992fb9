//! A counterexample as plain text.

use super::terminal::indented;
use crate::record::Counterexample;

pub fn in_words(found: &Counterexample) -> String {
    let mut lines = vec![format!("{}: {}", found.verdict, found.message)];
    let parts =
        [("input", &found.input), ("expected", &found.answer), ("output", &found.output), ("stderr", &found.stderr)];
    for (title, content) in parts.into_iter().filter(|(title, content)| *title != "stderr" || !content.is_empty()) {
        lines.push(format!(
            "{title}:\n{}",
            if content.is_empty() { "  (nothing)".to_owned() } else { indented(content, "  | ") }
        ));
    }
    lines.join("\n")
}
