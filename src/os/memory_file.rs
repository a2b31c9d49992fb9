//! Nameless files that live in memory.

use rustix::fs::{MemfdFlags, SealFlags};
use std::fs::{File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;

/// An empty file that stays writable.
pub fn create() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("juror", MemfdFlags::CLOEXEC)?.into())
}

/// An empty file that [`seal`] can be used on.
pub fn create_sealable() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("juror", MemfdFlags::ALLOW_SEALING | MemfdFlags::CLOEXEC)?.into())
}

/// A second handle with a position of its own, which can only read. Nobody can open the file for writing any more.
pub fn read_only(file: &File) -> io::Result<File> {
    file.set_permissions(Permissions::from_mode(0o444))?;
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

/// Keeps everyone from changing the file, even by opening it anew through `/proc`.
pub fn seal(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_add_seals(file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?)
}
