//! Chooses among a program's files and the jury's, where both have one for the same place.

use super::file::extension_among;
use super::{PlanRules, Supplier};
use crate::config::Language;
use crate::model::{Include, NamedFile, Program, code};

/// The files of a build, each with who supplied it.
pub fn files(
    program: &Program,
    include: &Include,
    language: &Language,
    rules: &PlanRules,
) -> Vec<(NamedFile, Supplier)> {
    let has_command = rules.command.is_some();
    let mut files = Vec::new();
    for own in program.files.iter().filter(|own| include.files.iter().all(|file| file.name != own.name)) {
        match provided_header_for(own, include, language) {
            // A Makefile may name a header in the author's folder, so there the jury's takes its place.
            Some(header) if has_command => {
                files.push((NamedFile { name: own.name.clone(), ..header.clone() }, Supplier::Jury));
            }
            Some(_) if rules.has_provided => {}
            _ if !has_command && hides_jurys(own, include, program, language) => {}
            _ => files.push((own.clone(), Supplier::Author)),
        }
    }
    files.extend(include.files.iter().map(|file| (file.clone(), Supplier::Jury)));
    files
}

/// The jury's header of the same name, in whatever folder.
fn provided_header_for<'a>(own: &NamedFile, include: &'a Include, language: &Language) -> Option<&'a NamedFile> {
    include.files.iter().find(|file| language.is_header(own) && file.base_name() == own.base_name())
}

/// Whether the compiler or the runtime would take the author's file for one of the jury's.
fn hides_jurys(own: &NamedFile, include: &Include, program: &Program, language: &Language) -> bool {
    let is_header = extension_among(&own.name, &language.headers).is_some();
    let is_beside_entry = code::folder_of(&own.name) == code::folder_of(&program.entry);
    let is_found_first = own.name != program.entry && (is_header || is_beside_entry);
    is_found_first && include.files.iter().any(|file| file.name == own.base_name())
}
