//! Names the files in the feedback folder, and removes those of earlier runs.

use crate::files::{self, encoding};
use crate::model::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::{fs, io, path::Path};

/// The list of the files that juror wrote, so that only those are ever removed.
const MANIFEST: &str = ".written-by-juror";
/// How the name of a file starts until it is written whole.
const DRAFT_PREFIX: &str = ".juror-";
const LONGEST_STEM: usize = 200;

/// Makes the folder ready for the files `names`. One left from an earlier class could be sent to the wrong person.
pub fn prepare(folder: &Path, names: &[String]) -> Result<()> {
    fs::create_dir_all(folder).cannot("write to", folder)?;
    // In this order the manifest lists every file that is there, wherever the process is killed.
    remove_all_but(names, folder)?;
    files::write_bytes_atomically(&folder.join(MANIFEST), names.join("\n").as_bytes())
}

fn remove_all_but(names: &[String], folder: &Path) -> Result<()> {
    let manifest = encoding::read_text(&folder.join(MANIFEST)).unwrap_or_default();
    let mut stale: HashSet<&str> = manifest.lines().collect();
    for name in names {
        stale.remove(name.as_str());
    }
    for entry in fs::read_dir(folder).cannot("list", folder)? {
        let entry = entry.cannot("list", folder)?;
        if entry.file_name().to_str().is_some_and(|name| stale.contains(name) || name.starts_with(DRAFT_PREFIX)) {
            remove_if_present(&entry.path())?;
        }
    }
    Ok(())
}

pub fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::IsADirectory) => Ok(()),
        other => other.cannot("remove", path),
    }
}

/// For each contestant, a name that every file system takes and that nobody else has in any letter case.
pub fn file_stems<'a>(contestants: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut uses = HashMap::new();
    contestants.map(|contestant| unique_stem(safe_stem(contestant), &mut uses)).collect()
}

fn safe_stem(contestant: &str) -> String {
    let safe = contestant.trim_start_matches('.').replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_");
    if safe.is_empty() { "_".to_owned() } else { safe[..safe.floor_char_boundary(LONGEST_STEM)].to_owned() }
}

/// Numbers a stem that is taken. `uses` counts how often each was asked for.
fn unique_stem(mut stem: String, uses: &mut HashMap<String, usize>) -> String {
    loop {
        let count = uses.entry(stem.to_lowercase()).or_default();
        *count += 1;
        if *count == 1 {
            return stem;
        }
        stem = format!("{stem} ({count})");
    }
}
