//! The files of a problem that every contestant has, and that so say nothing about who wrote a program.

use super::unit_tests::test_files::STARTER_FOLDER;
use crate::files;
use crate::model::{NamedFile, PROVIDED_FOLDER, Problem, Result};
use std::collections::HashSet;

/// Where packages keep what contestants may download.
const ATTACHMENT_FOLDERS: [&str; 2] = ["attachments", "att"];

/// What contestants start from, in a problem of any kind.
pub fn starter_files(problem: &Problem) -> Result<Vec<NamedFile>> {
    files_in(problem, STARTER_FOLDER)
}

/// What joins their builds, or is theirs to use.
pub fn provided_files(problem: &Problem) -> Result<Vec<NamedFile>> {
    let mut found = files_in(problem, PROVIDED_FOLDER)?;
    found.extend(problem.admission.includes.values().flat_map(|include| include.files.iter().cloned()));
    for folder in ATTACHMENT_FOLDERS {
        found.extend(files_in(problem, folder)?);
    }
    let mut seen = HashSet::new();
    found.retain(|file| seen.insert(file.path.clone()));
    Ok(found)
}

fn files_in(problem: &Problem, name: &str) -> Result<Vec<NamedFile>> {
    let folder = problem.folder.join(name);
    if folder.is_dir() { files::walk(&folder, true, |_| true) } else { Ok(Vec::new()) }
}
