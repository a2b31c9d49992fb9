//! Findings as GitHub Actions workflow commands, which show up beside the files of a pull request.

use crate::model::{Finding, Severity};
use std::path::Path;

/// The command for one finding. Its path is given from `workspace`, the repository's root, where it lies in it.
pub fn line(finding: &Finding, workspace: Option<&Path>) -> String {
    let level = match finding.severity {
        Severity::Note => "notice",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let mut properties = Vec::new();
    if let Some(file) = &finding.file {
        properties.push(property("file", &relative_path(file, workspace)));
    }
    if let Some(line) = finding.line {
        properties.push(property("line", &line.to_string()));
    }
    if let Some(problem) = &finding.problem {
        properties.push(property("title", problem));
    }
    let mut message = finding.message.clone();
    if let Some(help) = &finding.help {
        message += &format!("\nhelp: {help}");
    }
    format!("::{level} {}::{}", properties.join(","), escape(&message))
}

fn relative_path(file: &str, workspace: Option<&Path>) -> String {
    if let Some(root) = workspace
        && let Ok(absolute) = std::path::absolute(file)
        && let Ok(relative) = absolute.strip_prefix(root)
    {
        return relative.to_string_lossy().into_owned();
    }
    file.to_owned()
}

fn property(key: &str, value: &str) -> String {
    format!("{key}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
