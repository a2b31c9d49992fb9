//! Paths inside a program, and what their names mean. Loading and building have to agree on it.

/// The folder of a relative path, with its final `/`. It is empty for a name alone.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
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
