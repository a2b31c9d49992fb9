//! Reads files that are not judged into the form that a record has a program's sources in.

use crate::files::{buffer, encoding};
use crate::model::{NamedFile, Result, text};
use crate::record::SourceRecord;

/// The text files among `files`, up to `room` bytes in all.
pub fn read(files: &[NamedFile], mut room: usize) -> Result<Vec<SourceRecord>> {
    let mut sources = Vec::new();
    // Opening a pipe would wait for ever.
    for file in files.iter().filter(|file| file.path.is_file() || !file.path.exists()) {
        let limit = room.min(SourceRecord::MOST_BYTES);
        if limit == 0 {
            break;
        }
        let start = buffer::head(&buffer::open(&file.path)?, limit + encoding::EXCERPT_MARGIN)?;
        if let Some(text) = encoding::source_excerpt(&start, limit) {
            room = room.saturating_sub(text.len());
            sources.push(SourceRecord { name: text::visible(&file.name), text });
        }
    }
    Ok(sources)
}
