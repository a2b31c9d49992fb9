//! What a path leads to, and what it is called.

use crate::model::{Context, Fault, Result, text};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

/// Whether both paths exist and lead to one file or folder.
pub fn same_place(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The last part of a path as text, also where the path is `.` or ends in `..`.
pub fn name_of(path: &Path) -> String {
    if let Some(name) = path.file_name() {
        return text::path(Path::new(name));
    }
    match path.canonicalize().unwrap_or_default().file_name() {
        Some(name) => text::path(Path::new(name)),
        None => "problem".to_owned(),
    }
}

/// The folder that holds a file. It is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The relative path that leads from a folder to a file.
pub(super) fn way_to(file: &Path, from: &Path) -> std::io::Result<PathBuf> {
    let from = from.canonicalize()?;
    let file = folder_of(file).canonicalize()?.join(file.file_name().unwrap_or_default());
    let shared = from.iter().zip(&file).take_while(|(ours, theirs)| ours == theirs).count();
    let upwards = from.iter().skip(shared).map(|_| "..".as_ref());
    Ok(upwards.chain(file.iter().skip(shared)).collect())
}

/// That path as text. Where either place is gone, it is the file's own path.
pub fn seen_from(folder: &Path, file: &Path) -> String {
    text::path(way_to(file, folder).as_deref().unwrap_or(file))
}

/// The folder that holds `place`, also where that is `.` or ends in `..`. It is empty for a bare name.
pub fn outer_folder(place: &Path) -> PathBuf {
    if place.file_name().is_some() { place.with_file_name("") } else { place.join("..") }
}

/// Fails if `path` is a link that leads nowhere, and says where it points.
pub fn reject_dangling_link(path: &Path) -> Result<()> {
    let Ok(target) = fs::read_link(path) else { return Ok(()) };
    if path.exists() {
        return Ok(());
    }
    Err(Fault::at(path, format!("this is a link to {}, which leads to nothing", text::path(&target)))
        .help("restore what it points to, such as a Git submodule, or replace the link with the file"))
}

/// The metadata of `path`, which has to lead to a regular file.
///
/// Messages call the file `shown`, and `help` says what to do if it is of another kind.
pub fn regular_file(path: &Path, shown: &Path, help: Option<&str>) -> Result<Metadata> {
    reject_dangling_link(path)?;
    let metadata = path.metadata().cannot("read", shown)?;
    match require_regular(&metadata) {
        Ok(()) => Ok(metadata),
        Err(fault) => Err(Fault { help: help.map(str::to_owned), ..fault.within(text::path(shown)) }),
    }
}

/// Fails for anything but a regular file, since reading a FIFO or a device might never end.
pub(super) fn require_regular(metadata: &Metadata) -> Result<()> {
    if metadata.is_file() { Ok(()) } else { Err(Fault::new("this is not a regular file")) }
}

/// Whether two files differ at most in how they were saved. One that cannot be read equals none.
pub fn have_same_text(a: &Path, b: &Path) -> bool {
    text_digest(a).is_some_and(|digest| Some(digest) == text_digest(b))
}

/// A digest that does not depend on how the file was saved. `None` if it cannot be read.
pub fn text_digest(path: &Path) -> Option<blake3::Hash> {
    let bytes = std::fs::read(path).ok()?;
    Some(blake3::hash(super::encoding::clean(&bytes).trim_ascii_end()))
}
