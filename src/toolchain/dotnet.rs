//! Finds the compiler and the libraries in an installation of .NET.
//!
//! `dotnet build` would take seconds to start, and wants a package feed.

use crate::config::Language;
use crate::files;
use crate::model::{Fault, Result};
use std::path::{Path, PathBuf};

/// The latest SDK of one installation.
pub struct Sdk {
    pub version: String,
    compiler: PathBuf,
    /// The version of the runtime that `references` describe.
    pub framework: String,
    /// The libraries that programs are compiled against.
    pub references: Vec<PathBuf>,
    /// The folders that `dotnet` needs.
    pub folders: Vec<PathBuf>,
    /// Without the ICU library, .NET starts only if it is told to do without cultures.
    has_icu: bool,
}

impl Sdk {
    /// The SDK that the program `dotnet` belongs to.
    pub fn beside(dotnet: &Path) -> Result<Self> {
        Self::find(dotnet).ok_or_else(|| Fault::at(dotnet, "it has no SDK").help("install the .NET SDK"))
    }

    /// Fills in what the language's settings leave to the installation.
    pub fn complete(&self, language: &mut Language) {
        for word in &mut language.compile {
            *word = word.replace("{csc}", &self.compiler.to_string_lossy());
        }
        if !self.has_icu {
            language.env.insert("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT".to_owned(), "1".to_owned());
        }
    }

    fn find(dotnet: &Path) -> Option<Self> {
        let root = dotnet.canonicalize().ok()?.parent()?.to_owned();
        let (version, sdk) = latest(&root.join("sdk"))?;
        let compiler = sdk.join("Roslyn/bincore/csc.dll");
        if !compiler.is_file() {
            return None;
        }
        let (pack_version, pack) = latest(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
        let listed = files::entries(&latest(&pack.join("ref"))?.1).ok()?;
        let references = listed.into_iter().filter(|file| file.extension() == "dll").map(|file| file.path).collect();
        // In a conda environment, the C++ and ICU libraries lie in the folder above.
        let libraries = root.parent().filter(|folder| folder.ends_with("lib")).map(Path::to_owned);
        let has_icu = system_has_icu() || libraries.as_ref().is_some_and(|folder| folder.join("libicuuc.so").exists());
        let mut folders = vec![root];
        if let Some(libraries) = libraries {
            folders.push(libraries);
        }
        let version = format!(".NET SDK {version}");
        let framework = format!("{}.0.0", pack_version.split('.').next()?);
        Some(Self { version, compiler, framework, references, folders, has_icu })
    }
}

fn system_has_icu() -> bool {
    let linker_cache = std::fs::read("/etc/ld.so.cache").unwrap_or_default();
    memchr::memmem::find(&linker_cache, b"libicuuc.so").is_some()
}

/// The subfolder with the highest version in its name.
fn latest(folder: &Path) -> Option<(String, PathBuf)> {
    let mut versions = files::entries(folder).ok()?;
    versions.retain(|entry| entry.name.contains(|c: char| c.is_ascii_digit()));
    versions.pop().map(|entry| (entry.name, entry.path))
}
