//! Has Python list its tests, and notes which files they expect of a student.

use super::own_programs::OwnPrograms;
use crate::model::{ExpectedFile, NamedFile, ProblemLimits, Result, TestList, TestSuite, Work, code};
use crate::problems::source::ProblemSource;
use crate::programs::tested;

/// `candidates` are the problem's files. A source among them that is not the teacher's stands for a student's.
pub fn list(
    source: &ProblemSource,
    suite: &mut TestSuite,
    candidates: &[NamedFile],
    own_programs: &OwnPrograms,
    limits: &ProblemLimits,
) -> Result<TestList> {
    let beside_tests = candidates.iter().filter(|file| !suite.has_file(&file.name));
    let likely = own_programs.files().chain(beside_tests).filter(|file| suite.is_source(file));
    let likely_names = likely.map(|file| file.base_name().to_owned()).collect::<Vec<_>>();
    let list = first_that_loads(source, suite, likely_names, own_programs, limits)?;
    for module in &list.student_modules {
        let mut expected = ExpectedFile::of_python_module(module, false);
        expected.is_certain = own_programs.files().any(|file| is_or_lies_in(file, &expected));
        suite.expected_files.push(expected);
    }
    suite.reserved_modules = list.libraries.clone();
    Ok(list)
}

/// Tries the reference, no program, and the starter. That comes last, since tests may skip what it lacks.
fn first_that_loads(
    source: &ProblemSource,
    suite: &TestSuite,
    likely_names: Vec<String>,
    own_programs: &OwnPrograms,
    limits: &ProblemLimits,
) -> Result<TestList> {
    let expected_files = likely_names.into_iter().map(|name| ExpectedFile { name, is_certain: false }).collect();
    let with_likely = TestSuite { expected_files, ..suite.clone() };
    let [reference, starter] = [&own_programs.reference, &own_programs.starter].map(|own| {
        match tested::choose(&own.as_ref()?.files, suite, source.languages())? {
            Work::Program(program) => Some(program),
            Work::Missing | Work::Unclear(_) => None,
        }
    });
    let mut first_fault = None;
    for program in [reference, Some(suite.empty_program()), starter].into_iter().flatten() {
        match source.context.test_lister.list(&with_likely, &program, limits) {
            Ok(list) => return Ok(list),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    Err(first_fault.expect("the empty program is always tried"))
}

fn is_or_lies_in(file: &NamedFile, expected: &ExpectedFile) -> bool {
    let base_name = &expected.name[code::folder_of(&expected.name).len()..];
    let mut folders = code::folder_of(&file.name).split('/');
    file.base_name() == base_name || folders.any(|folder| Some(folder) == base_name.strip_suffix(".py"))
}
