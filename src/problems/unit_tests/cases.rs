//! Makes a case of each listed test.

use super::secrets;
use crate::model::{Case, Extras, Fault, Finding, Framework, ListedTest, Points, Result, TestSuite, code, text};
use std::collections::HashSet;
use std::path::Path;

/// Also tells the suite which of its files are secret.
pub fn of(
    mut tests: Vec<ListedTest>,
    suite: &mut TestSuite,
    folder: &Path,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Case>> {
    suite.secret_files = secrets::mark(&mut tests, suite)?;
    let (disabled, tests): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.is_disabled);
    if tests.is_empty() {
        let files = text::list(&suite.test_files, 5);
        let fault = Fault::at(folder, format!("there is no test to run in {files}"));
        return Err(fault.help(if disabled.is_empty() { cure_for_no_tests(suite) } else { cure_for_disabled(suite) }));
    }
    if let Some(first) = disabled.first() {
        let (count, name) = (text::count(disabled.len(), "disabled test"), text::visible(first.path.join("/")));
        let message = format!("the grade leaves out {count}, such as {name}, and counts {}", tests.len());
        findings.push(Finding::warning(message).file(folder).help(cure_for_disabled(suite)));
    }
    // As on Gradescope, a test without a weight is worth nothing beside those that have one.
    let default_weight = if tests.iter().any(|test| test.weight.is_some()) { Points::ZERO } else { Points::ONE };
    let mut cases = Vec::new();
    for (test, name) in tests.iter().zip(names(&tests, suite)) {
        if test.weight.is_some_and(|weight| weight < Points::ZERO) {
            return Err(Fault::at(folder, format!("the weight of {name} is negative")).help("make it 0 or more"));
        }
        let file = suite.files.iter().find(|file| test.file.as_ref().is_none_or(|name| *name == file.name));
        let input = file.ok_or_else(|| no_file(folder, &name))?.path.clone();
        cases.push(Case {
            answer: input.with_extension("no-answer"),
            input,
            has_answer: false,
            public: !test.is_secret,
            worth: Points::ZERO,
            extras: Extras {
                arguments: test.selector.clone(),
                weight: Some(test.weight.unwrap_or(default_weight)),
                ..Extras::default()
            },
            name,
        });
    }
    Ok(cases)
}

/// Names such as `test_stack/TestPush/test_one` in Python, and `StackTest/pushesOne` elsewhere unless those clash.
fn names(tests: &[ListedTest], suite: &TestSuite) -> Vec<String> {
    let distinct: HashSet<_> = tests.iter().map(|test| &test.path).collect();
    let needs_file = suite.framework == Framework::Python || distinct.len() < tests.len();
    let first_file = tests[0].file.as_deref().unwrap_or_default();
    let mut shared = code::folders_around(first_file);
    let shared = shared.find(|folder| tests.iter().flat_map(|test| &test.file).all(|file| file.starts_with(folder)));
    let mut names = Vec::new();
    for test in tests {
        let file = match &test.file {
            Some(file) if needs_file => Some(&file[shared.unwrap_or_default().len()..]),
            _ => None,
        };
        let stem = file.map(|file| file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        names.push(text::visible(
            stem.into_iter().chain(test.path.iter().map(String::as_str)).collect::<Vec<_>>().join("/"),
        ));
    }
    names
}

fn no_file(folder: &Path, test: &str) -> Fault {
    Fault::at(folder, format!("the test {test} is in none of the problem's files")).help("put the tests in tests/")
}

fn cure_for_disabled(suite: &TestSuite) -> &'static str {
    match suite.framework {
        Framework::Python | Framework::JUnit => {
            "to count them, set `run_disabled = true` in [unit_tests]; or remove them"
        }
        Framework::Command(_) => "to count them, give `command` the framework's flag for that; or remove them",
    }
}

fn cure_for_no_tests(suite: &TestSuite) -> &'static str {
    match suite.framework {
        Framework::Python => "a test is a function, or a method of a TestCase, whose name starts with `test`",
        Framework::JUnit | Framework::Command(_) => "a test is a method that is marked @Test",
    }
}
