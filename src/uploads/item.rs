//! One view of the files in folders and archives, before it is known whose they are.

use crate::files::archive::{self, Content, Entry};
use crate::model::{Context, NamedFile, Result};
use std::fs;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

pub const JUNK: &str = "hidden, a backup or left by a tool";

#[derive(Clone, Debug)]
pub struct Item {
    /// The path in the upload. It loses its outer parts as the layout is worked out.
    pub name: String,
    /// The path in the folder or archive that was named, which links refer to.
    pub full_name: String,
    pub content: Content,
    /// Greater for a later attempt.
    pub attempt: String,
    /// The archive that it is, or lay in.
    pub archive: Option<PathBuf>,
}

/// A file that no program was made of.
#[derive(Clone, Debug)]
pub struct Unused {
    /// `None` if it is nobody's.
    pub contestant: Option<String>,
    pub name: String,
    pub reason: String,
}

impl From<Entry> for Item {
    fn from(Entry { name, content }: Entry) -> Self {
        Self { full_name: name.clone(), name, content, attempt: String::new(), archive: None }
    }
}

impl Item {
    pub fn file(&self) -> Option<NamedFile> {
        let Content::File(path) = &self.content else { return None };
        Some(NamedFile { name: self.name.clone(), path: path.clone() })
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    /// The outermost part of the name.
    pub fn top(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    /// The name below its outermost folder; `None` for a loose file.
    pub fn inner(&self) -> Option<&str> {
        self.name.split_once('/').map(|(_, inner)| inner).or(self.is_folder().then_some(""))
    }

    pub fn renamed(&self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// The name up to its first part that is junk.
    pub fn junk(&self) -> Option<&str> {
        let mut end = 0;
        let found = self.name.split('/').any(|part| {
            end += part.len() + 1;
            is_junk(part)
        });
        found.then(|| &self.name[..end.min(self.name.len())])
    }
}

/// Hidden files, and what editors, build tools and operating systems leave behind.
pub fn is_junk(name: &str) -> bool {
    const NAMES: [&str; 7] =
        ["__MACOSX", "__pycache__", "node_modules", "venv", "CMakeFiles", "Thumbs.db", "desktop.ini"];
    const ENDINGS: [&str; 6] = ["~", ".bak", ".swp", ".orig", ".tmp", ":Zone.Identifier"];
    (name.starts_with('.') && name != "..")
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("cmake-build-")
        || NAMES.contains(&name)
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn in_archive(path: &Path, work: &Path) -> Result<Vec<Item>> {
    Ok(archive::unpack(path, work, &mut archive::Quota::download())?.into_iter().map(Item::from).collect())
}

/// Links directly in `folder` are the teacher's, and are followed. Those further down are only recorded.
pub fn in_folder(folder: &Path, is_excluded: &dyn Fn(&Path) -> bool) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for entry in fs::read_dir(folder).cannot("list", folder)? {
        let path = entry.cannot("list", folder)?.path();
        if !is_excluded(&path) {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            add(if path.is_dir() { &real } else { &path }, name_of(&path), &real, &mut items);
        }
    }
    items.sort_by(|a, b| crate::files::natural_order(&a.name, &b.name));
    Ok(items)
}

fn add(path: &Path, name: String, top: &Path, items: &mut Vec<Item>) {
    let depth = name.matches('/').count();
    let content = if depth > 0
        && let Ok(target) = fs::read_link(path)
    {
        let relative = target.strip_prefix(top).map(|inner| Path::new(&"../".repeat(depth - 1)).join(inner));
        Content::Link(relative.as_ref().unwrap_or(&target).to_string_lossy().nfc().collect())
    } else if !path.is_dir() {
        Content::File(path.to_owned())
    } else if is_junk(&name_of(Path::new(&name))) {
        Content::Folder
    } else {
        match fs::read_dir(path).and_then(|entries| entries.collect::<Result<Vec<_>, _>>()) {
            Ok(entries) => {
                for path in entries.iter().map(fs::DirEntry::path) {
                    add(&path, format!("{name}/{}", name_of(&path)), top, items);
                }
                Content::Folder
            }
            Err(error) => {
                let content = Content::Refused(format!("cannot list this folder: {}", error.kind()));
                return items.push(Entry { name: name + "/", content }.into());
            }
        }
    };
    items.push(Entry { name, content }.into());
}

pub fn name_of(path: &Path) -> String {
    let bytes = path.file_name().unwrap_or_default().as_encoded_bytes();
    str::from_utf8(bytes).map_or_else(|_| crate::files::encoding::decode(bytes), Into::into).nfc().collect()
}
