//! Names an upload by its content, so that a mark can tell whether it was given for this one.
//!
//! Marks sheets keep these digests, so the recipe must not change. It leaves out what depends on settings or on how a
//! download is packed: folders, names, order, and which file is the program.

use super::{content, item::Item, matcher::ProblemMatcher, upload::Upload};
use crate::files::archive::Content;
use crate::model::{Contestant, NO_UPLOAD};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::{fs::File, path::Path};

/// The digests of an upload.
pub struct Digests {
    /// The digest of all its files. It starts with a letter, so that no spreadsheet takes it for a number.
    pub whole: String,
    /// The digest of the files that may be for each problem, where there are several.
    pub by_problem: BTreeMap<String, String>,
}

/// An item with the digest of its content, which is empty if it cannot be read.
struct HashedItem<'a> {
    item: &'a Item,
    digest: String,
}

pub fn of_upload(upload: &Upload, matcher: &ProblemMatcher) -> Digests {
    let files = hash_items(&upload.items);
    let mut by_problem = BTreeMap::new();
    if files.is_empty() {
        return Digests { whole: NO_UPLOAD.to_owned(), by_problem };
    }
    if matcher.problems.len() > 1 {
        let sole_problems: Vec<_> = files.iter().map(|file| sole_problem(file.item, matcher)).collect();
        for (index, problem) in matcher.problems.iter().enumerate() {
            let mut own = Vec::new();
            for (file, sole_problem) in files.iter().zip(&sole_problems) {
                if sole_problem.is_none_or(|sole| sole == index) {
                    own.push(file);
                }
            }
            by_problem.insert(problem.name.clone(), of_files(&upload.contestant, &own));
        }
    }
    let all: Vec<&HashedItem> = files.iter().collect();
    Digests { whole: format!("u{}", of_files(&upload.contestant, &all)), by_problem }
}

/// The problem that an item is for, or `None` if it may be for any.
pub fn sole_problem(item: &Item, matcher: &ProblemMatcher) -> Option<usize> {
    let file = item.file()?;
    // A document's name may list several problems, so only its folder counts.
    let end = if content::is_document(&file) { file.name.rfind('/')? + 1 } else { file.name.len() };
    matcher.problem_in(&file.name[..end])
}

/// Hashes all but folders and junk. The first refused entry of an archive gets the digest of that archive.
fn hash_items(items: &[Item]) -> Vec<HashedItem<'_>> {
    let mut refused_archives = HashSet::new();
    let mut files = Vec::new();
    for item in items.iter().filter(|item| !item.is_folder() && !item.is_junk()) {
        let digest = match (&item.content, &item.archive) {
            (Content::File(path), _) => of_file(path),
            (_, Some(archive)) if refused_archives.insert(archive) => of_file(archive),
            _ => None,
        };
        files.push(HashedItem { item, digest: digest.unwrap_or_default() });
    }
    files
}

fn of_files(contestant: &Contestant, files: &[&HashedItem]) -> String {
    let attempts: BTreeSet<&str> = files.iter().map(|file| file.item.attempt.as_str()).collect();
    let attempts: Vec<&str> = attempts.into_iter().collect();
    let mut lines = Vec::new();
    for HashedItem { item, digest } in files {
        let attempt = attempts.partition_point(|earlier| *earlier < item.attempt.as_str());
        // The same text as `sum.txt` and as `sum.c` earns different grades.
        let extension = Path::new(&item.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        lines.push(format!("{attempt} {digest} {extension}\n"));
    }
    lines.sort();
    // Namesakes may hand in the same file.
    let owner = match contestant.ids.first() {
        Some(id) if contestant.system.is_some() => id,
        _ => "",
    };
    let hash = blake3::hash(format!("{owner}\n{}", lines.concat()).as_bytes());
    hash.to_hex()[..11].to_owned()
}

fn of_file(path: &Path) -> Option<String> {
    // Opening a FIFO would wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(path).ok()?).ok()?;
    Some(hasher.finalize().to_string())
}
