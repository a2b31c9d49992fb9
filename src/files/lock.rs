//! A lock on an output folder, since each run builds on what the last one left there.

use crate::model::{Context, Result};
use std::fs::{File, TryLockError};
use std::path::Path;

/// Holds the folder until it is dropped, or the process ends.
pub struct FolderLock {
    _locked: File,
    /// False on a file system that has no locks.
    pub is_effective: bool,
}

impl FolderLock {
    /// `None` while another run holds the folder.
    pub fn try_acquire(out: &Path) -> Result<Option<Self>> {
        let mut file = File::open(out).cannot("open", out)?;
        let mut outcome = file.try_lock();
        if matches!(outcome, Err(TryLockError::Error(_))) {
            // NFS locks only what is open for writing, which a folder cannot be.
            let path = out.join(".lock");
            file = File::options().create(true).append(true).open(&path).cannot("write", &path)?;
            outcome = file.try_lock();
        }
        if matches!(outcome, Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        Ok(Some(Self { _locked: file, is_effective: outcome.is_ok() }))
    }
}
