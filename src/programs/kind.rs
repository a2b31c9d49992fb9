//! Tells sources, executables and other files apart.

use crate::config::{Language, Languages};
use crate::files;
use crate::model::{Context, NamedFile, Result, code};
use std::{fs::File, io::Read, path::Path};

/// Programs in these are not "nothing handed in", even though no language is set up for them.
const FOREIGN_EXTENSIONS: &str = "adb asm bas bat cbl cl clj cob cr d dart erl ex exe exs f90 fs groovy hs ipynb jar jl \
    kt kts class lisp lua m ml nim php pl pm ps1 py2 r rb rkt sb3 scala scm swift ts vb zig 7z rar zip gz tgz tar xz bz2";

/// What a file is to the choice of a program.
pub enum Kind<'a> {
    Source(&'a Language),
    Executable,
    /// It may be or hold a program, but in no form that can be run here.
    Foreign,
    Other,
}

/// What a file is, by its extension or else by its first bytes.
pub fn kind<'a>(file: &NamedFile, languages: &'a Languages) -> Kind<'a> {
    if let Some(language) = languages.by_extension(file.extension()) {
        return Kind::Source(language);
    }
    let extension = file.extension().to_lowercase();
    let Ok(start) = start_of(&file.path, 128) else { return Kind::Foreign };
    if start.starts_with(code::ELF_MAGIC) {
        return if ["o", "so"].contains(&extension.as_str()) { Kind::Other } else { Kind::Executable };
    }
    if let Some(script) = start.strip_prefix(b"#!") {
        return language_of_script(&String::from_utf8_lossy(script), languages).map_or(Kind::Executable, Kind::Source);
    }
    // Notepad saves `main.c` as `main.c.txt`.
    let is_misnamed = extension == "txt"
        && file.stem().rsplit_once('.').is_some_and(|(_, inner)| languages.by_extension(inner).is_some());
    if is_misnamed || FOREIGN_EXTENSIONS.split_whitespace().any(|foreign| foreign == extension) {
        Kind::Foreign
    } else {
        Kind::Other
    }
}

/// The language whose interpreter the first line names.
fn language_of_script<'a>(script: &str, languages: &'a Languages) -> Option<&'a Language> {
    let words = script.lines().next()?.split_whitespace();
    let named: Vec<&str> = words.filter_map(|word| word.rsplit('/').next()).collect();
    languages.iter().find(|language| language.interpreters.iter().any(|name| named.contains(&name.as_str())))
}

/// The first `length` bytes of a regular file.
pub fn start_of(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    files::regular_file(path, path, None)?;
    File::open(path).and_then(|file| file.take(length).read_to_end(&mut start)).cannot("read", path)?;
    Ok(start)
}
