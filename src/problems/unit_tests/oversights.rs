//! Warns of test code that would not count, or could not work, as its author expects.

use super::test_files::{has_tests, is_used_in};
use crate::files::encoding;
use crate::model::{Finding, Framework, NamedFile, Result, TestList, TestSuite};
use regex_lite::Regex;
use std::sync::LazyLock;

/// A string that starts in a folder of Gradescope's, or of the teacher's own computer.
static FOREIGN_PATH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["'](/autograder|/Users|/home|[A-Z]:[/\\]+Users)[/\\]"#).expect("a valid pattern"));

/// `candidates` are the problem's files.
pub fn warnings(suite: &TestSuite, candidates: &[NamedFile], list: &TestList) -> Result<Vec<Finding>> {
    if matches!(suite.framework, Framework::Command(_)) {
        return Ok(Vec::new());
    }
    let (mut warnings, mut texts) = (Vec::new(), Vec::new());
    for file in suite.files_to_build().filter(|file| suite.is_source(file)) {
        texts.push((&file.name, encoding::read_text(&file.path)?));
    }
    for file in candidates.iter().filter(|file| suite.is_source(file)) {
        // Its tests may be inherited, or it may be the solution with some of its own.
        let is_used = texts.iter().any(|(name, text)| **name != file.name && is_used_in(text, file));
        let is_listed = list.files.contains(&file.name);
        if !is_listed && !is_used && has_tests(file) {
            let help = "if they are to count, put the file in tests/, install what it imports, and name them as the framework asks";
            warnings
                .push(Finding::warning("this file seems to hold tests, and none is run").file(&file.path).help(help));
        }
        let mut own_text = texts.iter().filter(|(name, _)| **name == file.name);
        if let Some(found) = own_text.find_map(|(_, text)| FOREIGN_PATH.captures(text)) {
            let warning =
                Finding::warning(format!("this file names a path in {}, which tests cannot reach", &found[1]));
            let help = "put the file in files/ and name it from the working folder on, or remove that test";
            warnings.push(warning.file(&file.path).help(help));
        }
    }
    Ok(warnings)
}
