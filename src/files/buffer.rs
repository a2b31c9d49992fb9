//! Nameless files in memory, which carry a program's input and output.

use crate::model::{Context, Result};
use crate::os::memory_file;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::FileExt;
use std::path::Path;

pub fn empty() -> Result<File> {
    memory_file::create().unable_to("make a file in memory")
}

/// A copy that nobody can change, not even by opening it anew through `/proc`.
pub fn sealed(mut content: impl Read) -> Result<File> {
    let mut buffer = memory_file::create_sealable().unable_to("make a file in memory")?;
    io::copy(&mut content, &mut buffer).and_then(|_| buffer.rewind()).unable_to("copy an input into memory")?;
    memory_file::seal(&buffer).unable_to("seal an input")?;
    Ok(buffer)
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).cannot("read", path)
}

/// The same file, at its start.
pub fn rewound(mut file: &File) -> Result<&File> {
    file.rewind().unable_to("read a program's output")?;
    Ok(file)
}

/// Another handle on the same file, at its start. The two share their position.
pub fn duplicate(file: &File) -> Result<File> {
    rewound(file)?.try_clone().unable_to("pass on a file")
}

pub fn size(file: &File) -> Result<u64> {
    Ok(file.metadata().unable_to("measure a file")?.len())
}

/// The first `limit` bytes.
pub fn head(file: &File, limit: usize) -> Result<Vec<u8>> {
    part(file, 0, size(file)?.min(limit as u64))
}

/// The whole content.
pub fn bytes(file: &File) -> Result<Vec<u8>> {
    head(file, usize::MAX)
}

/// The last `limit` bytes.
pub fn tail(file: &File, limit: usize) -> Result<Vec<u8>> {
    let size = size(file)?;
    let length = size.min(limit as u64);
    part(file, size - length, length)
}

fn part(file: &File, offset: u64, length: u64) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, offset).unable_to("read a file")?;
    Ok(bytes)
}
