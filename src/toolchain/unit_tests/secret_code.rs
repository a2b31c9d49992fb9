//! Keeps the source of secret tests out of messages. Compilers and runtimes quote the line at which they fail, and
//! that line may hold an answer.

use crate::model::TestSuite;
use crate::toolchain::BuildPlan;
use regex_lite::Regex;
use std::sync::LazyLock;

const PLACEHOLDER: &str = "    (a line of a secret test)";

/// The line number that GCC, Clang and others put before a quoted line.
static MARGIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[\s>]*\d*\s*\|").expect("a valid pattern"));

/// The text of the files that hold secret tests, without white space, since a quote may have spaces for tabs.
#[derive(Default)]
pub struct SecretCode(String);

impl SecretCode {
    pub fn of(plan: &BuildPlan, suite: &TestSuite) -> Self {
        let files = suite.secret_files.iter().filter_map(|name| plan.file(name));
        Self(files.map(|file| without_spaces(&file.text())).collect())
    }

    /// The message with a placeholder for each line that quotes this code, and without the marks below those.
    pub fn hidden_in(&self, message: &str) -> String {
        let mut lines = Vec::new();
        for line in message.lines() {
            let content = without_spaces(MARGIN.replace(line, "").trim_end_matches('…'));
            if content.contains(char::is_alphanumeric) && self.0.contains(&content) {
                lines.push(PLACEHOLDER);
            } else if !(content.contains('^') && lines.last() == Some(&PLACEHOLDER)) {
                lines.push(line);
            }
        }
        lines.join("\n")
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
