//! An entry that holds a note and some files: a build, or an answer.

use super::{Cache, Key};
use crate::files::buffer;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

impl Cache {
    /// On disk: a line of JSON with the note and the files' names and sizes, their contents, and a hash of all that.
    pub fn put<'a>(&self, key: Key, note: &impl Serialize, files: impl IntoIterator<Item = (&'a str, &'a File)>) {
        let (Some(store), Some(path)) = (&self.store, self.path(key)) else { return };
        let files: Vec<_> = files.into_iter().collect();
        let write = || {
            let sizes =
                files.iter().map(|(name, file)| Ok((name, file.metadata()?.len()))).collect::<io::Result<Vec<_>>>()?;
            if sizes.iter().map(|(_, size)| size).sum::<u64>() > self.limit / 2 {
                return Ok(0);
            }
            let mut draft = tempfile::NamedTempFile::new_in(store)?;
            draft.write_all(&[serde_json::to_vec(&(key, note, sizes))?, vec![b'\n']].concat())?;
            for (_, mut file) in files.iter().copied() {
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
        };
        self.account_for(write());
    }

    /// The files come back in memory.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<(T, Vec<(String, File)>)> {
        let mut entry = self.read(key)?;
        let length = entry.metadata().ok()?.len().checked_sub(blake3::OUT_LEN as u64)?;
        let checksum = blake3::Hasher::new().update_reader((&entry).take(length)).ok()?.finalize();
        if buffer::tail(&entry, blake3::OUT_LEN).ok()? != checksum.as_bytes() {
            return None;
        }
        entry.rewind().ok()?;
        let (mut entry, mut line) = (BufReader::new(entry), String::new());
        entry.read_line(&mut line).ok()?;
        let (own_key, note, sizes): (Key, T, Vec<(String, u64)>) = serde_json::from_str(&line).ok()?;
        let files = sizes.into_iter().map(|(name, size)| Some((name, buffer::sealed((&mut entry).take(size)).ok()?)));
        Some((note, files.collect::<Option<_>>()?)).filter(|_| own_key == key)
    }
}
