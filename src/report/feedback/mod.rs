//! feedback/: a page and a plain text for each contestant, and a zip of the texts that Moodle takes back.

use super::{html, letter::Letter};
use crate::files::{self, write_atomically};
use crate::model::{Context, Result};
use crate::record::Record;
use std::collections::HashSet;
use std::io::Write;
use std::{fs, path::Path};

mod plain;

/// Lists the files that juror wrote, so that only those are ever removed.
const MANIFEST: &str = ".written-by-juror";

pub fn write(record: &Record, out: &Path) -> Result<()> {
    let folder = out.join("feedback");
    fs::create_dir_all(&folder).cannot("write to", &folder)?;
    let (mut names, mut taken, mut for_moodle) = (Vec::new(), HashSet::new(), Vec::new());
    for row in record.rows() {
        let stem = file_stem(row.contestant, &mut taken);
        let letter = Letter::new(record, &row);
        for (extension, content) in [("html", html::feedback(&letter)), ("txt", plain::render(&letter))] {
            let name = format!("{stem}.{extension}");
            files::replace(&folder.join(&name), content.as_bytes())?;
            names.push(name);
        }
        let place = record.contestant(row.contestant).and_then(|contestant| contestant.feedback_folder.as_ref());
        for_moodle.extend(place.map(|place| (place, row)));
    }
    // A file left from an earlier class could be sent to the wrong person.
    let earlier = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    for stale in earlier.lines().filter(|name| !name.contains('/') && !names.iter().any(|kept| kept == name)) {
        let _ = fs::remove_file(folder.join(stale));
    }
    files::replace(&folder.join(MANIFEST), names.join("\n").as_bytes())?;
    let archive = out.join("feedback-moodle.zip");
    if for_moodle.is_empty() {
        let _ = fs::remove_file(archive);
        return Ok(());
    }
    write_atomically(&archive, |file| {
        let mut zip = zip::ZipWriter::new(file);
        // Rendered again, so that a whole class's letters are never in memory at once.
        for (place, row) in for_moodle {
            zip.start_file(format!("{place}/feedback.txt"), zip::write::SimpleFileOptions::default())?;
            zip.write_all(plain::render(&Letter::new(record, &row)).as_bytes())?;
        }
        Ok(zip.finish().map(drop)?)
    })
}

/// A name that every file system takes, and that no other contestant has in any letter case.
fn file_stem(contestant: &str, taken: &mut HashSet<String>) -> String {
    let safe = |c: char| if c.is_control() || "/\\:*?\"<>|".contains(c) { '_' } else { c };
    let stem: String = contestant.trim_start_matches('.').chars().map(safe).collect();
    let stem = if stem.is_empty() { "_" } else { &stem[..stem.floor_char_boundary(200)] };
    let mut candidates = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem} ({number})") });
    candidates.find(|candidate| taken.insert(candidate.to_lowercase())).expect("the numbers never end")
}
