//! Finds the problems that show themselves only by their unit tests.

use crate::files;
use crate::model::{Finding, Result, text};
use crate::problems::cases;
use crate::problems::source::LoadContext;
use crate::problems::unit_tests::test_files::{self, REFERENCE_FOLDERS, STARTER_FOLDER};
use std::path::{Path, PathBuf};

/// The outermost folders at or below `root` that have unit tests, apart from the `known` problems.
pub fn folders(root: &Path, known: &[PathBuf], context: LoadContext) -> Result<Vec<PathBuf>> {
    let uploads = cases::uploads_below(root, context.uploads);
    let files = files::walk(root, true, |name| {
        let is_known = known.contains(&root.join(name));
        !is_known && !name.ends_with("/submissions") && cases::may_hold_cases(root, name, &uploads)
    })?;
    let mut homes: Vec<String> =
        files.iter().filter(|file| test_files::is_test_file(file)).map(|file| home_of(&file.name)).collect();
    homes.sort_by(|a, b| files::natural_order(a, b));
    let mut found: Vec<PathBuf> = Vec::new();
    for home in homes {
        let folder = if home.is_empty() { root.to_owned() } else { root.join(home) };
        let holds_known = known.iter().any(|problem| problem.starts_with(&folder));
        if !holds_known && !found.iter().any(|outer| folder.starts_with(outer)) {
            found.push(folder);
        }
    }
    Ok(found)
}

/// Whether a folder with tests beside `others` is a problem like them. It may as well hold a setter's tools.
pub fn is_problem_beside(folder: &Path, others: &[PathBuf]) -> bool {
    let without_number = |path: &Path| files::name_of(path).replace(|c: char| c.is_ascii_digit(), "");
    let has_own_programs = REFERENCE_FOLDERS.iter().chain([&STARTER_FOLDER]).any(|name| folder.join(name).is_dir());
    has_own_programs || others.iter().any(|other| without_number(other) == without_number(folder))
}

pub fn note_on_passed_over(folders: &[PathBuf]) -> Finding {
    let names = text::list(folders.iter().map(|folder| text::path(folder)), 5);
    Finding::note(format!("the unit tests in {names} are not taken for a problem"))
        .help("to grade with them, put an empty problem.toml in that folder")
}

/// The folder of the project that a test file belongs to.
fn home_of(test: &str) -> String {
    let mut folders: Vec<&str> = test.split('/').collect();
    folders.pop();
    let is_inner = |name: &&str| {
        ["src", STARTER_FOLDER].contains(name) || REFERENCE_FOLDERS.contains(name) || test_files::holds_tests(name)
    };
    folders.truncate(folders.iter().position(is_inner).unwrap_or(folders.len()));
    folders.join("/")
}
