//! What a toolchain really is, so that an upgrade is never mistaken for the same compiler.

use super::Toolchain;
use crate::cache::Key;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

impl Toolchain {
    /// Covers its settings, its version, its programs, and the folders that libraries get installed into.
    pub fn key(&self) -> Key {
        *self.key.get_or_init(|| {
            let prefixes = self.readable.iter().map(PathBuf::as_path).chain(["/usr", "/usr/local"].map(Path::new));
            let watched = self.programs.iter().chain(&self.readable).cloned().chain(prefixes.flat_map(library_folders));
            let stamp = |path: PathBuf| {
                Some(fs::metadata(&path).ok().map(|file| (file.len(), file.mtime(), file.mtime_nsec()))?)
                    .zip(Some(path))
            };
            let stamps: Vec<_> = watched.chain(["/etc/ld.so.cache".into()]).filter_map(stamp).collect();
            Key::of((&self.language, self.version(), stamps))
        })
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
