//! Test files, hashed once for all runs and watched for changes after that.

use super::{buffer, paths::regular_file, stamp::Stamp, test_text};
use crate::model::{Context, Result, text};
use encoding_rs::Encoding;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// How many bytes of a file are kept to be shown.
const EXCERPT: usize = 1000;

/// The content of a test file as programs get it.
#[derive(Clone)]
pub struct TestFile {
    pub path: PathBuf,
    pub digest: blake3::Hash,
    pub size: u64,
    /// Its start, as printable text.
    pub excerpt: String,
    /// The digest and size of the file on disk, where programs get an evened-out copy.
    pub original: Option<(blake3::Hash, u64)>,
    /// For a text that lacks a final newline, the digest that it would have with one.
    pub digest_with_newline: Option<blake3::Hash>,
    /// Whether it has CRLF line ends that were not evened out, since it is not plainly text.
    pub keeps_crlf: bool,
    stamp: Stamp,
}

impl TestFile {
    /// Reads a file that programs get unchanged.
    pub fn as_it_is(path: &Path) -> Result<Self> {
        Ok(Self::scan(path)?.0)
    }

    /// Reads a file, and evens out its text if `clean_text` is set. The evened-out copy goes into `work`.
    pub fn read(path: &Path, clean_text: bool, work: &Path) -> Result<Self> {
        let (stored, may_be_uneven) = Self::scan(path)?;
        if !clean_text || !may_be_uneven {
            return Ok(stored);
        }
        let bytes = stored.bytes()?;
        let even = test_text::even_out(&bytes);
        if *even == *bytes {
            return Ok(Self { keeps_crlf: bytes.ends_with(b"\r\n"), ..stored });
        }
        Ok(Self { original: Some((stored.digest, stored.size)), ..Self::save(&even, work)? })
    }

    /// Keeps `bytes` until the work folder goes.
    pub fn save(bytes: &[u8], work: &Path) -> Result<Self> {
        let draft = tempfile::Builder::new().prefix("test-").disable_cleanup(true).tempfile_in(work);
        let mut file = draft.cannot("write to", work)?;
        file.write_all(bytes).cannot("write to", work)?;
        let mut summary = Summary::default();
        summary.add(bytes);
        let metadata = file.as_file().metadata().cannot("write to", work)?;
        Ok(summary.describe(file.path(), Stamp::of(&metadata)))
    }

    /// Keeps what a reference or a generator printed, as a file with that content would be read.
    pub fn save_output(bytes: &[u8], clean_text: bool, work: &Path) -> Result<Self> {
        if clean_text { Self::save(&test_text::even_out(bytes), work) } else { Self::save(bytes, work) }
    }

    /// Whether it is short and holds only whitespace.
    pub fn is_blank(&self) -> bool {
        self.size <= EXCERPT as u64 && self.excerpt.trim().is_empty()
    }

    /// Whether the two are equal, or would be if one had a final newline.
    pub fn differs_at_most_in_final_newline(&self, other: &Self) -> bool {
        self.digest_ending_in_newline() == other.digest_ending_in_newline()
    }

    /// Its digest, once a text that lacks a final newline has got one.
    pub fn digest_ending_in_newline(&self) -> blake3::Hash {
        self.digest_with_newline.unwrap_or(self.digest)
    }

    /// Whether `file` has exactly this content, or that of the file on disk.
    pub fn equals(&self, file: &File) -> Result<bool> {
        let size = buffer::size(file)?;
        let wanted = match self.original {
            Some((digest, original_size)) if size == original_size => digest,
            _ if size == self.size => self.digest,
            _ => return Ok(false),
        };
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(buffer::rewound(file)?).unable_to("read an output")?;
        Ok(hasher.finalize() == wanted)
    }

    /// Opens the file. Whoever draws a conclusion from it calls [`Self::check_unchanged`] afterwards.
    pub fn open(&self) -> Result<File> {
        self.check_unchanged()?;
        buffer::open(&self.path)
    }

    /// The whole content.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let bytes = buffer::head(&self.open()?, usize::MAX)?;
        self.check_unchanged()?;
        Ok(bytes)
    }

    /// Fails if the file was touched since it was hashed.
    pub fn check_unchanged(&self) -> Result<()> {
        self.stamp.check(&self.path)
    }

    /// Hashes a file as a stream, and says whether it may have a byte order mark or CRLF.
    fn scan(path: &Path) -> Result<(Self, bool)> {
        let metadata = regular_file(path, path, Some("replace it with the test's file"))?;
        let summary = Summary::of_file(path, metadata.len()).cannot("read", path)?;
        let stored = summary.describe(path, Stamp::of(&metadata));
        stored.check_unchanged()?;
        Ok((stored, summary.may_be_uneven))
    }
}

/// What one pass over a file's bytes finds.
#[derive(Default)]
struct Summary {
    hasher: blake3::Hasher,
    excerpt: String,
    may_be_uneven: bool,
    has_zero: bool,
    last_byte: Option<u8>,
}

impl Summary {
    fn of_file(path: &Path, size: u64) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut chunk = vec![0; size.clamp(1, 1 << 18) as usize];
        let mut summary = Self::default();
        loop {
            match file.read(&mut chunk)? {
                0 => return Ok(summary),
                length => summary.add(&chunk[..length]),
            }
        }
    }

    fn add(&mut self, chunk: &[u8]) {
        if self.last_byte.is_none() {
            self.excerpt = text::excerpt(chunk, EXCERPT);
            self.may_be_uneven = Encoding::for_bom(chunk).is_some();
        }
        self.may_be_uneven |= memchr::memchr(b'\r', chunk).is_some();
        self.has_zero |= memchr::memchr(0, chunk).is_some();
        self.hasher.update(chunk);
        self.last_byte = chunk.last().copied();
    }

    fn describe(&self, path: &Path, stamp: Stamp) -> TestFile {
        let lacks_newline = !self.has_zero && self.last_byte.is_some_and(|byte| byte != b'\n');
        TestFile {
            path: path.to_owned(),
            digest: self.hasher.finalize(),
            size: self.hasher.count(),
            excerpt: self.excerpt.clone(),
            original: None,
            digest_with_newline: lacks_newline.then(|| self.hasher.clone().update(b"\n").finalize()),
            keeps_crlf: false,
            stamp,
        }
    }
}
