//! A file is replaced whole or not at all.

use super::paths::{folder_of, way_to};
use super::stamp::Stamp;
use super::test_file::TestFile;
use crate::model::{Context, Result};
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Whether a write waits until its bytes are on the disk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Durability {
    Synced,
    Unsynced,
}

/// Replaces a file with what `write` writes. Keeps the old file's mode, and writes through a symbolic link.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
    write_and_rename(path, Durability::Synced, write).cannot("write", path)
}

/// Replaces a file with `bytes`, as [`write_atomically`] does.
pub fn write_bytes_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |file| file.write_all(bytes))
}

/// As [`write_bytes_atomically`], if the file still has the stamp that it was `read` with, or is still absent.
/// Returns whether it was replaced.
pub fn replace_unchanged(path: &Path, read: Option<Stamp>, bytes: &[u8]) -> Result<bool> {
    compare_and_rename(path, read, bytes).cannot("write", path)
}

fn compare_and_rename(path: &Path, read: Option<Stamp>, bytes: &[u8]) -> io::Result<bool> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = draft_beside(&target)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_data()?;
    // Where it can be had, the lock keeps another juror from writing between the comparison and the rename.
    let old = File::open(&target).ok();
    let _ = old.as_ref().map(File::lock);
    if Stamp::at(&target) != read {
        return Ok(false);
    }
    draft.persist(&target)?;
    // This makes the rename outlast a power cut. Some file systems cannot do it.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(true)
}

/// Replaces `path` itself, even if it is a link, with a copy of a test.
pub fn copy_atomically(path: &Path, test: &TestFile) -> Result<()> {
    draft_copy(path, test)?.persist(path).map(drop).cannot("write", path)
}

/// As [`copy_atomically`] for files that belong together. If it is cut short, some are absent, but none is old beside a new one.
pub fn copy_together(copies: &[(PathBuf, &TestFile)]) -> Result<()> {
    let drafts: Vec<_> = copies.iter().map(|(path, test)| draft_copy(path, test)).collect::<Result<_>>()?;
    for (path, _) in copies.iter().skip(1).filter(|(path, _)| path.symlink_metadata().is_ok()) {
        fs::remove_file(path).cannot("write", path)?;
    }
    for (draft, (path, _)) in drafts.into_iter().zip(copies) {
        draft.persist(path).cannot("write", path)?;
    }
    Ok(())
}

fn draft_copy(path: &Path, test: &TestFile) -> Result<NamedTempFile> {
    let mut content = test.open()?;
    let draft = draft_beside(path).cannot("write", path)?;
    io::copy(&mut content, &mut draft.as_file()).and_then(|_| draft.as_file().sync_data()).cannot("write", path)?;
    test.check_unchanged()?;
    Ok(draft)
}

/// Replaces `path` with a relative link to the file `target`.
pub fn link_atomically(path: &Path, target: &Path) -> Result<()> {
    link_and_rename(path, target).cannot("write", path)
}

fn link_and_rename(path: &Path, target: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let folder = folder_of(path);
    let relative = way_to(target, folder)?;
    tempfile::Builder::new().prefix(".juror-").make_in(folder, |draft| symlink(&relative, draft))?.persist(path)?;
    Ok(())
}

/// Replaces a file without waiting for the disk. It is for the many small files that can be made again.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_and_rename(path, Durability::Unsynced, |file| file.write_all(bytes)).cannot("write", path)
}

fn write_and_rename(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft_beside(&target)?;
    {
        let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
        write(&mut writer)?;
        writer.flush()?;
    }
    if durability == Durability::Synced {
        // Without this, a power cut after the rename can leave an empty file.
        draft.as_file().sync_data()?;
    }
    draft.persist(&target)?;
    Ok(())
}

/// An empty temporary file in the folder of `target`, and with its mode.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;
    let draft =
        tempfile::Builder::new().prefix(".juror-").permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
