//! Test files, hashed and cleaned once for all runs.

use super::encoding;
use crate::model::{Context, Fault, Result, text};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

const EXCERPT: usize = 1000;

/// The content of a test file as programs get it.
#[derive(Clone)]
pub struct Stored {
    pub path: PathBuf,
    pub digest: blake3::Hash,
    pub size: u64,
    pub excerpt: String,
    /// Whether it differs from the file on disk.
    pub was_cleaned: bool,
}

impl Stored {
    pub fn as_it_is(path: &Path) -> Result<Self> {
        Self::read(path, false, Path::new(""))
    }

    /// A cleaned copy goes into `work`.
    pub fn read(path: &Path, clean_text: bool, work: &Path) -> Result<Self> {
        super::reject_dangling_link(path)?;
        if !path.metadata().cannot("read", path)?.is_file() {
            return Err(Fault::at(path, "this is not a regular file").help("replace it with the test's file"));
        }
        let scanned = Self::scan(path).cannot("read", path)?;
        if !clean_text || !scanned.1 {
            return Ok(scanned.0);
        }
        let bytes = std::fs::read(path).cannot("read", path)?;
        match encoding::clean(&bytes) {
            clean if *clean == *bytes => Ok(scanned.0),
            clean => Ok(Self { was_cleaned: true, ..Self::save(&clean, work)? }),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.size <= EXCERPT as u64 && self.excerpt.trim().is_empty()
    }

    pub fn open(&self) -> Result<std::fs::File> {
        super::buffer::open(&self.path)
    }

    /// Hashes a file as a stream, and says whether it may need cleaning.
    fn scan(path: &Path) -> std::io::Result<(Self, bool)> {
        let mut file = std::fs::File::open(path)?;
        let mut chunk = vec![0; (file.metadata()?.len() as usize).clamp(1, 1 << 18)];
        let (mut hasher, mut excerpt, mut is_odd, mut last) = (blake3::Hasher::new(), String::new(), false, b'\n');
        loop {
            let length = file.read(&mut chunk)?;
            let [.., end] = chunk[..length] else { break };
            let chunk = &chunk[..length];
            if hasher.count() == 0 {
                excerpt = text::excerpt(chunk, EXCERPT);
                is_odd = chunk[0] >= 0xEF;
            }
            is_odd |= memchr::memchr2(b'\r', 0, chunk).is_some();
            hasher.update(chunk);
            last = end;
        }
        let stored = Self {
            path: path.to_owned(),
            digest: hasher.finalize(),
            size: hasher.count(),
            excerpt,
            was_cleaned: false,
        };
        Ok((stored, is_odd || last != b'\n'))
    }

    /// Keeps `bytes` until the work folder goes.
    pub fn save(bytes: &[u8], work: &Path) -> Result<Self> {
        let write = || {
            let mut file = tempfile::Builder::new().prefix("test-").disable_cleanup(true).tempfile_in(work)?;
            file.write_all(bytes).map(|()| file.path().to_owned())
        };
        let (path, excerpt) = (write().cannot("write to", work)?, text::excerpt(bytes, EXCERPT));
        Ok(Self { path, digest: blake3::hash(bytes), size: bytes.len() as u64, excerpt, was_cleaned: false })
    }
}
