//! documents/: copies of the files that were handed in beside the programs, since the uploads may be gone when they are read.

mod markup;
mod shown;

pub use shown::Document;

use super::input::ReportInput;
use crate::files;
use crate::model::{Contestant, Context, CopyName, Result};
use crate::record::Record;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "documents";

fn path_of(copy: &CopyName, out: &Path) -> PathBuf {
    out.join(FOLDER).join(copy.as_str())
}

/// A contestant's documents, with at most `room` bytes of text in all.
pub fn shown<'a>(contestant: &'a Contestant, room: usize, out: &Path) -> Vec<Document<'a>> {
    shown::all(contestant, room, |copy| path_of(copy, out))
}

/// The content of a copy, unless it is gone or is no longer what was handed in.
pub fn read(copy: &CopyName, out: &Path) -> Option<Vec<u8>> {
    fs::read(path_of(copy, out)).ok().filter(|content| copy.is_of(content))
}

/// The copies that a record names.
pub fn copies(record: &Record) -> BTreeSet<&CopyName> {
    let attachments = record.contestants.iter().flat_map(|contestant| &contestant.attachments);
    attachments.filter_map(|attachment| attachment.copy.as_ref()).collect()
}

/// Makes the copies that `out` lacks. One whose source is gone or has changed stays absent, and the pages say so.
pub fn keep(record: &Record, out: &Path, source_of: impl Fn(&CopyName) -> Option<PathBuf>) -> Result<()> {
    for copy in copies(record) {
        let target = path_of(copy, out);
        if !target.exists()
            && let Some(content) = source_of(copy).and_then(|source| fs::read(source).ok())
            && copy.is_of(&content)
        {
            files::replace(&target, &content)?;
        }
    }
    Ok(())
}

/// As [`keep`], from the output folders of other runs.
pub fn keep_from(folders: &[PathBuf], record: &Record, out: &Path) -> Result<()> {
    keep(record, out, |copy| folders.iter().map(|folder| path_of(copy, folder)).find(|path| path.is_file()))
}

/// Removes the copies of earlier classes, and no file that is named otherwise.
pub(super) fn remove_stale(&ReportInput { record, out, .. }: &ReportInput) -> Result<()> {
    let folder = out.join(FOLDER);
    if !folder.is_dir() {
        return Ok(());
    }
    let wanted = copies(record);
    for entry in fs::read_dir(&folder).cannot("list", &folder)? {
        let entry = entry.cannot("list", &folder)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Ok(copy) = CopyName::try_from(name)
            && !wanted.contains(&copy)
        {
            fs::remove_file(entry.path()).cannot("remove", &entry.path())?;
        }
    }
    Ok(())
}
