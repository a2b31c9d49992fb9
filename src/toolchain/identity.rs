//! What a toolchain really is, so that an upgrade is never mistaken for the same compiler.

use super::Toolchain;
use crate::cache::Key;
use crate::config::Language;
use crate::files::{Stamp, changed_during_run};
use crate::model::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// With more files than this to watch, a language's results are not reused.
const MOST_NAMED_FILES: usize = 200_000;

/// The files that a language's settings name or mount, such as a teacher's driver, as they were at the start.
#[derive(Default)]
pub struct NamedFiles {
    roots: BTreeSet<PathBuf>,
    /// Programs cannot see these, and some are juror's own output.
    hidden: Vec<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Toolchain {
    /// Covers its settings, its version, its programs, its named files, and the folders that libraries get installed into.
    pub fn key(&self) -> Key {
        *self.key.get_or_init(|| {
            let prefixes = self.readable.iter().map(PathBuf::as_path).chain(["/usr", "/usr/local"].map(Path::new));
            let installed = self.readable.iter().filter(|path| !self.named_files.roots.contains(*path));
            let watched = self.programs.iter().chain(installed).cloned().chain(prefixes.flat_map(library_folders));
            let mut stamps = Vec::new();
            for path in watched.chain(["/etc/ld.so.cache".into()]) {
                if let Ok(file) = fs::metadata(&path) {
                    stamps.push((path, file.len(), file.mtime(), file.mtime_nsec()));
                }
            }
            let named = &self.named_files.stamps;
            let unique = (named.len() >= MOST_NAMED_FILES).then(|| fastrand::u128(..));
            Key::of((&self.language, self.version(), stamps, named, unique))
        })
    }

    /// `settings` is the language before its programs were looked up.
    pub(super) fn watch_named_files(&mut self, settings: &Language, hidden: &[PathBuf]) {
        let mut roots: BTreeSet<PathBuf> =
            settings.own_mounts.iter().flat_map(|pattern| super::locate::expand(pattern)).collect();
        for word in settings.compile.iter().chain(&settings.run).chain(settings.env.values()).chain(&settings.tool) {
            roots.extend(paths_in(word));
        }
        self.named_files = NamedFiles { roots, hidden: hidden.to_vec(), stamps: BTreeMap::new() };
        self.named_files.stamps = self.named_files.current_stamps();
    }

    /// Fails if a named file was edited, added or removed since the start.
    pub fn check_unchanged(&self) -> Result<()> {
        let (before, now) = (&self.named_files.stamps, self.named_files.current_stamps());
        match before.keys().chain(now.keys()).find(|path| before.get(*path) != now.get(*path)) {
            Some(path) => Err(changed_during_run(path)),
            None => Ok(()),
        }
    }
}

impl NamedFiles {
    fn current_stamps(&self) -> BTreeMap<PathBuf, Stamp> {
        let mut stamps = BTreeMap::new();
        for root in self.roots.iter().filter_map(|root| root.canonicalize().ok()) {
            let walk = WalkDir::new(root).follow_links(true).into_iter();
            let entries = walk.filter_entry(|entry| entry.depth() == 0 || self.is_watched(entry.path()));
            for entry in entries.flatten().filter(|entry| entry.file_type().is_file()).take(MOST_NAMED_FILES) {
                if let Ok(file) = fs::metadata(entry.path()) {
                    stamps.insert(entry.path().to_owned(), Stamp::of(&file));
                }
            }
        }
        stamps
    }

    /// A log in a mounted folder may be juror's own, and Python's and Git's caches change by themselves.
    fn is_watched(&self, path: &Path) -> bool {
        let is_cache = path.ends_with("__pycache__") || path.ends_with(".git");
        !is_cache && !self.hidden.iter().any(|hidden| hidden == path) && !is_own_stream(path)
    }
}

fn is_own_stream(path: &Path) -> bool {
    static STREAMS: std::sync::LazyLock<Vec<PathBuf>> = std::sync::LazyLock::new(|| {
        ["/proc/self/fd/1", "/proc/self/fd/2"].iter().filter_map(|link| fs::read_link(link).ok()).collect()
    });
    STREAMS.iter().any(|stream| stream == path)
}

/// The absolute paths in a word such as `-I/course/include` or `/course/a.jar:{program}`.
fn paths_in(word: &str) -> Vec<PathBuf> {
    const NOT_FILES: [&str; 3] = ["/dev", "/proc", "/sys"];
    let mut paths = Vec::new();
    for piece in word.split([':', '=', ',', ';', ' ', '\n', '\'', '"', '(', ')']).chain([word]) {
        let Some(start) = piece.find('/').filter(|&start| start == 0 || piece.starts_with(['-', '@'])) else {
            continue;
        };
        let path = Path::new(piece[start..].trim_end_matches('*'));
        // `/` and `/usr` are a division or a prefix rather than a file.
        if path.components().count() > 2 && !NOT_FILES.iter().any(|folder| path.starts_with(folder)) {
            paths.push(path.to_owned());
        }
    }
    paths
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
