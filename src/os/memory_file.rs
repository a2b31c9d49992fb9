//! Nameless files that live in memory.

use rustix::fs::{MemfdFlags, SealFlags};
use std::fs::File;
use std::io;

/// An empty file that stays writable.
pub fn create() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("juror", MemfdFlags::CLOEXEC)?.into())
}

/// An empty file that [`seal`] can be used on.
pub fn create_sealable() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("juror", MemfdFlags::ALLOW_SEALING | MemfdFlags::CLOEXEC)?.into())
}

/// Keeps everyone from changing the file, even by opening it anew through `/proc`.
pub fn seal(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_add_seals(file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?)
}
