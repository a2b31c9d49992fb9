//! A command's private temporary folder.

use crate::model::{Context, Result};
use crate::os::identity;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::{NamedTempFile, TempDir};

const PREFIX: &str = "juror-";

pub struct WorkFolder {
    folder: TempDir,
    _lock: File,
}

impl WorkFolder {
    /// Makes the folder, and removes those of jurors that were killed.
    pub fn create() -> Result<Self> {
        let parent = std::env::temp_dir();
        let created = Self::create_in(&parent).cannot("make a work folder in", &parent);
        created.map_err(|fault| fault.help("free some space, or set TMPDIR"))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    fn create_in(parent: &Path) -> io::Result<Self> {
        let parent = parent.canonicalize()?;
        remove_abandoned(&parent);
        let folder =
            tempfile::Builder::new().prefix(PREFIX).permissions(Permissions::from_mode(0o700)).tempdir_in(parent)?;
        // The lock gets its name only once it is held.
        let draft = NamedTempFile::new_in(&folder)?;
        let lock = match draft.as_file().try_lock() {
            Ok(()) => draft.persist(folder.path().join(lock_name()))?,
            Err(_) => draft.into_file(),
        };
        Ok(Self { folder, _lock: lock })
    }
}

/// The name says whose kernel knows about the lock.
fn lock_name() -> String {
    format!("in-use-on-{}", identity::host_name().replace('/', "_"))
}

fn remove_abandoned(parent: &Path) {
    let Ok(entries) = fs::read_dir(parent) else { return };
    for entry in entries.flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|folder| folder.is_dir() && identity::is_own(&folder));
        if is_ours && File::open(entry.path().join(lock_name())).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
