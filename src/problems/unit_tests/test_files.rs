//! Tells which files of a folder are unit tests that run with no settings.

use crate::config::{JuryProgramSetting, Settings};
use crate::files;
use crate::model::{NamedFile, Result, code};
use crate::problems::cases;
use regex_lite::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const STARTER_FOLDER: &str = "starter";
pub const REFERENCE_FOLDERS: [&str; 2] = ["solution", "reference"];

/// The folders of a problem that have a meaning of their own.
const OTHER_FOLDERS: [&str; 5] = [STARTER_FOLDER, "provided", "files", "lib", "solutions"];

/// What build tools and environments leave in a project.
const BUILT_FOLDERS: [&str; 5] = ["build", "target", "out", "venv", "env"];

const SECRET_WORDS: [&str; 3] = ["secret", "hidden", "private"];

/// The files of a problem that may be tests, or go with them.
pub fn candidates(folder: &Path, uploads: &[PathBuf], settings: &Settings) -> Result<Vec<NamedFile>> {
    let skipped = cases::uploads_below(folder, uploads);
    let reference = match &settings.reference {
        Some(JuryProgramSetting::Path(path)) => Some(path),
        _ => None,
    };
    let is_reference = |path: &Path| reference.is_some_and(|reference| files::same_place(reference, path));
    let mut found = files::walk(folder, true, |name| {
        let inner = name.strip_prefix("src/").unwrap_or(name);
        let is_apart =
            OTHER_FOLDERS.contains(&name) || BUILT_FOLDERS.contains(&name) || REFERENCE_FOLDERS.contains(&inner);
        !is_apart && cases::may_hold_cases(folder, name, &skipped) && !is_reference(&folder.join(name))
    })?;
    found.retain(|file| !is_reference(&file.path));
    Ok(found)
}

/// The test files at the top, and below the folders in which projects keep theirs. Any other folder may hold a copy
/// of the whole assignment. Beside files with the usual names, others count by what they hold.
pub fn among(files: &[NamedFile]) -> Vec<&NamedFile> {
    let is_usual = |file: &NamedFile| is_test_file(file) && is_in_place(file);
    let usual: Vec<&NamedFile> = files.iter().filter(|file| is_usual(file)).collect();
    let Some(first) = usual.first() else { return usual };
    let sources: Vec<&NamedFile> =
        files.iter().filter(|file| file.extension() == first.extension() && is_in_place(file)).collect();
    // One that another uses is a helper, a base class or the subject.
    let is_further = |file: &NamedFile| {
        sources.contains(&file)
            && (is_named_like_tests(file) || code::folder_of(&file.name).split('/').any(holds_tests))
            && has_tests(file)
            && !sources.iter().any(|other| *other != file && is_used_in(&text_of(other), file))
    };
    files.iter().filter(|file| is_usual(file) || is_further(file)).collect()
}

fn is_named_like_tests(file: &NamedFile) -> bool {
    let stem = file.stem();
    stem.starts_with("test") || stem.ends_with("tests") || stem.contains("Test")
}

/// Whether a source in Python or Java has what looks like a test.
pub fn has_tests(file: &NamedFile) -> bool {
    static TEST: LazyLock<Regex> = LazyLock::new(|| {
        let python = r"^\s*(async +)?def test\w*\(\s*(self\b|\))|^import pytest\b(?s:.*)^def test";
        let java = r"^[^*/\n]*@(org\.junit\.[\w.]*)?(Parameterized|Repeated)?Test\b";
        Regex::new(&format!("(?m){python}|{java}")).expect("a valid pattern")
    });
    file.base_name() != "conftest.py" && TEST.is_match(&text_of(file))
}

/// Whether a source imports the Python module, or names the Java class.
pub fn is_used_in(source: &str, file: &NamedFile) -> bool {
    let is_import = |line: &&str| ["import ", "from "].iter().any(|start| line.trim_start().starts_with(start));
    let mut lines = source.lines().filter(|line| file.extension() != "py" || is_import(line));
    let is_quoted =
        ['"', '\''].iter().any(|quote| source.contains(&format!("import_module({quote}{}{quote}", file.stem())));
    is_quoted || lines.any(|line| code::has_word(line, file.stem()))
}

/// A file that cannot be read is reported when it joins a build.
fn text_of(file: &NamedFile) -> String {
    files::encoding::read_text(&file.path).unwrap_or_default()
}

/// Whether it lies at the top, or below a folder in which projects keep their tests.
pub fn is_in_place(file: &NamedFile) -> bool {
    file.name.split_once('/').is_none_or(|(top, _)| top == "src" || holds_tests(top))
}

pub fn is_test_file(file: &NamedFile) -> bool {
    let stem = file.stem();
    match file.extension() {
        "py" => {
            stem.starts_with("test_")
                || stem.ends_with("_test")
                || ["test", "tests"].contains(&stem) && uses(file, "test")
        }
        "java" => {
            stem.ends_with("Test") || ((stem.ends_with("Tests") || stem.starts_with("Test")) && uses(file, "junit"))
        }
        _ => false,
    }
}

/// Whether all that is in a folder of this name is the teacher's.
pub fn holds_tests(folder: &str) -> bool {
    match &words_beside_test(folder)[..] {
        [only] if SECRET_WORDS.contains(&only.as_str()) || ["public", "visible"].contains(&only.as_str()) => true,
        _ => code::is_test_folder(folder),
    }
}

/// Whether the name of a folder, file or class is one such as `secret`, `test_stack_hidden` or `PrivateTest`.
pub fn is_secret(name: &str) -> bool {
    words_beside_test(name).last().is_some_and(|word| SECRET_WORDS.contains(&word.as_str()))
}

/// The words of a name in lower case, without `test` and `spec`.
fn words_beside_test(name: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Z]?[a-z]+|[A-Z]+").expect("a valid pattern"));
    let words = WORD.find_iter(name).map(|word| word.as_str().to_lowercase());
    words.filter(|word| !["test", "tests", "spec"].contains(&word.as_str())).collect()
}

/// Whether a file imports a framework whose name has this in it.
fn uses(file: &NamedFile, framework: &str) -> bool {
    text_of(file)
        .lines()
        .any(|line| (line.starts_with("import ") || line.starts_with("from ")) && line.contains(framework))
}
