//! The files that a language's settings name or mount, and whether they change during a run.

use crate::config::{Language, Wildcards};
use crate::files::{Stamp, changed_during_run};
use crate::model::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::LazyLock;
use walkdir::WalkDir;

/// With more files than this to watch, a language's results are not reused.
const MOST_NAMED_FILES: usize = 200_000;

/// The files that a language's settings name or mount, such as a teacher's driver, as they were at the start.
#[derive(Default)]
pub struct NamedFiles {
    /// The files and folders that the settings name.
    pub roots: BTreeSet<PathBuf>,
    /// Programs cannot see these, and some are juror's own output.
    hidden: Vec<PathBuf>,
    pub stamps: BTreeMap<PathBuf, Stamp>,
}

impl NamedFiles {
    pub fn of(settings: &Language, hidden: &[PathBuf]) -> Self {
        let mut files = Self { roots: named_paths(settings), hidden: hidden.to_vec(), stamps: BTreeMap::new() };
        files.stamps = files.current_stamps();
        files
    }

    /// Whether some of them are not watched.
    pub fn are_too_many(&self) -> bool {
        self.stamps.len() >= MOST_NAMED_FILES
    }

    pub fn check_unchanged(&self) -> Result<()> {
        let (before, now) = (&self.stamps, self.current_stamps());
        match before.keys().chain(now.keys()).find(|path| before.get(*path) != now.get(*path)) {
            Some(path) => Err(changed_during_run(path)),
            None => Ok(()),
        }
    }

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

/// The files and folders that a language's settings mount, or name by an absolute path.
pub fn named_paths(settings: &Language) -> BTreeSet<PathBuf> {
    let mut paths: BTreeSet<PathBuf> = settings.own_mounts.iter().flat_map(|mount| mounted_paths(mount)).collect();
    for word in settings.compile.iter().chain(&settings.run).chain(settings.env.values()).chain(&settings.tool) {
        paths.extend(paths_in(word));
    }
    paths
}

fn is_own_stream(path: &Path) -> bool {
    static STREAMS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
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

/// The paths that an item of `mounts` stands for. A `*` at its end matches the rest of a name.
pub fn mounted_paths(mount: &str) -> Vec<PathBuf> {
    let (folder, name) = match mount.rsplit_once('/') {
        Some(parts) if mount.ends_with('*') => parts,
        _ => return path::absolute(mount).into_iter().collect(),
    };
    let wanted = Wildcards::new(vec![name.to_owned()]);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| wanted.matches(entry.file_name())).map(|entry| entry.path()).collect()
}
