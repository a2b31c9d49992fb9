//! The project files around a source: manifests such as Cargo.toml, and the build files of C and C++.

use super::kind::start_of;
use super::source::Source;
use crate::files::encoding;
use crate::model::{NamedFile, code};
use regex_lite::Regex;

/// Only so much of a project file is read.
const SEARCHED: u64 = 1 << 16;

/// A folder with manifests.
pub struct Project<'a> {
    pub folder: &'a str,
    pub manifests: Vec<&'a NamedFile>,
}

impl<'a> Project<'a> {
    /// The nearest one around a source.
    pub fn around(source: &Source<'a>, files: &'a [NamedFile]) -> Option<Self> {
        for folder in code::folders_around(&source.file.name) {
            let mut manifests = Vec::new();
            for file in files {
                if file.name.strip_prefix(folder).is_some_and(|inner| source.language.is_manifest(inner)) {
                    manifests.push(file);
                }
            }
            if !manifests.is_empty() {
                return Some(Self { folder, manifests });
            }
        }
        None
    }

    /// Widens a Cargo package to the whole upload, if it refers to its workspace or to crates beside it.
    pub fn with_local_crates(self, files: &'a [NamedFile]) -> Self {
        let mut texts = self.manifests.iter().filter(|file| is_cargo_toml(file)).filter_map(|file| text_of(file));
        if texts.any(|text| text.contains("workspace") || text.contains("path")) {
            return Self { folder: "", manifests: files.iter().filter(|file| is_cargo_toml(file)).collect() };
        }
        self
    }

    /// The build.rs beside each Cargo.toml. None is run, but a failure may be for want of it.
    pub fn build_scripts(&self, files: &'a [NamedFile]) -> Vec<&'a NamedFile> {
        let mut scripts = Vec::new();
        for folder in self.manifests.iter().filter_map(|manifest| manifest.name.strip_suffix("Cargo.toml")) {
            scripts.extend(files.iter().filter(|file| file.name.strip_prefix(folder) == Some("build.rs")));
        }
        scripts
    }

    /// Whether a manifest names this file of the project, as `main` in package.json does.
    pub fn names(&self, file: &NamedFile) -> bool {
        let path = &file.name[self.folder.len()..];
        let mut texts = self.manifests.iter().filter_map(|manifest| text_of(manifest));
        texts.any(|text| text.split(['"', ' ']).any(|word| word.trim_start_matches("./") == path))
    }

    pub fn is_for_dotnet(&self) -> bool {
        self.manifests.iter().any(|manifest| manifest.extension() == "csproj")
    }
}

/// A Makefile or a CMakeLists.txt.
pub struct BuildFile<'a> {
    pub file: &'a NamedFile,
    /// Its text without comments.
    settings: String,
}

impl<'a> BuildFile<'a> {
    /// Those around the entry of a C or C++ program, the nearest first.
    pub fn around(entry: &NamedFile, files: &'a [NamedFile]) -> Vec<Self> {
        let mut found = Vec::new();
        if !["c", "cpp", "cc", "cxx"].contains(&entry.extension()) {
            return found;
        }
        for folder in code::folders_around(&entry.name) {
            for file in files {
                if file.name.strip_prefix(folder).is_some_and(code::is_build_file)
                    && let Some(text) = text_of(file)
                {
                    found.push(Self { file, settings: code::build_settings(&text) });
                }
            }
        }
        found
    }

    pub fn defines_macros(&self) -> bool {
        self.settings.contains("-D") || self.settings.contains("_definitions")
    }

    /// The standard that it names for the entry's language, with GNU's extensions.
    pub fn standard(&self, entry: &NamedFile) -> Option<String> {
        let (pattern, prefix) = match entry.extension() {
            "c" => (r"(?:-std=(?:c|gnu)|CMAKE_C_STANDARD\s+)(\d\w)\b", "gnu"),
            _ => (r"(?:-std=(?:c|gnu)\+\+|CXX_STANDARD\s+|cxx_std_)(\d\w)\b", "gnu++"),
        };
        let found = Regex::new(pattern).expect("a valid pattern").captures(&self.settings)?;
        Some(format!("{prefix}{}", &found[1]))
    }
}

fn is_cargo_toml(file: &NamedFile) -> bool {
    file.base_name() == "Cargo.toml"
}

fn text_of(file: &NamedFile) -> Option<String> {
    Some(encoding::decode(&start_of(&file.path, SEARCHED).ok()?).into_owned())
}
