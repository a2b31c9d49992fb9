//! Notices the files that students changed, and that a problem with unit tests replaces. They may be the work itself.

use super::matcher::ProblemMatcher;
use super::upload::Upload;
use crate::files;
use crate::model::{Finding, NamedFile, TestSuite, code, text};

/// Files that belong to the tests, whatever a student does with their copy.
const OF_FRAMEWORKS: [&str; 3] = ["conftest.py", "__init__.py", "package.json"];

/// A warning for each such file of each problem.
pub fn warnings(uploads: &[Upload], matcher: &ProblemMatcher) -> Vec<Finding> {
    let mut warnings = Vec::new();
    for (index, problem) in matcher.problems.iter().enumerate() {
        let Some(suite) = &problem.admission.unit_tests else { continue };
        for file in suite.files.iter().filter(|file| may_be_work(file, suite)) {
            let changers = uploads.iter().filter(|upload| has_changed(upload, file, index, matcher));
            let names: Vec<&String> = changers.map(|upload| &upload.contestant.name).collect();
            if names.is_empty() {
                continue;
            }
            let (name, names) = (text::visible(file.base_name()), text::names(names, 5));
            let warning = Finding::warning(format!("this replaces a different {name} in the work of {names}"));
            warnings.push(warning.file(&file.path).help("if students are to write it, move it into starter/"));
        }
    }
    warnings
}

fn may_be_work(file: &NamedFile, suite: &TestSuite) -> bool {
    !suite.test_files.contains(&file.name)
        && !OF_FRAMEWORKS.contains(&file.base_name())
        && !["toml", "ini", "cfg"].contains(&file.extension())
        && !code::is_build_file(file.base_name())
}

fn has_changed(upload: &Upload, teachers: &NamedFile, problem: usize, matcher: &ProblemMatcher) -> bool {
    let mut copies: Vec<NamedFile> = upload.listed_items().filter_map(|item| item.file()).collect();
    copies.retain(|file| file.base_name() == teachers.base_name() && matcher.problem_of(file) == Some(problem));
    // A namesake of what lies among the tests is the student's own, unless it lies there too.
    if teachers.extension() == "py" {
        copies.retain(|file| file.name.ends_with(&teachers.name));
    }
    !copies.is_empty() && copies.iter().all(|copy| !files::have_same_text(&copy.path, &teachers.path))
}
