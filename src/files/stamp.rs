//! Tells whether a file was touched, without reading it again.

use crate::model::{Fault, Result};
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// A file's identity, size and times. An edit that is undone still shows, since nobody can set the time of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    inode: u64,
    size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        Self {
            inode: file.ino(),
            size: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }

    /// `None` if there is no such file.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::of)
    }

    /// Fails if the file at `path` no longer has this stamp.
    pub fn check(self, path: &Path) -> Result<()> {
        match path.metadata() {
            Ok(file) if Self::of(&file) == self => Ok(()),
            _ => Err(changed_during_run(path)),
        }
    }
}

/// The fault for a file that is no longer what was read.
pub fn changed_during_run(path: &Path) -> Fault {
    Fault::at(path, "it changed while juror was running").help("run the command again, and edit nothing meanwhile")
}
