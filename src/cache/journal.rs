//! An entry that grows by one line for each result, so that nothing finished is lost when juror is killed.

use super::{Cache, Key};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::OnceLock;

const CHECKSUM_LENGTH: usize = 16;
const KEY_LENGTH: usize = 32;

pub struct Journal<'a> {
    cache: &'a Cache,
    key: Key,
    /// JSON by item, as it was when the journal was opened.
    known: HashMap<String, String>,
    file: OnceLock<io::Result<File>>,
}

impl Cache {
    pub fn journal(&self, key: Key) -> Journal<'_> {
        let mut content = Vec::new();
        if let Some(mut file) = self.read(key) {
            // What could be read still counts, since each line has its own checksum.
            let _ = file.read_to_end(&mut content);
        }
        let known = content.split(|&byte| byte == b'\n').filter_map(|line| parse_line(key, line)).collect();
        Journal { cache: self, key, known, file: OnceLock::new() }
    }
}

impl Journal<'_> {
    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn get<T: DeserializeOwned>(&self, item: Key) -> Option<T> {
        serde_json::from_str(self.known.get(&item.to_string())?).ok()
    }

    pub fn put(&self, item: Key, value: &impl Serialize) {
        self.cache.note_write(self.append(item, value));
    }

    /// The known value, or else a new one, which is then kept. Errors are never kept.
    pub fn get_or_compute<T: Serialize + DeserializeOwned, E>(
        &self,
        item: Key,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.get(item) {
            return Ok(known);
        }
        let value = compute()?;
        self.put(item, &value);
        Ok(value)
    }

    /// Returns the number of bytes written.
    fn append(&self, item: Key, value: &impl Serialize) -> io::Result<u64> {
        let Some(path) = self.cache.path(self.key) else { return Ok(0) };
        let rest = format!("{item}{}", serde_json::to_string(value)?);
        // The line feed comes first, so that a torn line before this one does not spoil it.
        let line = format!("\n{}{rest}", checksum_of(self.key, &rest));
        let opened = self.file.get_or_init(|| File::options().append(true).create(true).open(path));
        let mut file = opened.as_ref().map_err(|error| io::Error::from(error.kind()))?;
        file.write_all(line.as_bytes())?;
        Ok(line.len() as u64)
    }
}

/// The item and the JSON of a line, unless it is damaged.
fn parse_line(journal: Key, line: &[u8]) -> Option<(String, String)> {
    let (checksum, rest) = str::from_utf8(line).ok()?.split_at_checked(CHECKSUM_LENGTH)?;
    if checksum != checksum_of(journal, rest) {
        return None;
    }
    let (item, value) = rest.split_at_checked(KEY_LENGTH)?;
    Some((item.to_owned(), value.to_owned()))
}

/// A line counts only in the journal that it was written for.
fn checksum_of(journal: Key, line: &str) -> String {
    blake3::Hasher::new().update(journal.to_string().as_bytes()).update(line.as_bytes()).finalize().to_hex()
        [..CHECKSUM_LENGTH]
        .to_owned()
}
