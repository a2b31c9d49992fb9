//! Tells whose a file beside the tests is. A helper that is taken from the upload can be edited to pass, and a
//! solution that is taken from the problem passes for everyone.

use super::own_programs::OwnPrograms;
use super::test_files::is_used_in;
use crate::files;
use crate::model::{Finding, NamedFile, Result, TestSuite, code, text};
use std::path::PathBuf;

pub struct Ownership<'a> {
    suite: &'a TestSuite,
    own_programs: &'a OwnPrograms,
    /// Whether the reference's names can be told among those that the tests use, so that the others are not its.
    is_reference_whole: bool,
}

impl<'a> Ownership<'a> {
    /// `candidates` are the problem's files.
    pub fn new(suite: &'a TestSuite, own_programs: &'a OwnPrograms, candidates: &[NamedFile]) -> Result<Self> {
        let tests = text_of(candidates.iter().filter(|file| suite.test_files.contains(&file.name)))?;
        let sources: Vec<&NamedFile> = reference_files(own_programs).filter(|file| suite.is_source(file)).collect();
        let is_named = sources.iter().any(|file| code::has_word(&tests, file.stem()));
        let stands_for_subject = sources.len() == 1 && candidates.iter().any(|file| is_subject(file, suite));
        Ok(Self { suite, own_programs, is_reference_whole: is_named || stands_for_subject })
    }

    /// Whether a file that the tests name joins every program.
    pub fn is_teachers(&self, file: &NamedFile) -> bool {
        let solved = reference_files(self.own_programs).find(|other| other.base_name() == file.base_name());
        if !self.suite.is_source(file) {
            return solved.is_none_or(|solved| files::have_same_text(&solved.path, &file.path));
        }
        if solved.is_some() || is_subject(file, self.suite) {
            return false;
        }
        self.is_reference_whole || (code::is_named_as_test(file.stem()) && !self.is_in_own_program(file))
    }

    fn is_in_own_program(&self, file: &NamedFile) -> bool {
        self.own_programs.files().any(|other| other.base_name() == file.base_name())
    }

    /// A warning if the tests use several sources beside them, and nothing says that students write them all.
    pub fn doubt(&self, candidates: &[NamedFile], taken: &[NamedFile]) -> Result<Option<Finding>> {
        let tests = text_of(taken.iter().filter(|file| self.suite.is_source(file)))?;
        let mut used: Vec<&NamedFile> = candidates.iter().filter(|file| self.suite.is_source(file)).collect();
        used.retain(|file| taken.iter().all(|own| own.name != file.name) && is_used_in(&tests, file));
        let is_other_work_known = used.len() > 1
            || self.suite.test_files.iter().any(|test| {
                let extension = test.rsplit('.').next().unwrap_or_default();
                let subject = NamedFile { name: format!("{}.{extension}", subject_of(test)), path: PathBuf::new() };
                is_used_in(&tests, &subject) && used.iter().all(|file| file.stem() != subject.stem())
            });
        used.retain(|file| !is_subject(file, self.suite) && !self.is_in_own_program(file));
        // Maven and Gradle keep only the code under test there.
        used.retain(|file| !file.name.starts_with("src/main/"));
        if used.is_empty() || !is_other_work_known {
            return Ok(None);
        }
        let names = text::list(used.iter().map(|file| &file.name), 5);
        let warning =
            Finding::warning(format!("the tests use {names}, and get it from each upload, as a student's work"));
        Ok(Some(warning.help("move a file of yours into provided/, and one that students write into starter/")))
    }
}

fn reference_files(own_programs: &OwnPrograms) -> impl Iterator<Item = &NamedFile> {
    own_programs.reference.iter().flat_map(|reference| &reference.files)
}

fn text_of<'a>(sources: impl Iterator<Item = &'a NamedFile>) -> Result<String> {
    sources.map(|file| Ok(files::encoding::read_text(&file.path)? + "\n")).collect()
}

/// Whether a test file is named after this source.
pub fn is_subject(file: &NamedFile, suite: &TestSuite) -> bool {
    suite.is_source(file) && suite.test_files.iter().any(|test| subject_of(test) == file.stem())
}

/// `stack` for `tests/test_stack.py`, and `Stack` for `StackTest.java`.
fn subject_of(test: &str) -> &str {
    let name = &test[code::folder_of(test).len()..];
    let stem = name.split('.').next().unwrap_or(name);
    let without_ending = ["_test", "Tests", "Test"].iter().find_map(|ending| stem.strip_suffix(ending));
    without_ending.or(stem.strip_prefix("test_")).or(stem.strip_prefix("Test")).unwrap_or(stem)
}
