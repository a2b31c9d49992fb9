//! Tells which tests are secret, and which files would give them away.

use super::test_files::is_secret;
use crate::files::encoding;
use crate::model::{ListedTest, NamedFile, Result, TestSuite, code};

/// Marks the tests whose folder, file or class is named as secret, and returns the files with secret code.
pub fn mark(tests: &mut [ListedTest], suite: &TestSuite) -> Result<Vec<String>> {
    let mut sources = Vec::new();
    for file in suite.files.iter().filter(|file| suite.is_source(file) || suite.test_files.contains(&file.name)) {
        sources.push((file, encoding::read_text(&file.path)?));
    }
    let mut secret_files: Vec<String> =
        sources.iter().filter(|(file, _)| is_secret_path(&file.name)).map(|(file, _)| file.name.clone()).collect();
    for test in tests {
        let holders = match &test.file {
            Some(file) => vec![file.as_str()],
            None => likely_files(test, &sources),
        };
        test.is_secret |= holders.into_iter().any(is_secret_path);
        test.is_secret |= test.path.iter().rev().skip(1).any(|class| is_secret(class));
        if test.is_secret {
            secret_files.extend(test.file.clone());
        }
    }
    secret_files.sort();
    secret_files.dedup();
    Ok(secret_files)
}

pub fn is_secret_path(path: &str) -> bool {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem).split('/').any(is_secret)
}

/// A report seldom says where a test is. These are the files that have its name and its suites', or else its name, or
/// else all.
fn likely_files<'a>(test: &ListedTest, sources: &[(&'a NamedFile, String)]) -> Vec<&'a str> {
    // Frameworks append a test's parameters to its name.
    let names: Vec<&str> = test.path.iter().filter_map(|name| name.split(['[', '/']).next()).collect();
    let having = |names: &[&str]| -> Vec<&'a str> {
        let found = sources.iter().filter(|(_, text)| names.iter().all(|name| code::has_word(text, name)));
        found.map(|(file, _)| file.name.as_str()).collect()
    };
    let own_name = &names[names.len().saturating_sub(1)..];
    [&names[..], own_name, &[]].into_iter().map(having).find(|files| !files.is_empty()).unwrap_or_default()
}
