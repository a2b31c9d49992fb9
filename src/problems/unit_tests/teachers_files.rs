//! Chooses the files of a problem that join every program.
//!
//! A source beside the tests may be the solution, which would then be tested in every student's place. So a file needs
//! a reason to be taken.

use super::ownership::is_subject;
use super::test_files::{holds_tests, is_in_place};
use crate::files::{self, encoding};
use crate::model::{Framework, NamedFile, Result, TestSuite, code};
use crate::problems::document::PROBLEM_TOML;
use crate::problems::source::ProblemSource;
use std::path::Path;

/// All that is in these joins the tests, without the folder's name.
const JOINING_FOLDERS: [&str; 2] = ["provided", "files"];

pub const PYTEST_FILES: [&str; 6] =
    ["conftest.py", "pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];

/// The tests with their folders and settings, `provided/` and `files/`, and what any of these or the `commands` name.
/// A file is taken for its name only if `may_be_named` allows it.
pub fn gather(
    source: &ProblemSource,
    candidates: &[NamedFile],
    suite: &TestSuite,
    commands: &str,
    may_be_named: impl Fn(&NamedFile) -> bool,
) -> Result<Vec<NamedFile>> {
    let (mut taken, mut rest): (Vec<NamedFile>, Vec<NamedFile>) =
        candidates.iter().cloned().partition(|file| goes_with_tests(file, suite));
    for name in JOINING_FOLDERS {
        taken.extend(
            files_in(&source.folder.join(name))?.into_iter().filter(|file| !suite.test_files.contains(&file.name)),
        );
    }
    rest.retain(|file| {
        file.name != PROBLEM_TOML && may_be_named(file) && taken.iter().all(|own| own.name != file.name)
    });
    taken.extend(rest.extract_if(.., |file| is_named_in(commands, file)));
    let imports_by_stem = !matches!(suite.framework, Framework::Command(_));
    let mut next = 0;
    while let Some(file) = taken.get(next) {
        let is_code = source.languages().by_extension(file.extension()).is_some()
            || file.extension().starts_with('h')
            || code::is_build_file(file.base_name());
        if is_code {
            let text = encoding::read_text(&file.path)?;
            let is_used =
                |other: &NamedFile| imports_by_stem && suite.is_source(other) && code::has_word(&text, other.stem());
            taken.extend(rest.extract_if(.., |other| is_named_in(&text, other) || is_used(other)));
        }
        next += 1;
    }
    taken.sort_by(|a, b| files::natural_order(&a.name, &b.name));
    taken.dedup_by(|a, b| a.name == b.name);
    Ok(taken)
}

pub fn libraries(problem: &Path) -> Result<Vec<NamedFile>> {
    files_in(&problem.join("lib"))
}

/// Whether a text names the file, a module of its name by a relative path, or its outermost folder in a string.
pub fn is_named_in(text: &str, file: &NamedFile) -> bool {
    let is_quoted =
        |start: &str, end: &str| ['"', '\''].iter().any(|quote| text.contains(&format!("{start}{end}{quote}")));
    let names_folder = |top: &str| {
        ["\"", "'", "./"].iter().any(|start| is_quoted(start, top) || text.contains(&format!("{start}{top}/")))
    };
    code::has_word(text, file.base_name())
        || (file.extension().ends_with("js") && is_quoted("/", file.stem()))
        || file.name.split_once('/').is_some_and(|(top, _)| top != "src" && names_folder(top))
}

fn goes_with_tests(file: &NamedFile, suite: &TestSuite) -> bool {
    let folder = code::folder_of(&file.name);
    let is_above_test = suite.test_files.iter().any(|test| test.starts_with(folder));
    suite.test_files.contains(&file.name)
        || (is_in_place(file) && folder.split('/').any(holds_tests) && !is_subject(file, suite))
        || (is_above_test && PYTEST_FILES.contains(&file.base_name()))
}

fn files_in(folder: &Path) -> Result<Vec<NamedFile>> {
    if folder.is_dir() { files::walk_data(folder) } else { Ok(Vec::new()) }
}
