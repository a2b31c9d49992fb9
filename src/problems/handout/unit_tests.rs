//! The files of the public unit tests, and those that they use.

use super::listing::Contents;
use crate::files::encoding;
use crate::model::{Finding, NamedFile, PROVIDED_FOLDER, Problem, Result, TestSuite, code, text};
use crate::problems::unit_tests::secrets::is_secret_path;
use crate::problems::unit_tests::teachers_files::PYTEST_FILES;
use crate::problems::unit_tests::test_files::is_used_in;

pub fn add(contents: &mut Contents, whole: &Problem, suite: &TestSuite) -> Result<()> {
    let has_secret_tests = whole.tests.cases.iter().any(|case| !whole.tests.is_shown(case));
    let files = if has_secret_tests { public_files(contents, whole, suite)? } else { suite.files.iter().collect() };
    for file in files {
        if suite.test_files.contains(&file.name) {
            contents.copy(&file.name, &file.path)?;
        } else {
            // Without a reference, only this folder tells the teacher's files from the student's.
            contents.copy_into(PROVIDED_FOLDER, [file])?;
        }
    }
    contents.copy_into("lib", &suite.libraries)
}

/// A helper or a data file may serve the secret tests alone, so it has to be named by something that is public.
fn public_files<'a>(contents: &mut Contents, whole: &Problem, suite: &'a TestSuite) -> Result<Vec<&'a NamedFile>> {
    let is_secret = |file: &NamedFile| suite.secret_files.contains(&file.name) || is_secret_path(&file.name);
    let (shown, _) = whole.tests.shown_and_secret();
    let is_needed = |file: &NamedFile| {
        shown.iter().any(|case| case.input == file.path)
            || PYTEST_FILES.contains(&file.base_name())
            || file.base_name() == "__init__.py"
    };
    let (mut taken, mut rest): (Vec<_>, Vec<_>) =
        suite.files.iter().filter(|file| !is_secret(file)).partition(|file| is_needed(file));
    let mut unread: Vec<&NamedFile> = taken.iter().copied().chain(&suite.starter_files).collect();
    while let Some(user) = unread.pop() {
        if !suite.is_source(user) {
            continue;
        }
        let text = encoding::read_text(&user.path)?;
        let is_used = |file: &NamedFile| {
            code::has_word(&text, file.base_name()) || (suite.is_source(file) && is_used_in(&text, file))
        };
        for used in rest.extract_if(.., |file| is_used(file)) {
            taken.push(used);
            unread.push(used);
        }
    }
    if !rest.is_empty() {
        let names = text::list(rest.iter().map(|file| &file.name), 8);
        let warning =
            Finding::warning(format!("no public test or starter file names these, so they are left out: {names}"));
        contents.findings.push(warning.help("if students need one, name it in a public test, as a comment does"));
    }
    Ok(taken)
}
