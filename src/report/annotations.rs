//! Findings as GitHub Actions workflow commands, which show up beside the files of a pull request.

use crate::model::{Finding, Severity};
use std::path::Path;

/// Paths are given from `workspace`, the repository's root, where they lie in it.
pub fn line(finding: &Finding, workspace: Option<&Path>) -> String {
    let level = match finding.severity {
        Severity::Note => "notice",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let from_root = |file: &String| {
        let inside =
            workspace.and_then(|root| Some(std::path::absolute(file).ok()?.strip_prefix(root).ok()?.to_owned()));
        inside.map_or_else(|| file.clone(), |path| path.to_string_lossy().into_owned())
    };
    let properties = [
        ("file", finding.file.as_ref().map(from_root)),
        ("line", finding.line.map(|line| line.to_string())),
        ("title", finding.problem.clone()),
    ];
    let property = |(key, value): (&str, Option<String>)| {
        Some(format!("{key}={}", escape(&value?).replace(':', "%3A").replace(',', "%2C")))
    };
    let properties: Vec<String> = properties.into_iter().filter_map(property).collect();
    let help = finding.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    format!("::{level} {}::{}", properties.join(","), escape(&format!("{}{help}", finding.message)))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
