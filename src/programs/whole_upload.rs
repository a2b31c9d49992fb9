//! Makes a program of a whole upload, for a problem that has a build command.

use super::build_products;
use super::entry::narrow;
use super::jury_code::{JuryCode, words};
use super::kind::{Kind, kind};
use super::source::{is_named, is_named_as_program};
use crate::config::{Language, Languages, SCRIPTS};
use crate::model::{Admission, NamedFile, Program, Result, Work, code, text};

/// Sources that a Makefile can build, and that no language claims.
const OTHER_CODE_EXTENSIONS: [&str; 5] = ["s", "S", "l", "y", "mk"];

/// What is handed in for a person to read.
const REPORT_EXTENSIONS: [&str; 6] = ["pdf", "doc", "docx", "odt", "ppt", "pptx"];

/// The work, and the files that provided ones replace.
pub fn choose(
    upload: &[NamedFile],
    names: &[&str],
    languages: &Languages,
    admission: &Admission,
    jury: &JuryCode,
) -> Result<(Work, Vec<NamedFile>)> {
    let mut files = build_products::without(upload, jury.build_text())?;
    files.retain(|file| !REPORT_EXTENSIONS.contains(&file.extension().to_lowercase().as_str()));
    let mut code: Vec<&NamedFile> = files.iter().filter(|file| is_code(file, languages, jury)).collect();
    if code.is_empty() {
        return Ok((super::choose(upload, names, languages), Vec::new()));
    }
    // The jury's Makefile finds the work by its own folder, whatever lies in others.
    if jury.has_makefile() && code.iter().any(|file| jury.builds(file)) {
        let folder = code::common_folder(code.iter().filter(|file| jury.builds(file)).map(|file| file.name.as_str()));
        let project = jury.unknown_part(folder).to_owned();
        code.retain(|file| file.name.starts_with(&project));
    }
    let root = root_of(&code, &files, names, jury).to_owned();
    files.retain(|file| file.name.starts_with(&root));
    for file in &mut files {
        file.name.replace_range(..root.len(), "");
    }
    // make would read a GNUmakefile before the jury's Makefile.
    files.retain(|file| !(jury.has_makefile() && code::is_makefile(&file.name)));

    let code = files.iter().filter(|file| is_code(file, languages, jury));
    let (replaced, mut own): (Vec<&NamedFile>, Vec<&NamedFile>) =
        code.partition(|file| jury.has_file(&file.name) || jury.replaces_header(file, languages));
    // The Makefile itself may be the work.
    let has_build_file = files.iter().any(|file| code::is_build_file(file.base_name()) && !jury.has_file(&file.name));
    if own.is_empty() && has_build_file {
        own.clone_from(&replaced);
    }
    let replaced = replaced.into_iter().cloned().collect();
    let Some((entry, language)) = main_file(own, names, languages, admission) else {
        return Ok((Work::Missing, replaced));
    };
    let mut program = Program {
        origin: entry.path.clone(),
        language: language.map_or(SCRIPTS, |language| &language.name).to_owned(),
        entry: entry.name.clone(),
        ..Program::default()
    };
    program.files = files;
    // An author's own Makefile knows their names.
    if !program.files.iter().any(|file| code::is_build_file(file.base_name())) {
        jury.rename_lone_source(&mut program, names, languages);
    }
    Ok((Work::Program(program), replaced))
}

fn is_code(file: &NamedFile, languages: &Languages, jury: &JuryCode) -> bool {
    if code::is_build_file(file.base_name()) {
        return false;
    }
    !matches!(kind(file, languages), Kind::Other)
        || languages.iter().any(|language| language.is_header(file))
        || OTHER_CODE_EXTENSIONS.contains(&file.extension())
        || words(jury.build_text()).any(|word| word == file.base_name())
}

/// The folder in which the command runs: that of the author's build file, or else the one that holds all their code.
fn root_of<'a>(code: &[&'a NamedFile], files: &[NamedFile], names: &[&str], jury: &JuryCode) -> &'a str {
    let common = code::common_folder(code.iter().map(|file| file.name.as_str()));
    let build_files: Vec<&NamedFile> = files.iter().filter(|file| code::is_build_file(file.base_name())).collect();
    let has_build_file = |folder: &&str| build_files.iter().any(|file| code::folder_of(&file.name) == *folder);
    let mut projects: Vec<&str> = code::folders_around(common).filter(has_build_file).collect();
    if projects.is_empty() && !jury.has_makefile() {
        // Code beside the project, such as an exercise, is no part of it.
        projects = code.iter().flat_map(|file| code::folders_around(&file.name)).filter(has_build_file).collect();
    }
    narrow(&mut projects, |folder| is_named_folder(folder, names));
    projects.into_iter().min_by_key(|folder| folder.matches('/').count()).unwrap_or_else(|| jury.unknown_part(common))
}

fn is_named_folder(folder: &str, names: &[&str]) -> bool {
    let own = text::simplified(folder.split_terminator('/').next_back().unwrap_or_default());
    names.iter().any(|name| text::simplified(name) == own)
}

/// The file that stands for the program in reports, and its language.
fn main_file<'a>(
    code: Vec<&'a NamedFile>,
    names: &[&str],
    languages: &'a Languages,
    admission: &Admission,
) -> Option<(&'a NamedFile, Option<&'a Language>)> {
    let mut candidates: Vec<_> = code.into_iter().map(|file| (file, language_of(file, languages, admission))).collect();
    narrow(&mut candidates, |(_, language)| language.is_some_and(|language| language.name != "shell"));
    narrow(&mut candidates, |(file, _)| languages.by_extension(file.extension()).is_some());
    narrow(&mut candidates, |(_, language)| language.is_some_and(Language::is_compiled));
    narrow(&mut candidates, |(_, language)| language.is_some_and(|language| admission.allows(&language.name)));
    narrow(&mut candidates, |(file, _)| is_named(file, names));
    narrow(&mut candidates, |(file, _)| is_named_as_program(file, names));
    candidates.first().copied()
}

fn language_of<'a>(file: &NamedFile, languages: &'a Languages, admission: &Admission) -> Option<&'a Language> {
    if let Kind::Source(language) = kind(file, languages) {
        return Some(language);
    }
    let mut with_header: Vec<&Language> = languages.iter().filter(|language| language.is_header(file)).collect();
    narrow(&mut with_header, |language| admission.allows(&language.name));
    with_header.first().copied()
}
