//! Gathers the files that go with a program's entry file.

use super::source::Source;
use super::{Kind, data_files, kind, start_of};
use crate::config::{Language, Languages};
use crate::files::encoding;
use crate::model::{NamedFile, Program, code};
use regex_lite::Regex;

/// The entry file with its helpers, headers, project files and data. Other programs, and helpers' copies, stay out.
pub fn assemble(entry: &Source, sources: &[Source], files: &[NamedFile], languages: &Languages) -> Program {
    let language = entry.language;
    let project = project_of(entry.file, files, language).map(|project| with_local_crates(project, files));
    let mut parts = parts_of(entry, sources);
    // A compiler sees one project, unless it is one of a .NET solution's.
    if let Some((folder, manifests)) = &project
        && language.main.is_some()
        && manifests.iter().all(|manifest| manifest.extension() != "csproj")
    {
        parts = within_project(parts, folder);
    }
    let texts: Vec<&str> = parts.iter().map(|part| part.code.as_str()).collect();
    let mut chosen: Vec<&NamedFile> = parts.iter().map(|part| part.file).collect();
    chosen.extend(files.iter().filter(|file| language.headers.contains(&file.extension().to_lowercase())));
    chosen.extend(project.iter().flat_map(|(_, manifests)| manifests));
    if let Some((_, manifests)) = &project {
        chosen.extend(build_scripts(manifests, files));
    }
    if language.name == "cpp" {
        let helpers_in_c = sources.iter().filter(|source| source.language.name == "c" && !source.can_start);
        chosen.extend(helpers_in_c.map(|source| source.file));
    }
    let build_files = build_files_around(entry.file, files);
    chosen.extend(build_files.iter().filter(|(_, settings)| defines_macros(settings)).map(|(file, _)| *file));

    let is_data = |file: &&NamedFile| !chosen.contains(file) && matches!(kind(file, languages), Kind::Other);
    let data = data_files::wanted(files.iter().filter(is_data).collect(), code::folder_of(&entry.file.name), &texts);
    let mut all: Vec<NamedFile> = chosen.into_iter().cloned().chain(data).collect();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.dedup_by(|a, b| a.name == b.name);
    let wrapper = wrapper_of(entry, &all, &parts);
    Program {
        origin: entry.file.path.clone(),
        language: language.name.clone(),
        files: all
            .into_iter()
            .map(|file| NamedFile { name: file.name[wrapper..].to_owned(), path: file.path })
            .collect(),
        entry: entry.file.name[wrapper..].to_owned(),
        dialect: build_files.iter().find_map(|(_, settings)| stated_standard(entry.file, settings)),
        ..Program::default()
    }
}

/// The sources of the entry's language that are no programs of their own, or that the others use.
fn parts_of<'a>(entry: &Source, sources: &'a [Source<'a>]) -> Vec<&'a Source<'a>> {
    let kin = sources.iter().filter(|source| source.language.name == entry.language.name);
    let (mut parts, mut rest): (Vec<&Source>, Vec<&Source>) =
        kin.partition(|source| source.file == entry.file || !source.can_start || source.file.stem() == "__init__");
    let mut next = 0;
    while let Some(&user) = parts.get(next) {
        let is_loaded = |other: &Source| entry.language.main.is_none() && user.quotes(other);
        parts.extend(rest.extract_if(.., |other| other.code != entry.code && (user.uses(other) || is_loaded(other))));
        next += 1;
    }
    parts
}

/// The parts below `folder`, and the classes of other Java modules that they use.
fn within_project<'a>(parts: Vec<&'a Source<'a>>, folder: &str) -> Vec<&'a Source<'a>> {
    let (mut within, mut outside): (Vec<&Source>, Vec<&Source>) =
        parts.into_iter().partition(|part| part.file.name.starts_with(folder));
    outside.retain(|other| {
        other.file.extension() == "java" && within.iter().all(|part| part.file.stem() != other.file.stem())
    });
    let mut next = 0;
    while let Some(&user) = within.get(next) {
        within.extend(outside.extract_if(.., |other| user.imports(other)));
        next += 1;
    }
    within
}

