//! A command's private temporary folder.

use crate::model::{Context, Result};
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::{io, path::Path};
use tempfile::TempDir;

const PREFIX: &str = "juror-";
const LOCK: &str = "in-use";

pub struct WorkFolder {
    folder: TempDir,
    _lock: File,
}

impl WorkFolder {
    /// Also removes the folders of jurors that were killed.
    pub fn create() -> Result<Self> {
        let parent = std::env::temp_dir();
        let create = || {
            let parent = parent.canonicalize()?;
            sweep(&parent);
            let folder = tempfile::Builder::new()
                .prefix(PREFIX)
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(parent)?;
            // The lock gets its name only once it is held, and its name says whose kernel knows about it.
            let draft = tempfile::NamedTempFile::new_in(&folder)?;
            let _lock = match draft.as_file().try_lock() {
                Ok(()) => draft.persist(folder.path().join(lock_name()))?,
                Err(_) => draft.into_file(),
            };
            io::Result::Ok(Self { folder, _lock })
        };
        create().cannot("make a work folder in", &parent).map_err(|fault| fault.help("free some space, or set TMPDIR"))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn lock_name() -> String {
    format!("{LOCK}-on-{}", rustix::system::uname().nodename().to_string_lossy().replace('/', "_"))
}

fn sweep(parent: &Path) {
    let is_ours = |entry: &fs::DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry
                .metadata()
                .is_ok_and(|folder| folder.is_dir() && folder.uid() == rustix::process::geteuid().as_raw())
    };
    for folder in fs::read_dir(parent).into_iter().flatten().flatten().filter(is_ours) {
        if File::open(folder.path().join(lock_name())).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder.path());
        }
    }
}
