//! The paths that programs must not read.

use crate::config::Config;
use crate::model::{GivenFile, Problem};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub fn of_config(config: &Config) -> Vec<PathBuf> {
    config.problems.iter().chain(&config.submissions).chain(&config.path).chain(&config.out).cloned().collect()
}

/// Its folder, and the tests and the jury's programs that lie elsewhere.
pub fn of_problem(problem: &Problem) -> Vec<PathBuf> {
    let folder = problem.folder.canonicalize().unwrap_or_default();
    let mut secrets = tests_outside(problem, &folder);
    secrets.extend(files_of_tools(problem).into_iter().cloned());
    secrets.push(folder);
    secrets
}

/// The files of its tools and generators, and those that its tests are copies of.
pub fn files_of_tools(problem: &Problem) -> BTreeSet<&PathBuf> {
    let programs = problem.tools_and_generators();
    let mut files: BTreeSet<_> = programs.iter().flat_map(|program| &program.files).map(|file| &file.path).collect();
    for given in problem.all_generations().flat_map(|generation| generation.given.values()) {
        if let GivenFile::Copy(original) = given {
            files.insert(original);
        }
    }
    files
}

/// The inputs, and what programs are to make of them.
pub fn test_files(problem: &Problem) -> impl Iterator<Item = &PathBuf> {
    let cases = &problem.tests.cases;
    let effects = cases.iter().flat_map(|case| case.expected()).map(|expected| &expected.path);
    cases.iter().flat_map(|case| [&case.input, &case.answer]).chain(effects)
}

/// The test files that links lead to, out of `folder`.
fn tests_outside(problem: &Problem, folder: &Path) -> Vec<PathBuf> {
    // Resolving each of many files would be slow, so their folders are looked at first.
    let mut is_folder_outside = HashMap::new();
    let mut outside = Vec::new();
    for path in test_files(problem) {
        let parent = path.parent().unwrap_or(path);
        let is_parent_outside = *is_folder_outside
            .entry(parent)
            .or_insert_with(|| !parent.canonicalize().is_ok_and(|real| real.starts_with(folder)));
        if (is_parent_outside || path.is_symlink())
            && let Ok(real) = path.canonicalize()
            && !real.starts_with(folder)
        {
            outside.push(real);
        }
    }
    outside
}
