//! DOMjudge's own file of settings.

use crate::model::Fault;
use crate::problems::document;
use std::path::Path;

pub const NAME: &str = "domjudge-problem.ini";

/// The value of `timelimit` in the text of such a file.
pub fn time_limit(text: &str) -> Option<&str> {
    let (_, value) = pairs(text).find(|(key, _)| *key == "timelimit")?;
    let without_comment = value.split(';').next().unwrap_or_default();
    Some(without_comment.trim().trim_matches(['"', '\'']))
}

/// A fault if the file in `package` names a program that exists only on a DOMjudge server.
pub fn server_program(package: &Path) -> Option<Fault> {
    let path = package.join(NAME);
    let text = document::read(&path).ok()?;
    let (key, _) = pairs(&text).find(|(key, value)| {
        ["special_run", "special_compare"].contains(key) && value.contains(char::is_alphanumeric)
    })?;
    let fault = Fault::at(&path, format!("`{key}` names a program on a DOMjudge server"));
    Some(fault.help("add that program to the package as its output validator"))
}

/// The keys and values of the lines.
fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value))
}
