//! Paths inside a program, and what their names mean. Loading and building have to agree on it.

use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// How executables, libraries and object files start on Linux.
pub const ELF_MAGIC: &[u8] = b"\x7fELF";

/// The folder of a relative path, with its final `/`. It is empty for a name alone.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Whether javac's messages say that it cannot find a class of this name.
pub fn javac_misses(log: &str, class: &str) -> bool {
    log.lines()
        .any(|line| matches!(line.split_whitespace().collect::<Vec<_>>()[..], ["symbol:", _, name] if name == class))
}

/// The folders that hold a relative path, from the innermost to the outermost, which is the empty name.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

/// The innermost folder that holds all of these paths.
pub fn common_folder<'a>(mut paths: impl Iterator<Item = &'a str>) -> &'a str {
    let first = folder_of(paths.next().unwrap_or_default());
    paths.fold(first, |common, path| folders_around(common).find(|folder| path.starts_with(folder)).unwrap_or_default())
}

/// Where `path` leads from `folder`, unless that is out of the outermost folder.
pub fn resolve(folder: &str, path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The last part of the name in an `#include`, which may be written for Windows.
pub fn included_file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether a folder's name says that it holds tests. That includes `Calculator.Tests`, as .NET names them.
pub fn is_test_folder(name: &str) -> bool {
    const NAMES: [&str; 7] = ["test", "tests", "__tests__", "spec", "unittests", "testing", "unit_tests"];
    NAMES.contains(&&*name.rsplit('.').next().unwrap_or(name).to_lowercase())
}

/// Whether a file's stem is one such as `test_sum`, `sum_test`, `SumTest` or `sum.spec`.
pub fn is_named_as_test(stem: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(^|[._-])(?i:(unit)?tests?|spec)([._-]|\d*$)|[a-z\d]Tests?$").expect("a valid pattern")
    });
    NAME.is_match(stem)
}

/// The package that a Java source declares.
pub struct JavaPackage {
    pub name: String,
    pub declaration: Range<usize>,
}

pub fn java_package(source: &str) -> Option<JavaPackage> {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:\s|//[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*(package\s+([^\s;]+)\s*;)").expect("a valid pattern")
    });
    let found = START.captures(source)?;
    Some(JavaPackage { name: found[2].to_owned(), declaration: found.get(1)?.range() })
}

/// Whether a file of this name says how to build a C or C++ project.
pub fn is_build_file(name: &str) -> bool {
    is_makefile(name) || name == "CMakeLists.txt"
}

pub fn is_makefile(name: &str) -> bool {
    name.eq_ignore_ascii_case("makefile") || name == "GNUmakefile"
}

/// A Makefile or a CMakeLists.txt, without its comments.
pub fn build_settings(text: &str) -> String {
    text.lines().filter_map(|line| line.split('#').next()).collect::<Vec<_>>().join("\n")
}

/// The folders of the Python environments among these paths. One may have any name, and is known by its pyvenv.cfg.
pub fn python_environments<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    paths.filter(|path| path.rsplit('/').next() == Some("pyvenv.cfg")).map(folder_of).collect()
}

/// Whether `path` is a file of one of these environments. Beginners keep their own files and packages in them too.
pub fn is_installed_in(environments: &[&str], path: &str) -> bool {
    environments.iter().filter_map(|folder| path.strip_prefix(folder)).any(is_part_of_environment)
}

/// `path` starts in the environment's folder.
fn is_part_of_environment(path: &str) -> bool {
    match path.split_once('/') {
        Some(("bin" | "include" | "share" | "Scripts" | "Include", _)) => true,
        // A package of the author's may be called `lib` as well.
        Some(("lib" | "lib64" | "Lib", inner)) => {
            !inner.ends_with(".py") || ["python", "pypy", "site-packages/"].iter().any(|start| inner.starts_with(start))
        }
        _ => false,
    }
}

/// The runs of letters, digits and underscores in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether `text` has `name` other than as a part of a longer name.
pub fn has_word(text: &str, name: &str) -> bool {
    places_of_word(text, name).next().is_some()
}

/// Replaces `name` wherever [`has_word`] finds it.
pub fn replace_word(text: &str, name: &str, replacement: &str) -> String {
    let mut replaced = text.to_owned();
    for at in places_of_word(text, name).collect::<Vec<_>>().into_iter().rev() {
        replaced.replace_range(at..at + name.len(), replacement);
    }
    replaced
}

fn places_of_word(text: &str, name: &str) -> impl Iterator<Item = usize> {
    let is_part_of_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let places = text.match_indices(name).map(|(at, _)| at);
    places.filter(move |&at| {
        !text[..at].ends_with(is_part_of_name) && !text[at + name.len()..].starts_with(is_part_of_name)
    })
}

/// Whether a command or a build file names a test framework's library that has a `main`.
pub fn names_main_library(text: &str) -> bool {
    static LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:-?l|lib)?(?:g(?:test|mock)_main|Catch2(?:With)?Main)\b|-lcriterion\b")
            .expect("a valid pattern")
    });
    LIBRARY.is_match(text)
}
