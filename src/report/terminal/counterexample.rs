//! A counterexample, with its input and both outputs.

use super::width::sentences;
use crate::record::Counterexample;
use crate::report::wording::indented;

/// Each line starts with `indent`.
pub fn counterexample(found: &Counterexample, indent: &str) -> String {
    let mut quotes =
        vec![excerpt("input", &found.input), excerpt("expected", &found.answer), excerpt("output", &found.output)];
    if !found.stderr.is_empty() {
        quotes.push(excerpt("stderr", &found.stderr));
    }
    let mut lines = vec![sentences(&indented(&format!("{}: {}", found.verdict, found.message), indent))];
    lines.extend(quotes.iter().map(|quote| indented(quote, indent)));
    lines.extend(found.origin.iter().map(|origin| sentences(&indented(origin, indent))));
    lines.join("\n")
}

fn excerpt(title: &str, content: &str) -> String {
    if content.is_empty() {
        return format!("{title}:\n  (nothing)");
    }
    format!("{title}:\n{}", indented(content, "  | "))
}
