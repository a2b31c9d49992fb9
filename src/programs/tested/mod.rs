//! Gathers the program that unit tests are run on. It has no start to choose, but its files have to lie where the
//! tests look for them.

mod java;
mod left_out;
mod placing;

use super::kind::{Kind, kind};
use super::source::{self, MOST_SOURCES, Source};
use super::{data_files, without_environments};
use crate::config::Languages;
use crate::model::{Fault, Framework, NamedFile, Program, Result, TestSuite, Work, code};

/// `None` if the files have no source that the suite could test.
pub fn choose(files: &[NamedFile], suite: &TestSuite, languages: &Languages) -> Option<Work> {
    let own = without_environments(files);
    if !own.iter().any(|file| suite.is_source(file)) {
        return None;
    }
    Some(gather(own, suite, languages).map_or_else(Work::Unclear, Work::Program))
}

fn gather(mut files: Vec<NamedFile>, suite: &TestSuite, languages: &Languages) -> Result<Program> {
    if files.iter().filter(|file| suite.is_source(file)).count() > MOST_SOURCES {
        return Err(source::too_many());
    }
    placing::remove_wrappers(&mut files, suite);
    files.retain(|file| !left_out::is_for_testing(file, suite, languages));
    if suite.framework == Framework::JUnit {
        java::remove_copies(&mut files)?;
    } else {
        placing::put_where_expected(&mut files, suite)?;
    }
    left_out::check_keeps_own_modules(&files, suite, languages)?;
    // pytest runs an `__init__.py` beside the tests before them, as it does a conftest.py.
    files.retain(|file| file.name != "__init__.py" && !left_out::would_replace_teachers(file, suite));

    let (mut sources, others): (Vec<NamedFile>, Vec<NamedFile>) =
        files.into_iter().partition(|file| suite.is_source(file) || is_header(file, suite, languages));
    let is_expected = |file: &&NamedFile| suite.expected_files.iter().any(|expected| expected.name == file.name);
    let Some(entry) = sources.iter().find(is_expected).or(sources.first()).cloned() else {
        return Err(Fault::new("the upload has only tests, or files that the problem's own replace")
            .help("look at the upload, and enter an override if the work is not there"));
    };
    sources.extend(wanted_data(&others, &sources, suite, languages)?);
    Ok(Program {
        origin: entry.path,
        language: suite.language.clone(),
        files: sources,
        entry: entry.name,
        ..Program::default()
    })
}

fn is_header(file: &NamedFile, suite: &TestSuite, languages: &Languages) -> bool {
    languages.named(&suite.language).is_some_and(|language| language.is_header(file))
}

/// The project files, and the data that the student's code or the tests may open.
fn wanted_data(
    others: &[NamedFile],
    own_sources: &[NamedFile],
    suite: &TestSuite,
    languages: &Languages,
) -> Result<Vec<NamedFile>> {
    if others.is_empty() {
        return Ok(Vec::new());
    }
    let Some(language) = languages.named(&suite.language) else { return Ok(Vec::new()) };
    let mut sources = Vec::new();
    for file in own_sources.iter().chain(suite.files.iter().filter(|file| suite.is_source(file))) {
        sources.push(Source::read(file, language)?);
    }
    let (mut wanted, mut data) = (Vec::new(), Vec::new());
    for file in others {
        match kind(file, languages) {
            _ if language.is_manifest(&file.name) || code::is_build_file(file.base_name()) => wanted.push(file.clone()),
            Kind::Other | Kind::Source(_) => data.push(file),
            Kind::Executable | Kind::Foreign => {}
        }
    }
    wanted.extend(data_files::wanted(data, "", &sources.iter().collect::<Vec<_>>()));
    wanted.retain(|file| !suite.has_file(&file.name));
    Ok(wanted)
}
