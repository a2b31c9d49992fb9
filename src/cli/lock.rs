//! Runs on one output folder take turns, since each builds on what the last one left there.

use super::output;
use crate::model::{Context, Finding, Result};
use crate::os::CancelToken;
use std::fs::{File, TryLockError};
use std::{path::Path, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(50);

/// Holds the folder until it is dropped, or the process ends.
pub struct FolderLock {
    _locked: File,
}

/// Waits until no other run holds `out`.
pub fn acquire(out: &Path, cancel: &CancelToken) -> Result<FolderLock> {
    let folder = File::open(out).cannot("open", out)?;
    if wait_for(&folder, out, cancel)? {
        return Ok(FolderLock { _locked: folder });
    }
    // NFS locks only what is open for writing, which a folder cannot be.
    let path = out.join(".lock");
    let file = File::options().create(true).append(true).open(&path).cannot("write", &path)?;
    if !wait_for(&file, out, cancel)? {
        let warning = Finding::warning("its file system has no locks, so runs cannot take turns").file(out);
        output::warn(&warning.help("start only one run at a time with this --out"));
    }
    Ok(FolderLock { _locked: file })
}

/// Takes the lock. False if `file` cannot be locked at all. It polls, so that a signal can end the wait.
fn wait_for(file: &File, out: &Path, cancel: &CancelToken) -> Result<bool> {
    let mut has_waited = false;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(_)) => return Ok(false),
            Err(TryLockError::WouldBlock) if has_waited => thread::sleep(PAUSE),
            Err(TryLockError::WouldBlock) => {
                output::warn(&Finding::note("waiting for another run that writes to this folder").file(out));
                has_waited = true;
            }
        }
        cancel.check()?;
    }
}