/// The nearest folder around `entry` that has project files, and those files.
pub fn project_of<'a>(
    entry: &'a NamedFile,
    files: &'a [NamedFile],
    language: &Language,
) -> Option<(&'a str, Vec<&'a NamedFile>)> {
    for folder in code::folders_around(&entry.name) {
        let is_manifest =
            |file: &&NamedFile| file.name.strip_prefix(folder).is_some_and(|inner| language.is_manifest(inner));
        let manifests: Vec<&NamedFile> = files.iter().filter(is_manifest).collect();
        if !manifests.is_empty() {
            return Some((folder, manifests));
        }
    }
    None
}

/// A Cargo package that refers to its workspace or to crates beside it needs the whole upload.
fn with_local_crates<'a>(
    (folder, manifests): (&'a str, Vec<&'a NamedFile>),
    files: &'a [NamedFile],
) -> (&'a str, Vec<&'a NamedFile>) {
    let is_cargo_toml = |file: &&NamedFile| file.base_name() == "Cargo.toml";
    let refers_to_others = manifests.iter().copied().filter(is_cargo_toml).any(|manifest| {
        let start = start_of(&manifest.path, 1 << 16).unwrap_or_default();
        let text = encoding::decode(&start);
        text.contains("workspace") || text.contains("path")
    });
    if refers_to_others { ("", files.iter().filter(is_cargo_toml).collect()) } else { (folder, manifests) }
}

/// The build.rs beside each Cargo.toml. None is run, but a failure may be for want of it.
fn build_scripts<'a>(manifests: &[&NamedFile], files: &'a [NamedFile]) -> Vec<&'a NamedFile> {
    let mut scripts = Vec::new();
    for folder in manifests.iter().filter_map(|manifest| manifest.name.strip_suffix("Cargo.toml")) {
        scripts.extend(files.iter().filter(|file| file.name.strip_prefix(folder) == Some("build.rs")));
    }
    scripts
}

/// The length of the folders that all files share. A Python package that is imported by its name is no wrapper.
fn wrapper_of(entry: &Source, files: &[NamedFile], parts: &[&Source]) -> usize {
    let mut length = 0;
    for folder in code::folder_of(&entry.file.name).split_terminator('/') {
        let longer = &entry.file.name[..length + folder.len() + 1];
        let has_namesake = parts.iter().any(|part| part.file.stem() == folder);
        let is_package = entry.file.extension() == "py"
            && parts.iter().any(|part| code::imports_package(&part.code, folder, has_namesake));
        if is_package || !files.iter().all(|file| file.name.starts_with(longer)) {
            break;
        }
        length = longer.len();
    }
    length
}

/// The Makefiles and CMakeLists.txt of a C or C++ program, the nearest first, with what they set.
fn build_files_around<'a>(entry: &NamedFile, files: &'a [NamedFile]) -> Vec<(&'a NamedFile, String)> {
    let mut found = Vec::new();
    for folder in code::folders_around(&entry.name).filter(|_| ["c", "cpp", "cc", "cxx"].contains(&entry.extension())) {
        for file in files.iter().filter(|file| file.name.strip_prefix(folder).is_some_and(code::is_build_file)) {
            let start = start_of(&file.path, 1 << 16);
            found.extend(start.map(|start| (file, code::build_settings(&encoding::decode(&start)))));
        }
    }
    found
}

fn defines_macros(settings: &str) -> bool {
    settings.contains("-D") || settings.contains("_definitions")
}

/// The standard that the settings name, with GNU's extensions.
fn stated_standard(entry: &NamedFile, settings: &str) -> Option<String> {
    let (pattern, prefix) = match entry.extension() {
        "c" => (r"(?:-std=(?:c|gnu)|CMAKE_C_STANDARD\s+)(\d\w)\b", "gnu"),
        _ => (r"(?:-std=(?:c|gnu)\+\+|CXX_STANDARD\s+|cxx_std_)(\d\w)\b", "gnu++"),
    };
    let found = Regex::new(pattern).expect("a valid pattern").captures(settings)?;
    Some(format!("{prefix}{}", &found[1]))
}
