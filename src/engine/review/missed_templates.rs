//! Doubts unit tests that fail for want of a file which came with the assignment, and so was not handed in.

use crate::engine::job::{Job, Judged};
use crate::model::{Fault, NamedFile, Result, TestSuite, code};
use crate::record::CaseRecord;

pub fn rule_out_missed_templates(suite: &TestSuite, results: &mut [(&Job, &mut Result<Judged>)]) {
    for (job, result) in results {
        let Ok(judged) = result else { continue };
        if let Some(fault) = missed_data(job, judged, suite).or_else(|| missed_class(job, judged, suite)) {
            **result = Err(fault);
        }
    }
}

pub fn trace_of(record: &CaseRecord) -> &str {
    record.detail.as_ref().map_or("", |detail| &detail.stderr)
}

pub fn is_about_absent_file(message: &str) -> bool {
    let errors = ["FileNotFoundError", "java.io.FileNotFoundException", "java.nio.file.NoSuchFileException"];
    errors.iter().any(|error| message.starts_with(error))
}

/// A program may count on a data file that came with the assignment, and that no test names.
fn missed_data(job: &Job, judged: &Judged, suite: &TestSuite) -> Option<Fault> {
    let in_own_code = judged.cases().iter().filter(|record| !trace_of(record).is_empty());
    let mut messages =
        in_own_code.filter_map(|record| record.message.as_deref()).filter(|said| is_about_absent_file(said));
    let is_there =
        |file: &NamedFile| job.program.files.iter().chain(&suite.files).any(|own| own.base_name() == file.base_name());
    let withheld: Vec<&NamedFile> = suite.template_files().filter(|file| !is_there(file)).collect();
    let file = messages.find_map(|said| withheld.iter().find(|file| code::has_word(said, file.base_name())))?;
    Some(
        Fault::at(&file.path, "the program opens this file, and it was not handed in")
            .help("copy it into files/ if every program is to get it; otherwise enter an override"),
    )
}

/// A class beside the tests may have been given out, as an interface is, and so not be handed in.
fn missed_class(job: &Job, judged: &Judged, suite: &TestSuite) -> Option<Fault> {
    let logs: Vec<&str> = match judged {
        Judged::DoesNotCompile(log) => vec![log],
        Judged::Ran(results) => results.cases.iter().map(trace_of).collect(),
    };
    let is_missed = |class: &str| logs.iter().any(|log| code::javac_misses(log, class));
    let is_students = |file: &NamedFile| {
        suite.test_files.iter().any(|test| test.contains(file.stem()))
            || job.program.files.iter().chain(&suite.starter_files).any(|own| own.base_name() == file.base_name())
    };
    let mut classes = suite.files_beside_tests.iter().filter(|file| suite.is_source(file));
    let file = classes.find(|file| is_missed(file.stem()) && !is_students(file))?;
    Some(
        Fault::at(&file.path, "the program or the tests need this class, and it was not handed in")
            .help("move it into provided/ if it is yours, or into starter/ if students write it"),
    )
}
