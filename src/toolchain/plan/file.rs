//! One file of a plan, as the compiler gets it.

use crate::config::{EXECUTABLE, Language};
use crate::files::encoding;
use crate::files::snapshot::{self, Snapshot};
use crate::model::{NamedFile, Result, code};
use regex_lite::Regex;
use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock};

#[derive(Clone)]
pub struct PlannedFile {
    /// The name that the compiler sees.
    pub name: String,
    /// The name that it was handed in with.
    pub own_name: String,
    pub content: Arc<[u8]>,
    pub supplier: Supplier,
    pub role: Role,
}

/// Who a file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplier {
    Author,
    Jury,
}

/// What a file is to the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Source,
    Header,
    /// Anything else, such as a project file or a word list.
    Data,
}

impl PlannedFile {
    pub(super) fn new(name: &str, content: Arc<[u8]>, supplier: Supplier, is_entry: bool, language: &Language) -> Self {
        let role = if is_entry || extension_among(name, &language.extensions).is_some() {
            Role::Source
        } else if extension_among(name, &language.headers).is_some() {
            Role::Header
        } else {
            Role::Data
        };
        let is_text = role != Role::Data && language.name != EXECUTABLE;
        let content = if is_text { as_plain_text(&content, language).into() } else { content };
        Self { name: name.to_owned(), own_name: name.to_owned(), content, supplier, role }
    }

    pub fn text(&self) -> Cow<'_, str> {
        encoding::decode(&self.content)
    }

    /// Whether it is an object file or a static library.
    pub fn is_object(&self) -> bool {
        self.name.ends_with(".o") || self.name.ends_with(".a")
    }

    /// The line number that follows the file's name in a line of a message, and the text after that place.
    pub(super) fn location_in<'m>(&self, line: &'m str) -> Option<(usize, &'m str)> {
        static POSITION: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"^(?::|\(|", line |: \()(\d+)(?:[:,] ?\d+)*\)?:?"#).expect("a valid pattern")
        });
        line.match_indices(self.base_name()).find_map(|(at, name)| {
            if line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                return None;
            }
            let after = &line[at + name.len()..];
            let position = POSITION.captures(after)?;
            Some((position[1].parse().ok()?, &after[position[0].len()..]))
        })
    }

    pub fn base_name(&self) -> &str {
        &self.name[code::folder_of(&self.name).len()..]
    }
}

pub fn read_files<'a>(
    files: impl Iterator<Item = (&'a NamedFile, Supplier)>,
    entry: &str,
    language: &Language,
    snapshot: &Snapshot,
) -> Result<Vec<PlannedFile>> {
    let mut planned_files = Vec::new();
    let mut size = 0;
    for (file, supplier) in files {
        let content = snapshot.read(file)?;
        size += content.len() as u64;
        if size > snapshot::LARGEST_PROGRAM {
            return Err(snapshot::too_large(Path::new(&file.name)));
        }
        let planned = PlannedFile::new(&file.name, content, supplier, file.name == entry, language);
        if planned.role != Role::Data {
            encoding::check_source(&file.name, &planned.content)?;
        }
        planned_files.push(planned);
    }
    Ok(planned_files)
}

/// The one of `extensions` that a name has, in any letter case.
pub fn extension_among<'a>(name: &str, extensions: &'a [String]) -> Option<&'a String> {
    let (_, own) = name.rsplit_once('.')?;
    extensions.iter().find(|extension| own.eq_ignore_ascii_case(extension))
}

/// A source with plain line ends, and in UTF-8 if it was in UTF-16.
///
/// Only languages that demand Unicode have legacy encodings converted: elsewhere the bytes are the program's meaning.
fn as_plain_text(content: &[u8], language: &Language) -> Vec<u8> {
    let clean = encoding::clean(content);
    if !language.unicode || str::from_utf8(&clean).is_ok() {
        return clean.into_owned();
    }
    let text = encoding::decode(&clean);
    let declares_encoding = Regex::new(r"^(.*\n)?\s*#.*coding[:=]\s*(?:[^u\s]|u[^t])").expect("a valid pattern");
    if declares_encoding.is_match(&text) { clean.to_vec() } else { text.into_owned().into_bytes() }
}
