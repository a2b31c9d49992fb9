//! Finds the program where the inputs call its functions: it is in the files that define them.

use super::admitted::choose_solution;
use super::kind::{Kind, kind};
use super::set_aside;
use super::source::{MOST_SOURCES, Source};
use crate::config::Languages;
use crate::model::{Admission, Fault, NamedFile, Work, code, defined_names, text};

/// As [`choose_solution`], but no demo or `main` takes the place of a file that defines any of the `called` names.
pub fn choose_called(
    files: &[NamedFile],
    names: &[&str],
    called: &[String],
    languages: &Languages,
    admission: &Admission,
) -> Work {
    let usual = choose_solution(files, names, languages, admission);
    if called.is_empty() || files.len() == 1 || files.len() > MOST_SOURCES {
        return usual;
    }
    let sources = allowed_sources(files, languages, admission);
    let mut definers: Vec<&Source> = sources.iter().filter(|source| !defined_in(source, called).is_empty()).collect();
    definers.retain(|source| !is_copy_of_jurys(source.file, admission));
    if definers.iter().any(|source| !is_test(source)) {
        definers.retain(|source| !is_test(source));
    }
    if definers.is_empty() {
        return usual;
    }
    let needed = with_imports(&definers, &sources);
    let mut narrowed = files.to_vec();
    narrowed.retain(|file| needed.contains(&file) || matches!(kind(file, languages), Kind::Other));
    for work in [choose_solution(&narrowed, names, languages, admission), usual] {
        if has_every_definition(&work, &definers, called) {
            return work;
        }
    }
    let rivals = text::list(definers.iter().map(|source| &source.file.name), 5);
    let fault = Fault::new(format!("more than one file defines functions that the tests call: {rivals}"));
    Work::Unclear(fault.help("remove those that are not meant, or import them all in a main file, and grade again"))
}

fn allowed_sources<'a>(files: &'a [NamedFile], languages: &'a Languages, admission: &Admission) -> Vec<Source<'a>> {
    let environments = code::python_environments(files.iter().map(|file| file.name.as_str()));
    let mut sources = Vec::new();
    for file in files.iter().filter(|file| !code::is_installed_in(&environments, &file.name)) {
        if let Kind::Source(language) = kind(file, languages)
            && admission.allows(&language.name)
            && let Ok(source) = Source::read(file, language)
        {
            sources.push(source);
        }
    }
    sources
}

fn defined_in(source: &Source, called: &[String]) -> Vec<String> {
    let mut defined = defined_names(source.code());
    defined.retain(|name| called.contains(name));
    defined
}

/// The inputs may call the teacher's helpers too, and those are often handed in with the work.
fn is_copy_of_jurys(own: &NamedFile, admission: &Admission) -> bool {
    let preludes = admission.calls.iter().flat_map(|calls| &calls.preludes);
    preludes.chain(&admission.rules.provided).any(|file| file.base_name() == own.base_name())
}

fn is_test(source: &Source) -> bool {
    set_aside::uses_framework(source) || code::folder_of(&source.file.name).split('/').any(code::is_test_folder)
}

/// The files of `definers`, those that they import in any number of steps, and the markers of packages.
fn with_imports<'a>(definers: &[&Source<'a>], sources: &[Source<'a>]) -> Vec<&'a NamedFile> {
    let (mut needed, mut rest): (Vec<&Source>, Vec<&Source>) = sources
        .iter()
        .partition(|source| source.file.stem() == "__init__" || definers.iter().any(|one| one.file == source.file));
    let mut next = 0;
    while let Some(&user) = needed.get(next) {
        needed.extend(rest.extract_if(.., |other| user.uses(other) || user.quotes(other)));
        next += 1;
    }
    needed.into_iter().map(|source| source.file).collect()
}

/// Whether the work is a program that has each called name which the upload defines anywhere.
fn has_every_definition(work: &Work, definers: &[&Source], called: &[String]) -> bool {
    let Work::Program(program) = work else { return false };
    let (within, outside): (Vec<&Source>, Vec<&Source>) =
        definers.iter().partition(|source| program.files.iter().any(|file| file.path == source.file.path));
    let defined: Vec<String> = within.iter().flat_map(|source| defined_in(source, called)).collect();
    outside.iter().flat_map(|source| defined_in(source, called)).all(|name| defined.contains(&name))
}
