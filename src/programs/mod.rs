//! Finds the one program among a heap of files, or says why a person has to.

mod alternatives;
mod assemble;
mod data_files;
mod set_aside;
mod source;

use crate::config::{EXECUTABLE, Language, Languages};
use crate::files;
use crate::model::{Context, Fault, NamedFile, Program, Result, Work, code, text};
use source::{Source, bears};
use std::{fs::File, io::Read, path::Path};

/// Every source is compared with every other, so an upload with more is left to a person.
const MOST_SOURCES: usize = 2000;

/// Programs in these are not "nothing handed in", even though no language is set up for them.
const FOREIGN_EXTENSIONS: &str = "adb asm bas bat cbl cl clj cob cr d dart erl ex exe exs f90 fs groovy hs ipynb jar jl \
    kt kts class lisp lua m ml nim php pl pm ps1 py2 r rb rkt sb3 scala scm swift ts vb zig 7z rar zip gz tgz tar xz bz2";

/// Foreign files that a compiler may have left beside the source.
const BUILD_EXTENSIONS: [&str; 3] = ["class", "exe", "jar"];

pub enum Kind<'a> {
    Source(&'a Language),
    Executable,
    Foreign,
    Other,
}

pub fn kind<'a>(file: &NamedFile, languages: &'a Languages) -> Kind<'a> {
    if let Some(language) = languages.by_extension(file.extension()) {
        return Kind::Source(language);
    }
    let extension = file.extension().to_lowercase();
    let Ok(start) = start_of(&file.path, 128) else { return Kind::Foreign };
    if start.starts_with(b"\x7fELF") {
        return if ["o", "so"].contains(&&*extension) { Kind::Other } else { Kind::Executable };
    }
    if let Some(line) = start.strip_prefix(b"#!").and_then(|rest| rest.split(|&byte| byte == b'\n').next()) {
        let line = String::from_utf8_lossy(line);
        let is_named = |name: &String| line.split_whitespace().any(|word| word.rsplit('/').next() == Some(name));
        return languages
            .iter()
            .find(|language| language.interpreters.iter().any(is_named))
            .map_or(Kind::Executable, Kind::Source);
    }
    // Notepad saves `main.c` as `main.c.txt`.
    let inner = file.stem().rsplit_once('.').filter(|_| extension == "txt");
    let is_misnamed = inner.is_some_and(|(_, inner)| languages.by_extension(inner).is_some());
    if is_misnamed || FOREIGN_EXTENSIONS.split_whitespace().any(|foreign| foreign == extension) {
        Kind::Foreign
    } else {
        Kind::Other
    }
}

/// A file, or the files of a folder.
pub fn files_at(path: &Path) -> Result<Vec<NamedFile>> {
    files::reject_dangling_link(path)?;
    if path.metadata().cannot("open", path)?.is_dir() {
        return files::walk(path, true, |_| true);
    }
    Ok(vec![NamedFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        path: path.to_owned(),
    }])
}

/// The program that a setting names.
pub fn at(path: &Path, names: &[&str], languages: &Languages) -> Result<Program> {
    match choose(&files_at(path)?, names, languages) {
        Work::Program(program) => Ok(program),
        Work::Unclear(fault) => Err(fault),
        Work::Missing => {
            Err(Fault::at(path, "this is not a program").help("name a source file, its folder or an executable"))
        }
    }
}

/// `names` are those of the problem; a file that bears one is preferred.
pub fn choose(files: &[NamedFile], names: &[&str], languages: &Languages) -> Work {
    try_to_choose(files, names, languages).unwrap_or_else(Work::Unclear)
}

/// The sources that another one imports or includes, or whose header it includes.
pub fn referred_to<'a>(files: &'a [NamedFile], languages: &'a Languages) -> Vec<&'a NamedFile> {
    let source = |file| match kind(file, languages) {
        Kind::Source(language) => Source::read(file, language).ok(),
        _ => None,
    };
    let sources: Vec<Source> = files.iter().filter_map(source).collect();
    let is_used = |used: &&Source| sources.iter().any(|user| user.uses(used));
    sources.iter().filter(is_used).map(|source| source.file).collect()
}

fn try_to_choose(files: &[NamedFile], names: &[&str], languages: &Languages) -> Result<Work> {
    let environments = code::python_environments(files.iter().map(|file| file.name.as_str()));
    let own_files = files.iter().filter(|file| !code::is_installed_in(&environments, &file.name));
    let files = &own_files.cloned().collect::<Vec<_>>();
    let (mut sources, mut executables, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        match kind(file, languages) {
            Kind::Source(_) if sources.len() == MOST_SOURCES => {
                let fault = Fault::new(format!("there are more than {MOST_SOURCES} source files"));
                return Err(fault.help("remove the folders of libraries and tools, and grade again"));
            }
            Kind::Source(language) if files.len() == 1 => sources.push(Source::alone(file, language)),
            Kind::Source(language) => sources.push(Source::read(file, language)?),
            Kind::Executable => executables.push(file),
            Kind::Foreign => foreign.push(file),
            Kind::Other => {}
        }
    }
    if !sources.is_empty() {
        find_main_in_header(&mut sources, files, names);
        let all_sources = sources.clone();
        set_aside::set_aside(&mut sources, files, names);
        let entry = entry(&sources, files, names).map_err(|rivals| ambiguous(&rivals))?;
        if let Some(file) = foreign.iter().find(|file| outranks(file, entry, names)) {
            return Err(ambiguous(&[file, entry.file]));
        }
        let mut program = assemble::assemble(entry, &sources, files, languages);
        for other in alternatives::other_starts(entry, &all_sources, files, names) {
            program.alternatives.push(assemble::assemble(other, &all_sources, files, languages));
        }
        return Ok(Work::Program(program));
    }
    narrow(&mut executables, |file| bears(file, names));
    match (executables.as_slice(), foreign.first()) {
        ([], None) => Ok(Work::Missing),
        ([], Some(file)) => {
            start_of(&file.path, 1)?;
            Err(Fault::new(format!("{} is in no language that is set up", text::visible(&file.name)))
                .help("correct its extension, add the language to config.toml, or ask for source code in another"))
        }
        ([file], _) => Ok(Work::Program(executable(file))),
        (rivals, _) => Err(ambiguous(rivals)),
    }
}

