//! Listing folders in the order that people expect.

use crate::model::{Context, Fault, NamedFile, Result};
use std::{cmp::Ordering, fs, path::Path};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

/// `2` before `10`, folder by folder.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let parts = a.split('/').zip(b.split('/'));
    let mut orders = parts.map(|(a, b)| alphanumeric_sort::compare_str(a, b));
    orders.find(|order| order.is_ne()).unwrap_or_else(|| a.cmp(b))
}

/// Hidden files, and what editors and operating systems leave behind.
pub fn is_junk(name: &str) -> bool {
    const NAMES: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
    const ENDINGS: [&str; 6] = ["~", ".bak", ".swp", ".orig", ".tmp", ":Zone.Identifier"];
    name.starts_with(['.', '#']) || NAMES.contains(&name) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The files and folders directly in `folder`, junk aside.
pub fn entries(folder: &Path) -> Result<Vec<NamedFile>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).cannot("list", folder)? {
        let entry = entry.cannot("list", folder)?;
        found.push(NamedFile { name: name_of(Path::new(&entry.file_name())), path: entry.path() });
    }
    found.retain(|entry| !is_junk(&entry.name));
    found.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(found)
}

/// Everything below `root` that is not a folder or junk, named relative to it. `enter` decides about each folder.
///
/// A link that leads nowhere is listed, so that reading it fails loudly.
pub fn walk(root: &Path, follow_links: bool, enter: impl Fn(&str) -> bool) -> Result<Vec<NamedFile>> {
    let named =
        |path: &Path| NamedFile { name: name_of(path.strip_prefix(root).unwrap_or(path)), path: path.to_owned() };
    let mut found = Vec::new();
    let mut walker = WalkDir::new(root).min_depth(1).follow_links(follow_links).into_iter();
    while let Some(entry) = walker.next() {
        let (file, is_folder) = match entry {
            Ok(entry) => (named(entry.path()), entry.file_type().is_dir()),
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(_)) if path != root && path.is_symlink() && !path.exists() => (named(path), false),
                (path, Some(cause)) => {
                    return Err(Fault::io(
                        format!("cannot list {}", crate::model::text::path(path.unwrap_or(root))),
                        cause,
                    ));
                }
                (path, None) => {
                    return Err(
                        Fault::at(path.unwrap_or(root), "this link leads back to its own folder").help("remove it")
                    );
                }
            },
        };
        let is_junk = is_junk(file.base_name());
        if is_folder && (is_junk || !enter(&file.name)) {
            walker.skip_current_dir();
        } else if !is_folder && !is_junk {
            found.push(file);
        }
    }
    found.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(found)
}

/// macOS stores accents apart from their letters; composing them makes one name of both spellings.
fn name_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    match str::from_utf8(bytes) {
        Ok(name) => name.nfc().collect(),
        Err(_) => super::encoding::decode(bytes).nfc().collect(),
    }
}
