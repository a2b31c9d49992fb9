//! Finds the one program among a heap of files, or says why a person has to.

use super::data_files;
use crate::config::{EXECUTABLE, Language, Languages};
use crate::files::{self, encoding};
use crate::model::{Context, Fault, NamedFile, Program, Result, Work, text};
use regex_lite::Regex;
use std::{fs::File, io::Read, path::Path};

/// Only so much of a source is searched for `main` and imports.
const SEARCHED: u64 = 1 << 20;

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
        Kind::Source(language) => Some(Source { file, language, text: text_of(file).ok()? }),
        _ => None,
    };
    let sources: Vec<Source> = files.iter().filter_map(source).collect();
    let is_used = |used: &&Source| {
        let include = format!(r#"#\s*include\s*"([^"]*/)?{}\.\w+""#, regex_lite::escape(used.file.stem()));
        sources.iter().any(|user| user.file != used.file && (user.imports(used) || user.matches(&include)))
    };
    sources.iter().filter(is_used).map(|source| source.file).collect()
}

fn text_of(file: &NamedFile) -> Result<String> {
    Ok(encoding::decode(&start_of(&file.path, SEARCHED)?).into_owned())
}

struct Source<'a> {
    file: &'a NamedFile,
    language: &'a Language,
    text: String,
}

fn try_to_choose(files: &[NamedFile], names: &[&str], languages: &Languages) -> Result<Work> {
    let (mut sources, mut executables, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        match kind(file, languages) {
            Kind::Source(language) => sources.push(Source { file, language, text: String::new() }),
            Kind::Executable => executables.push(file),
            Kind::Foreign => foreign.push(file),
            Kind::Other => {}
        }
    }
    if !sources.is_empty() {
        if files.len() > 1 {
            for source in &mut sources {
                source.text = text_of(source.file)?;
            }
        }
        let entry = entry(&sources, names).map_err(|rivals| ambiguous(&rivals))?;
        if let Some(file) = foreign.iter().find(|file| outranks(file, entry, names)) {
            return Err(ambiguous(&[file, entry.file]));
        }
        return Ok(Work::Program(assemble(entry, &sources, files, languages)));
    }
    narrow(&mut executables, |file| bears(file, names));
    match (executables.as_slice(), foreign.first()) {
        ([], None) => Ok(Work::Missing),
        ([], Some(file)) => {
            start_of(&file.path, 1)?;
            Err(Fault::new(format!("{} is in no language that is set up", text::visible(&file.name)))
                .help("correct its extension, add the language to config.toml, or ask for source code in another"))
        }
        ([file], _) => Ok(Work::Program(program(file, EXECUTABLE, vec![file]))),
        (rivals, _) => Err(ambiguous(rivals)),
    }
}

fn entry<'a>(sources: &'a [Source<'a>], names: &[&str]) -> Result<&'a Source<'a>, Vec<&'a NamedFile>> {
    let mut candidates: Vec<&Source> = sources.iter().collect();
    narrow(&mut candidates, |source| source.language.name != "shell");
    let has_main = candidates.iter().any(|source| source.is_main());
    narrow(&mut candidates, |source| source.is_main());
    narrow(&mut candidates, |source| !sources.iter().any(|other| other.imports(source)));
    narrow(&mut candidates, |source| bears(source.file, names));
    narrow(&mut candidates, |source| bears(source.file, &["main", "__main__"]));
    candidates.sort_by_key(|source| source.file.name.len());
    // Copies are no choice to make, and without any `main` the compiler has the last word.
    let is_settled = |other: &&Source| {
        other.language.name == candidates[0].language.name && (!has_main || other.text == candidates[0].text)
    };
    if candidates.iter().all(is_settled) {
        Ok(candidates[0])
    } else {
        Err(candidates.iter().map(|source| source.file).collect())
    }
}

/// Whether a file that we cannot run is likelier to be the program, so that grading `entry` could give a false zero.
fn outranks(foreign: &NamedFile, entry: &Source, names: &[&str]) -> bool {
    let is_named = |file| bears(file, names) || bears(file, &["main"]);
    let is_built = BUILD_EXTENSIONS.contains(&&*foreign.extension().to_lowercase());
    !is_named(entry.file) && (entry.language.name == "shell" || (is_named(foreign) && !is_built))
}

/// The entry file with its helpers, headers and data. Other programs, and helpers' copies elsewhere, stay out.
fn assemble(entry: &Source, sources: &[Source], files: &[NamedFile], languages: &Languages) -> Program {
    let kin: Vec<&Source> = sources.iter().filter(|source| source.language.name == entry.language.name).collect();
    let (mut parts, mut rest): (Vec<&Source>, Vec<&Source>) =
        kin.into_iter().partition(|source| source.file == entry.file || !source.is_main());
    while let Some(at) =
        rest.iter().position(|other| other.text != entry.text && parts.iter().any(|part| part.imports(other)))
    {
        parts.push(rest.remove(at));
    }
    let folder = entry.file.name.strip_suffix(entry.file.base_name()).unwrap_or_default();
    let is_stray_copy = |source: &Source| {
        let nearer = format!("{folder}{}", source.file.base_name());
        source.file.name != nearer
            && source.language.main.is_some()
            && source.language.imports.is_none()
            && parts.iter().any(|part| part.file.name == nearer)
    };
    let is_header = |file: &&NamedFile| {
        entry.language.headers.contains(&file.extension().to_lowercase()) || file.base_name() == "__init__.py"
    };
    let mut chosen: Vec<_> = parts
        .iter()
        .filter(|part| !is_stray_copy(part))
        .map(|part| part.file)
        .chain(files.iter().filter(is_header))
        .collect();
    let is_data = |file: &&NamedFile| {
        file.name.starts_with(folder) && !chosen.contains(file) && matches!(kind(file, languages), Kind::Other)
    };
    let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
    chosen.extend(data_files::wanted(files.iter().filter(is_data).collect(), &texts));
    chosen.sort_by_key(|file| &file.name);
    chosen.dedup();
    program(entry.file, &entry.language.name, chosen)
}

/// Drops the wrapper folders that all files share.
fn program(entry: &NamedFile, language: &str, files: Vec<&NamedFile>) -> Program {
    let ends = entry.name.match_indices('/').map(|(at, _)| at + 1);
    let shared =
        ends.take_while(|&end| files.iter().all(|file| file.name.starts_with(&entry.name[..end]))).last().unwrap_or(0);
    Program {
        origin: entry.path.clone(),
        language: language.to_owned(),
        files: files
            .iter()
            .map(|file| NamedFile { name: file.name[shared..].to_owned(), path: file.path.clone() })
            .collect(),
        entry: entry.name[shared..].to_owned(),
    }
}

impl Source<'_> {
    /// Where a language has no `main`, any file can be the start.
    fn is_main(&self) -> bool {
        self.language.main.as_ref().is_none_or(|pattern| self.matches(pattern))
    }

    fn imports(&self, other: &Source) -> bool {
        let is_kin = self.file != other.file && self.language.name == other.language.name;
        let pattern = self.language.imports.as_ref().filter(|_| is_kin && other.file.stem() != "Main");
        pattern.is_some_and(|pattern| self.matches(&pattern.replace("{name}", &regex_lite::escape(other.file.stem()))))
    }

    fn matches(&self, pattern: &str) -> bool {
        Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&self.text))
    }
}

/// Keeps the preferred candidates, if there are any.
fn narrow<T>(candidates: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

fn bears(file: &NamedFile, names: &[&str]) -> bool {
    names.iter().any(|name| text::simplified(name) == text::simplified(file.stem()))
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