/// A `main.c` may do nothing but include the header that holds the program.
fn find_main_in_header(sources: &mut [Source], files: &[NamedFile], names: &[&str]) {
    for source in sources.iter_mut().filter(|source| !source.can_start && source.is_named_as_program(names)) {
        let headers = files.iter().filter(|file| source.language.headers.contains(&file.extension().to_lowercase()));
        let mut headers = headers.filter_map(|file| Source::read(file, source.language).ok());
        source.can_start = headers.any(|header| header.can_start && source.includes(&header));
    }
}

fn executable(file: &NamedFile) -> Program {
    let name = file.base_name().to_owned();
    let files = vec![NamedFile { name: name.clone(), path: file.path.clone() }];
    Program { origin: file.path.clone(), language: EXECUTABLE.to_owned(), files, entry: name, ..Program::default() }
}

fn entry<'a>(
    sources: &'a [Source<'a>],
    files: &[NamedFile],
    names: &[&str],
) -> Result<&'a Source<'a>, Vec<&'a NamedFile>> {
    let mut candidates: Vec<&Source> = sources.iter().collect();
    narrow(&mut candidates, |source| source.language.name != "shell");
    let has_main = candidates.iter().any(|source| source.can_start);
    narrow(&mut candidates, |source| source.can_start);
    let has_reading_module = sources.iter().any(|source| source.file.stem() != "__init__" && source.reads_input());
    narrow(&mut candidates, |source| source.file.stem() != "__init__" || (!has_reading_module && source.reads_input()));
    narrow(&mut candidates, |source| !sources.iter().any(|other| is_helper_of(source, other, names)));
    narrow(&mut candidates, |source| source.file.stem() == "__main__");
    narrow(&mut candidates, |source| bears(source.file, names));
    narrow(&mut candidates, |source| bears(source.file, &["main"]));
    narrow(&mut candidates, |source| is_started_by_project(source, files));
    candidates.sort_by_key(|source| source.file.name.len());
    // Copies are no choice to make, and without any `main` the compiler has the last word.
    let is_settled = |other: &&Source| {
        other.language.name == candidates[0].language.name && (!has_main || other.code == candidates[0].code)
    };
    if candidates.iter().all(is_settled) {
        Ok(candidates[0])
    } else {
        Err(candidates.iter().map(|source| source.file).collect())
    }
}

/// A file that is named as the program, starts by itself and reads the input is no helper of a demo that imports it.
fn is_helper_of(source: &Source, other: &Source, names: &[&str]) -> bool {
    if !other.imports(source) {
        return false;
    }
    let starts_by_itself = source.language.main.is_some()
        || source.language.name == "shell"
        || source.code.contains("__main__")
        || source.code.contains("require.main");
    let is_program = starts_by_itself && source.is_named_as_program(names) && source.reads_input();
    !is_program || other.is_named_as_program(names) || other.reads_input()
}

/// Whether a project file names it, as `main` in package.json does.
fn is_started_by_project(source: &Source, files: &[NamedFile]) -> bool {
    let Some((folder, manifests)) = assemble::project_of(source.file, files, source.language) else { return false };
    let path = &source.file.name[folder.len()..];
    let texts = manifests.iter().filter_map(|manifest| start_of(&manifest.path, 1 << 16).ok());
    texts.into_iter().any(|text| {
        let text = files::encoding::decode(&text);
        text.split(['"', ' ']).any(|word| word.trim_start_matches("./") == path)
    })
}

/// Whether a file that we cannot run is likelier to be the program, so that grading `entry` could give a false zero.
fn outranks(foreign: &NamedFile, entry: &Source, names: &[&str]) -> bool {
    let is_named = |file| bears(file, names) || bears(file, &["main"]);
    let is_built = BUILD_EXTENSIONS.contains(&&*foreign.extension().to_lowercase());
    !is_named(entry.file) && (entry.language.name == "shell" || (is_named(foreign) && !is_built))
}

/// Keeps the preferred candidates, if there are any.
fn narrow<T>(candidates: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

fn ambiguous(rivals: &[&NamedFile]) -> Fault {
    let is_shared = |name: &str| rivals.iter().filter(|file| file.name == name).count() > 1;
    let shown = |file: &&NamedFile| if is_shared(&file.name) { text::path(&file.path) } else { file.name.clone() };
    let names = text::list(rivals.iter().map(shown), 5);
    Fault::new(format!("more than one file could be the program: {names}")).help("remove the others, and grade again")
}

pub fn start_of(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    files::reject_dangling_link(path)?;
    // Opening a FIFO would wait for ever.
    if !path.metadata().cannot("read", path)?.is_file() {
        return Err(Fault::at(path, "this is not a regular file"));
    }
    File::open(path).and_then(|file| file.take(length).read_to_end(&mut start)).cannot("read", path)?;
    Ok(start)
}
