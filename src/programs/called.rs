//! Finds the program where the inputs call its functions: it is in the files that define them.

use super::kind::{Kind, kind};
use super::source::{MOST_SOURCES, Source};
use super::{choose, set_aside};
use crate::config::Languages;
use crate::model::{CallLanguage, Fault, NamedFile, Work, code, defined_names, text};

/// As [`choose`], but a demo or a `main` never takes the place of a file that defines any of the `called` names.
pub fn choose_called(files: &[NamedFile], names: &[&str], called: &[String], languages: &Languages) -> Work {
    let usual = choose(files, names, languages);
    if called.is_empty() || files.len() == 1 || files.len() > MOST_SOURCES {
        return usual;
    }
    let sources = callable_sources(files, languages);
    let mut definers: Vec<&Source> = sources.iter().filter(|source| !defined_in(source, called).is_empty()).collect();
    if definers.iter().any(|source| !is_test(source)) {
        definers.retain(|source| !is_test(source));
    }
    if definers.is_empty() {
        return usual;
    }
    let needed = with_imports(&definers, &sources);
    let mut narrowed = files.to_vec();
    narrowed.retain(|file| needed.contains(&file) || matches!(kind(file, languages), Kind::Other));
    for work in [choose(&narrowed, names, languages), usual] {
        if has_every_definition(&work, &definers, called) {
            return work;
        }
    }
    let rivals = text::list(definers.iter().map(|source| &source.file.name), 5);
    let fault = Fault::new(format!("more than one file defines functions that the tests call: {rivals}"));
    Work::Unclear(fault.help("remove those that are not meant, or import them all in a main file, and grade again"))
}

fn callable_sources<'a>(files: &'a [NamedFile], languages: &'a Languages) -> Vec<Source<'a>> {
    let environments = code::python_environments(files.iter().map(|file| file.name.as_str()));
    let mut sources = Vec::new();
    for file in files.iter().filter(|file| !code::is_installed_in(&environments, &file.name)) {
        if let Kind::Source(language) = kind(file, languages)
            && CallLanguage::of_extensions(&language.extensions).is_some()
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
