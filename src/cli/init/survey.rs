//! Finds the tests and the uploads among the entries of the current folder.

use crate::cli::output;
use crate::config::{Config, Settings};
use crate::model::{FaultKind, Finding, NamedFile, Problem, Result};
use crate::problems::TestLister;
use crate::{files, problems};
use std::path::Path;

/// A problem, or a folder of them.
pub struct Tests {
    pub place: String,
    pub problems: Vec<Problem>,
}

pub fn find_tests(entries: &[NamedFile], config: &Config, work: &Path, lister: &dyn TestLister) -> Result<Vec<Tests>> {
    problems::refuse_foreign_task(Path::new("."))?;
    let uploads: Vec<_> =
        entries.iter().filter(|entry| is_named_as_uploads(entry)).map(|one| one.path.clone()).collect();
    let no_flags = Settings::default();
    if let Ok(problems) = problems::load(&[".".into()], &uploads, config, &no_flags, work, lister)
        && let [only] = &problems[..]
        && is_current_folder(only, entries)
    {
        return Ok(vec![Tests { place: ".".into(), problems }]);
    }
    let mut found = Vec::new();
    for entry in entries {
        if is_named_as_uploads(entry) || !(entry.path.is_dir() || is_packed_problem(entry)) {
            continue;
        }
        match problems::load(&[entry.name.clone().into()], &uploads, config, &no_flags, work, lister) {
            // An archive of handed-in work may well hold an input or two.
            Ok(problems) if !entry.path.is_dir() && !problems.iter().any(has_answers) => {}
            Ok(problems) => match taken_name(&problems, &found) {
                Some(name) => {
                    let warning = Finding::warning(format!("left out: another folder has a problem {name} too"));
                    output::warn(&warning.file(&entry.path).help("rename one of the two, and add it to `problems`"));
                }
                None => found.push(Tests { place: entry.name.clone(), problems }),
            },
            Err(fault) if fault.kind == FaultKind::NoCases => {}
            Err(fault) => output::warn(&Finding::warning(format!("left out: {fault}")).file(&entry.path)),
        }
    }
    Ok(found)
}

/// A name among `problems` that one of those found so far has, in any letter case.
fn taken_name<'a>(problems: &'a [Problem], found: &[Tests]) -> Option<&'a str> {
    let taken: Vec<String> =
        found.iter().flat_map(|tests| &tests.problems).map(|one| one.name.to_lowercase()).collect();
    problems.iter().map(|problem| problem.name.as_str()).find(|name| taken.contains(&name.to_lowercase()))
}

/// The entries that may be a class, the likeliest first.
pub fn find_uploads<'a>(entries: &'a [NamedFile], tests: &[Tests], config: &Config) -> Vec<&'a NamedFile> {
    let mut uploads: Vec<&NamedFile> = entries.iter().collect();
    uploads.retain(|entry| {
        tests.iter().all(|tests| tests.place != entry.name) && entry.name != "reports" && holds_work(entry, config)
    });
    uploads.sort_by_key(|entry| (!is_named_as_uploads(entry), entry.path.is_dir()));
    uploads
}

pub fn files_below(entry: &NamedFile) -> Vec<NamedFile> {
    files::walk(&entry.path, false, |_| true).unwrap_or_default()
}

pub fn is_source(file: &NamedFile, config: &Config) -> bool {
    config.languages.by_extension(file.extension()).is_some()
}

/// Whether the current folder is itself the problem, rather than only holding one.
fn is_current_folder(problem: &Problem, entries: &[NamedFile]) -> bool {
    let is_marked = entries.iter().any(|entry| ["problem.toml", "data", "sample", "secret"].contains(&&*entry.name));
    let has_own_case = problem.tests.cases.iter().any(|case| case.has_answer && is_directly_in_problem(&case.name));
    let has_own_unit_test = problem.task.as_unit_tests().is_some();
    problem.folder == Path::new(".") && (is_marked || has_own_case || has_own_unit_test)
}

fn is_directly_in_problem(case_name: &str) -> bool {
    match case_name.split_once('/') {
        None => true,
        Some((folder, rest)) => ["in", "input"].contains(&folder) || rest == "input",
    }
}

/// Not if it lies unpacked beside itself.
fn is_packed_problem(entry: &NamedFile) -> bool {
    problems::packed_name(&entry.name).is_some_and(|name| !entry.path.with_file_name(name).is_dir())
}

fn has_answers(problem: &Problem) -> bool {
    !problem.task.needs_answers() || problem.tests.cases.iter().any(|case| case.has_answer)
}

fn is_named_as_uploads(entry: &NamedFile) -> bool {
    const WORDS: [&str; 8] =
        ["submissions", "uploads", "download", "downloads", "class", "students", "source", "handins"];
    entry.name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
}

fn holds_work(entry: &NamedFile, config: &Config) -> bool {
    if !entry.path.is_dir() {
        return is_archive(entry) && !entry.name.to_lowercase().starts_with("test");
    }
    let is_jury = entry.path.join("accepted").is_dir();
    !is_jury && files_below(entry).iter().any(|file| is_archive(file) || is_source(file, config))
}

fn is_archive(file: &NamedFile) -> bool {
    ["zip", "gz", "tgz", "tar"].contains(&&*file.extension().to_lowercase())
}
