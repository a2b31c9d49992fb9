//! feedback/: a page and a plain text for each contestant, and a zip of the texts that Moodle takes back.

mod moodle;
mod plain;

use super::{html, letter::Letter};
use crate::files;
use crate::model::{Context, Result};
use crate::record::Record;
use std::collections::{HashMap, HashSet};
use std::{fs, io, path::Path};

/// Lists the files that juror wrote, so that only those are ever removed.
const MANIFEST: &str = ".written-by-juror";
/// How the name of a file starts until it is written whole.
const DRAFT: &str = ".juror-";

pub fn write(record: &Record, out: &Path) -> Result<()> {
    let folder = out.join("feedback");
    fs::create_dir_all(&folder).cannot("write to", &folder)?;
    let rows = record.rows();
    let mut taken = HashMap::new();
    let stems: Vec<String> = rows.iter().map(|row| file_stem(row.contestant, &mut taken)).collect();
    let names: Vec<String> = stems.iter().flat_map(|stem| [format!("{stem}.html"), format!("{stem}.txt")]).collect();
    // In this order the manifest lists every file that is there, wherever the process is killed.
    remove_all_but(&names, &folder)?;
    files::write_bytes_atomically(&folder.join(MANIFEST), names.join("\n").as_bytes())?;
    for (row, stem) in rows.iter().zip(&stems) {
        let letter = Letter::new(record, row);
        files::replace(&folder.join(format!("{stem}.html")), html::feedback(&letter).as_bytes())?;
        files::replace(&folder.join(format!("{stem}.txt")), plain::render(&letter).as_bytes())?;
    }
    moodle::write_zip(record, &rows, &out.join("feedback-moodle.zip"))
}

/// A file left from an earlier class could be sent to the wrong person.
fn remove_all_but(names: &[String], folder: &Path) -> Result<()> {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let mut stale: HashSet<&str> = manifest.lines().collect();
    for name in names {
        stale.remove(name.as_str());
    }
    for entry in fs::read_dir(folder).cannot("list", folder)? {
        let entry = entry.cannot("list", folder)?;
        if entry.file_name().to_str().is_some_and(|name| stale.contains(name) || name.starts_with(DRAFT)) {
            remove(&entry.path())?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::IsADirectory) => Ok(()),
        other => other.cannot("remove", path),
    }
}

/// A name that every file system takes, and that no other contestant has in any letter case. `taken` counts how
/// often each was asked for.
fn file_stem(contestant: &str, taken: &mut HashMap<String, usize>) -> String {
    let safe = contestant.trim_start_matches('.').replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_");
    let mut stem = if safe.is_empty() { "_".to_owned() } else { safe[..safe.floor_char_boundary(200)].to_owned() };
    loop {
        let count = taken.entry(stem.to_lowercase()).or_default();
        *count += 1;
        if *count == 1 {
            return stem;
        }
        stem = format!("{stem} ({count})");
    }
}
