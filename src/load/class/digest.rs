//! Names an upload by its content, so that a mark can tell whether it was given for this one.
//!
//! Marks sheets keep these digests, so the recipe must not change. It leaves out what depends on settings or on how a
//! download is packed: folders, names, order, and which file is the program.

use super::item::Item;
use crate::files::archive::Content;
use crate::model::{Contestant, NO_UPLOAD};
use std::collections::{BTreeSet, HashSet};
use std::{fs::File, path::Path};

/// The digest starts with a letter, so that no spreadsheet takes it for a number.
pub fn of_upload(contestant: &Contestant, items: &[Item]) -> String {
    let handed_in: Vec<&Item> = items.iter().filter(|item| !item.is_folder() && item.junk().is_none()).collect();
    if handed_in.is_empty() {
        return NO_UPLOAD.to_owned();
    }
    let attempts: BTreeSet<&str> = handed_in.iter().map(|item| item.attempt.as_str()).collect();
    let attempts: Vec<&str> = attempts.into_iter().collect();
    let mut refused_archives = HashSet::new();
    let mut lines = Vec::new();
    for item in handed_in {
        let content = match (&item.content, &item.archive) {
            (Content::File(path), _) => of_file(path),
            (_, Some(archive)) if refused_archives.insert(archive) => of_file(archive),
            _ => None,
        };
        let attempt = attempts.partition_point(|earlier| *earlier < item.attempt.as_str());
        // The same text as `sum.txt` and as `sum.c` earns different grades.
        let extension = Path::new(&item.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        lines.push(format!("{attempt} {} {extension}\n", content.unwrap_or_default()));
    }
    lines.sort();
    // Namesakes may hand in the same file.
    let owner = contestant.system.and(contestant.ids.first()).map_or("", String::as_str);
    let hash = blake3::hash(format!("{owner}\n{}", lines.concat()).as_bytes());
    format!("u{}", &hash.to_hex()[..11])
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
