//! Runs on one output folder take turns.

use super::output;
use crate::files::FolderLock;
use crate::model::{Finding, Result};
use crate::os::CancelToken;
use std::{path::Path, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(50);

/// Waits until no other run holds `out`. It polls, so that a signal can end the wait.
pub fn acquire(out: &Path, cancel: &CancelToken) -> Result<FolderLock> {
    let mut has_waited = false;
    loop {
        if let Some(lock) = FolderLock::try_acquire(out)? {
            if !lock.is_effective {
                let warning = Finding::warning("its file system has no locks, so runs cannot take turns").file(out);
                output::warn(&warning.help("start only one run at a time with this --out"));
            }
            return Ok(lock);
        }
        if !has_waited {
            output::warn(&Finding::note("waiting for another run that writes to this folder").file(out));
            has_waited = true;
        }
        thread::sleep(PAUSE);
        cancel.check()?;
    }
}
