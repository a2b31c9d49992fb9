//! What a toolchain really is, so that an upgrade is never mistaken for the same compiler.

use super::Toolchain;
use super::named_files::NamedFiles;
use crate::cache::Key;
use crate::config::Language;
use crate::model::Result;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

impl Toolchain {
    /// The key of its settings, its version, its programs, its named files, and the folders that libraries go into.
    pub fn key(&self) -> Key {
        *self.key.get_or_init(|| {
            let mut stamps = Vec::new();
            for path in self.installed_paths() {
                if let Ok(file) = fs::metadata(&path) {
                    stamps.push((path, file.len(), file.mtime(), file.mtime_nsec()));
                }
            }
            let named = &self.named_files.stamps;
            let unique = self.named_files.are_too_many().then(|| fastrand::u128(..));
            Key::of((&self.language, self.version(), stamps, named, unique))
        })
    }

    /// Notes the state of its named files. `settings` is the language before its programs were looked up.
    pub(super) fn watch_named_files(&mut self, settings: &Language, hidden: &[PathBuf]) {
        self.named_files = NamedFiles::of(settings, hidden);
    }

    /// Fails if a named file was edited, added or removed since the start.
    pub fn check_unchanged(&self) -> Result<()> {
        self.named_files.check_unchanged()
    }

    /// The files and folders that change when the toolchain or a library is installed anew.
    fn installed_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.programs.clone();
        paths.extend(self.readable.iter().filter(|path| !self.named_files.roots.contains(*path)).cloned());
        for prefix in self.readable.iter().map(PathBuf::as_path).chain(["/usr", "/usr/local"].map(Path::new)) {
            paths.extend(library_folders(prefix));
        }
        paths.push("/etc/ld.so.cache".into());
        paths
    }
}

fn library_folders(prefix: &Path) -> Vec<PathBuf> {
    let libraries = fs::read_dir(prefix.join("lib")).into_iter().flatten().flatten();
    let pythons = libraries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"py"));
    let mut folders: Vec<_> =
        pythons.flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.path().join(name))).collect();
    folders.sort();
    folders.extend(["include", "lib", "lib/node_modules"].map(|name| prefix.join(name)));
    folders
}
