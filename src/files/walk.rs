//! Listing folders in the order that people expect.

use super::encoding::decode_name;
use super::junk::{is_junk_in_data, is_junk_in_problem};
use crate::model::{Context, Fault, NamedFile, Result, text};
use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::{cmp::Ordering, fs, path::Path};
use walkdir::WalkDir;

/// How many folders deep a file may lie.
pub const DEEPEST: usize = 128;

/// Links that lead to folders with more such links multiply the paths to a file, so both of these are bounded.
const MOST_VISITS_TO_A_FOLDER: usize = 1_000;
const MOST_REPEATED_ENTRIES: usize = 100_000;

/// Orders paths folder by folder, with `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    for (a_part, b_part) in a.split('/').zip(b.split('/')) {
        let order = alphanumeric_sort::compare_str(a_part, b_part);
        if order.is_ne() {
            return order;
        }
    }
    a.cmp(b)
}

/// The files and folders directly in `folder`, junk aside.
pub fn entries(folder: &Path) -> Result<Vec<NamedFile>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).cannot("list", folder)? {
        let entry = entry.cannot("list", folder)?;
        found.push(NamedFile { name: decode_name(Path::new(&entry.file_name())), path: entry.path() });
    }
    found.retain(|entry| !is_junk_in_problem(&entry.name));
    found.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(found)
}

/// Everything below `root` that is not a folder or junk, named relative to it. `enter` decides about each folder.
///
/// A link that leads nowhere is listed, so that reading it fails loudly.
pub fn walk(root: &Path, follow_links: bool, enter: impl Fn(&str) -> bool) -> Result<Vec<NamedFile>> {
    walk_without(is_junk_in_problem, root, follow_links, enter)
}

/// The files of a folder that programs get or must leave, where `.profile` and `notes.bak` may well be meant.
pub fn walk_data(root: &Path) -> Result<Vec<NamedFile>> {
    walk_without(is_junk_in_data, root, true, |_| true)
}

fn walk_without(
    is_junk: fn(&str) -> bool,
    root: &Path,
    follow_links: bool,
    enter: impl Fn(&str) -> bool,
) -> Result<Vec<NamedFile>> {
    let mut found = Vec::new();
    let mut visits = Visits::default();
    let mut walker = WalkDir::new(root).min_depth(1).follow_links(follow_links).into_iter();
    while let Some(entry) = walker.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                found.push(named(root, dangling_link_of(&error, root)?));
                continue;
            }
        };
        visits.count_entry(&entry)?;
        let file = named(root, entry.path());
        if !entry.file_type().is_dir() {
            found.push(file);
        } else if is_junk(file.base_name()) || !enter(&file.name) {
            walker.skip_current_dir();
        } else if entry.depth() > DEEPEST {
            let top = root.join(file.name.split('/').next().unwrap_or_default());
            return Err(Fault::at(&top, format!("folders are nested more than {DEEPEST} deep here"))
                .help("move the files further up"));
        } else {
            visits.count_folder(&entry)?;
        }
    }
    found.retain(|file| !is_junk(file.base_name()));
    found.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(found)
}

fn named(root: &Path, path: &Path) -> NamedFile {
    NamedFile { name: decode_name(path.strip_prefix(root).unwrap_or(path)), path: path.to_owned() }
}

/// The link that `error` is about, if all that is wrong is that it leads nowhere.
fn dangling_link_of<'a>(error: &'a walkdir::Error, root: &'a Path) -> Result<&'a Path> {
    let path = error.path().unwrap_or(root);
    match error.io_error() {
        Some(_) if path != root && path.is_symlink() && !path.exists() => Ok(path),
        Some(cause) => Err(Fault::io(format!("cannot list {}", text::path(path)), cause)),
        None => Err(Fault::at(path, "this link leads back to its own folder").help("remove it")),
    }
}

/// Counts what a walk lists more than once.
#[derive(Default)]
struct Visits {
    /// How often each folder was entered, by its device and inode.
    of_folders: HashMap<(u64, u64), usize>,
    /// The depth of the outermost open folder that was visited before.
    repeat_depth: Option<usize>,
    repeated_entries: usize,
}

impl Visits {
    fn count_entry(&mut self, entry: &walkdir::DirEntry) -> Result<()> {
        if self.repeat_depth.is_some_and(|depth| entry.depth() <= depth) {
            self.repeat_depth = None;
        }
        if self.repeat_depth.is_some() {
            self.repeated_entries += 1;
        }
        if self.repeated_entries > MOST_REPEATED_ENTRIES {
            let what = format!("links to folders repeat more than {MOST_REPEATED_ENTRIES} files");
            return Err(Fault::at(entry.path(), what).help("remove some of the links on this path"));
        }
        Ok(())
    }

    fn count_folder(&mut self, entry: &walkdir::DirEntry) -> Result<()> {
        let metadata = entry.path().metadata().cannot("list", entry.path())?;
        let visits = self.of_folders.entry((metadata.dev(), metadata.ino())).or_default();
        *visits += 1;
        if *visits > 1 {
            self.repeat_depth.get_or_insert(entry.depth());
        }
        if *visits > MOST_VISITS_TO_A_FOLDER {
            let what = format!("links lead to this folder in more than {MOST_VISITS_TO_A_FOLDER} ways");
            return Err(Fault::at(entry.path(), what).help("remove some of the links on this path"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sorting panics on an order that contradicts itself.
    #[test]
    fn the_natural_order_is_total() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut names = Vec::new();
        for _ in 0..400 {
            let letters = ['0', '0', '1', '9', 'a', '-', '/', 'é', '中', '.'];
            names.push((0..random.usize(1..6)).filter_map(|_| random.choice(letters)).collect::<String>());
        }
        names.sort_by(|a, b| natural_order(a, b));
        for (at, earlier) in names.iter().enumerate() {
            for later in &names[at..] {
                assert_ne!(natural_order(earlier, later), Ordering::Greater, "{earlier} {later}");
            }
        }
    }
}
