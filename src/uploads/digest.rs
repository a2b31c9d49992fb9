//! Names an upload by its content, so that a mark can tell whether it was given for this one.
//!
//! Marks sheets keep these digests, so the recipe must not change. It leaves out what depends on settings or on how a
//! download is packed: folders, names, order, and which file is the program.

use super::{content, item::Item, sorter::Sorter};
use crate::files::archive::Content;
use crate::model::{Contestant, NO_UPLOAD};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::{fs::File, path::Path};

/// A file, and the digest of its content.
type Hashed<'a> = (&'a Item, String);

/// The digest of the whole upload, and by problem those of its parts. The first starts with a letter, so that no
/// spreadsheet takes it for a number.
pub fn of_upload(contestant: &Contestant, items: &[Item], sorter: &Sorter) -> (String, BTreeMap<String, String>) {
    let files = hashed(items);
    let mut parts = BTreeMap::new();
    if files.is_empty() {
        return (NO_UPLOAD.to_owned(), parts);
    }
    if sorter.problems.len() > 1 {
        let owners: Vec<_> = files.iter().map(|(item, _)| sole_problem(item, sorter)).collect();
        for (at, problem) in sorter.problems.iter().enumerate() {
            let own = files.iter().zip(&owners).filter(|(_, owner)| owner.is_none_or(|owner| owner == at));
            parts.insert(problem.name.clone(), of_files(contestant, &own.map(|(file, _)| file).collect::<Vec<_>>()));
        }
    }
    (format!("u{}", of_files(contestant, &files.iter().collect::<Vec<_>>())), parts)
}

/// `None` if the item may be for any problem. A document's name may list several, so only its folder counts.
fn sole_problem(item: &Item, sorter: &Sorter) -> Option<usize> {
    let file = item.file()?;
    let end = if content::is_document(&file) { file.name.rfind('/')? + 1 } else { file.name.len() };
    sorter.problem_in(&file.name[..end])
}

fn hashed(items: &[Item]) -> Vec<Hashed<'_>> {
    let mut refused_archives = HashSet::new();
    let mut files = Vec::new();
    for item in items.iter().filter(|item| !item.is_folder() && item.junk().is_none()) {
        let content = match (&item.content, &item.archive) {
            (Content::File(path), _) => of_file(path),
            (_, Some(archive)) if refused_archives.insert(archive) => of_file(archive),
            _ => None,
        };
        files.push((item, content.unwrap_or_default()));
    }
    files
}

fn of_files(contestant: &Contestant, files: &[&Hashed]) -> String {
    let attempts: BTreeSet<&str> = files.iter().map(|(item, _)| item.attempt.as_str()).collect();
    let attempts: Vec<&str> = attempts.into_iter().collect();
    let mut lines = Vec::new();
    for (item, content) in files {
        let attempt = attempts.partition_point(|earlier| *earlier < item.attempt.as_str());
        // The same text as `sum.txt` and as `sum.c` earns different grades.
        let extension = Path::new(&item.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        lines.push(format!("{attempt} {content} {extension}\n"));
    }
    lines.sort();
    // Namesakes may hand in the same file.
    let owner = contestant.system.and(contestant.ids.first()).map_or("", String::as_str);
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
