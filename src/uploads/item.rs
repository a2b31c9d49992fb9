//! One view of the files in folders and archives, before it is known whose they are.

use crate::files::archive::{Content, Entry};
use crate::files::junk::is_junk_in_upload;
use crate::model::NamedFile;
use std::path::PathBuf;

/// The reason that is given for leaving junk out.
pub const JUNK: &str = "hidden, a backup or left by a tool";

/// A file, folder or link that was handed in.
#[derive(Clone, Debug)]
pub struct Item {
    /// The path in the upload. It loses its outer parts as the layout is worked out.
    pub name: String,
    /// The path in the folder or archive that was named, which links refer to.
    pub full_name: String,
    /// Whether an archive gave the name in an unknown encoding.
    pub is_name_guessed: bool,
    pub content: Content,
    /// The time of its attempt, as text that sorts by time. Empty if the download does not say.
    pub attempt: String,
    /// The archive that it is, or lay in.
    pub archive: Option<PathBuf>,
}

/// A file that no program was made of.
#[derive(Clone, Debug)]
pub struct Unused {
    /// Its owner, or `None` if it is nobody's.
    pub contestant: Option<String>,
    pub name: String,
    pub reason: String,
}

impl From<Entry> for Item {
    fn from(entry: Entry) -> Self {
        Self { is_name_guessed: entry.is_name_guessed, ..Self::new(entry.name, entry.content) }
    }
}

impl Item {
    pub fn new(name: String, content: Content) -> Self {
        Self { full_name: name.clone(), name, is_name_guessed: false, content, attempt: String::new(), archive: None }
    }

    /// The file that it is, or `None` for a folder, a link or a refused entry.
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

    /// The name below its outermost folder. It is empty for that folder itself, and `None` for a loose file.
    pub fn inner(&self) -> Option<&str> {
        match self.name.split_once('/') {
            Some((_, inner)) => Some(inner),
            None if self.is_folder() => Some(""),
            None => None,
        }
    }

    pub fn renamed(&self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// Whether it is junk, or lies in a folder that is.
    pub fn is_junk(&self) -> bool {
        self.junk_name().is_some()
    }

    /// The name up to its first part that is junk, with the `/` after that.
    pub fn junk_name(&self) -> Option<&str> {
        let mut end = 0;
        for part in self.name.split_inclusive('/') {
            end += part.len();
            if is_junk_in_upload(part.trim_end_matches('/')) {
                return Some(&self.name[..end]);
            }
        }
        None
    }
}
