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
        let _ = self.read(key).map(|mut file| file.read_to_end(&mut content));
        let intact = |line| {
            let (checksum, rest) = str::from_utf8(line).ok()?.split_at_checked(CHECKSUM_LENGTH)?;
            let (item, value) = rest.split_at_checked(KEY_LENGTH)?;
            (checksum == checksum_of(key, rest)).then(|| (item.to_owned(), value.to_owned()))
        };
        Journal {
            cache: self,
            key,
            known: content.split(|&byte| byte == b'\n').filter_map(intact).collect(),
            file: OnceLock::new(),
        }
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
        let Some(path) = self.cache.path(self.key) else { return };
        let append = || {
            let rest = format!("{item}{}", serde_json::to_string(value)?);
            // The line feed comes first, so that a torn line before this one does not spoil it.
            let line = format!("\n{}{rest}", checksum_of(self.key, &rest));
            let file = self.file.get_or_init(|| File::options().append(true).create(true).open(path));
            file.as_ref().map_err(|error| io::Error::from(error.kind()))?.write_all(line.as_bytes())?;
            Ok(line.len() as u64)
        };
        self.cache.account_for(append());
    }

    /// Errors are never kept.
    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        item: Key,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.get(item).map_or_else(|| compute().inspect(|value| self.put(item, value)), Ok)
    }
}

/// A line counts only in the journal that it was written for.
fn checksum_of(journal: Key, line: &str) -> String {
    blake3::Hasher::new().update(journal.to_string().as_bytes()).update(line.as_bytes()).finalize().to_hex()
        [..CHECKSUM_LENGTH]
        .to_owned()
}
