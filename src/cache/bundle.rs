//! An entry that holds a note and some files: a build, or an answer.
//!
//! On disk it is a line of JSON with the note and the files' names and sizes, then their contents, then a hash of all that.

use super::{Cache, Key};
use crate::files::buffer;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use tempfile::NamedTempFile;

impl Cache {
    pub fn put<'a>(&self, key: Key, note: &impl Serialize, files: impl IntoIterator<Item = (&'a str, &'a File)>) {
        let files: Vec<_> = files.into_iter().collect();
        self.note_write(self.write_bundle(key, note, &files));
    }

    /// The note, and copies of the files in memory.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<(T, Vec<(String, File)>)> {
        let mut entry = self.read(key)?;
        let length = entry.metadata().ok()?.len().checked_sub(blake3::OUT_LEN as u64)?;
        let checksum = blake3::Hasher::new().update_reader((&entry).take(length)).ok()?.finalize();
        if buffer::tail(&entry, blake3::OUT_LEN).ok()? != checksum.as_bytes() {
            return None;
        }
        entry.rewind().ok()?;
        let mut entry = BufReader::new(entry);
        let mut line = String::new();
        entry.read_line(&mut line).ok()?;
        let (own_key, note, sizes): (Key, T, Vec<(String, u64)>) = serde_json::from_str(&line).ok()?;
        if own_key != key {
            return None;
        }
        let mut files = Vec::new();
        for (name, size) in sizes {
            files.push((name, buffer::sealed((&mut entry).take(size)).ok()?));
        }
        Some((note, files))
    }

    /// Returns the number of bytes written. A bundle that would take half of the cache is not kept.
    fn write_bundle(&self, key: Key, note: &impl Serialize, files: &[(&str, &File)]) -> io::Result<u64> {
        let (Some(store), Some(path)) = (&self.store, self.path(key)) else { return Ok(0) };
        let mut sizes = Vec::new();
        for (name, file) in files {
            sizes.push((name, file.metadata()?.len()));
        }
        if sizes.iter().map(|(_, size)| size).sum::<u64>() > self.limit / 2 {
            return Ok(0);
        }
        let mut header = serde_json::to_vec(&(key, note, sizes))?;
        header.push(b'\n');
        let mut draft = NamedTempFile::new_in(store)?;
        draft.write_all(&header)?;
        for &(_, mut file) in files {
            file.rewind()?;
            let copied = io::copy(&mut file, draft.as_file_mut());
            // The caller goes on to use the file, even if the cache is full.
            file.rewind()?;
            copied?;
        }
        draft.rewind()?;
        let checksum = blake3::Hasher::new().update_reader(&mut draft)?.finalize();
        draft.write_all(checksum.as_bytes())?;
        draft.persist(&path)?.stream_position()
    }
}
