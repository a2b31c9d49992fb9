//! A file is replaced whole or not at all.

use crate::model::{Context, Result};
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Keeps the old file's mode, and writes through a symbolic link rather than replacing it.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    write_and_rename(path, true, write)
}

/// For the many small files that can be made again: atomic, but without waiting for the disk.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_and_rename(path, false, |file| file.write_all(bytes))
}

fn write_and_rename(
    path: &Path,
    sync: bool,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new()
            .prefix(".juror-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut writer)?;
        writer.flush()?;
        drop(writer);
        if sync {
            // Without this, a power cut after the rename can leave an empty file.
            draft.as_file().sync_data()?;
        }
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    attempt().cannot("write", path)
}

pub fn write_bytes_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |file| file.write_all(bytes))
}
