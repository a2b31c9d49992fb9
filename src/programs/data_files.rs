//! Chooses the data files that stay with a program. Keeping all would make identical programs differ.

use super::source::Source;
use crate::model::{NamedFile, code, units::MIB};
use std::fs::Metadata;

/// The limits on files that a program may open, though it does not name them.
const LARGEST_UNNAMED_FILE: u64 = 4 * MIB;
const MOST_UNNAMED_FILES: usize = 32;

/// A program that asks where it lies may build the names of its files.
const SELF_REFERENCES: [&str; 5] = ["__file__", "__dirname", "sys.path[0]", "dirname", "getResource"];

/// The files that the `sources` may open. `home` is the folder of the entry file.
pub fn wanted(files: Vec<&NamedFile>, home: &str, sources: &[&Source]) -> Vec<NamedFile> {
    if files.is_empty() {
        return Vec::new();
    }
    let search = Search::new(home, sources);
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for file in files {
        let Some(metadata) = file.path.metadata().ok().filter(Metadata::is_file) else { continue };
        if let Some(name) = search.name_for(file) {
            named.push(NamedFile { name, path: file.path.clone() });
        } else if metadata.len() <= LARGEST_UNNAMED_FILE && search.may_open(file) {
            unnamed.push(file.clone());
        }
    }
    named.extend(unnamed.into_iter().take(MOST_UNNAMED_FILES));
    named
}

/// A program's code, ready to be searched for the names of files.
struct Search<'a> {
    home: &'a str,
    code: String,
    lower_code: String,
    asks_for_own_place: bool,
}

impl<'a> Search<'a> {
    fn new(home: &'a str, sources: &[&Source]) -> Self {
        let code = sources.iter().map(|source| source.code()).collect::<Vec<_>>().join("\n");
        let asks_for_own_place = SELF_REFERENCES.iter().any(|word| code.contains(word));
        Self { home, lower_code: code.to_ascii_lowercase(), code, asks_for_own_place }
    }

    /// The file's path as the code spells it, if the code names it.
    fn name_for(&self, file: &NamedFile) -> Option<String> {
        let name = file.base_name();
        // Outside the program's own folder, only a whole string counts as the name.
        let is_near = file.name.starts_with(self.home) && self.code.contains(name);
        let is_required = file.extension() == "json" && quoted_at(&self.code, file.stem()).is_some();
        if is_near || is_required || quoted_at(&self.code, name).is_some() {
            return Some(file.name.clone());
        }
        // On Windows and macOS, the letter case in the source need not be the file's.
        let at = quoted_at(&self.lower_code, &name.to_ascii_lowercase())?;
        Some(format!("{}{}", code::folder_of(&file.name), &self.code[at..at + name.len()]))
    }

    /// Whether the code may open a file that it does not name.
    fn may_open(&self, file: &NamedFile) -> bool {
        if file.name.starts_with(self.home) && (self.asks_for_own_place || builds_name(&self.code, file.extension())) {
            return true;
        }
        let folder = code::folder_of(&file.name);
        names_folder(&self.code, folder) || folder.contains("src/main/resources/")
    }
}

/// Where `name` ends a string, and starts it or follows a slash or a backslash.
fn quoted_at(code: &str, name: &str) -> Option<usize> {
    let mut places = code.match_indices(name).map(|(at, _)| at);
    places.find(|&at| code[..at].ends_with(['"', '\'', '/', '\\']) && code[at + name.len()..].starts_with(['"', '\'']))
}

/// Whether a string holds only the end of a name, as in `f"level{n}.txt"` and `name + ".txt"`.
fn builds_name(code: &str, extension: &str) -> bool {
    let ending = format!(".{extension}");
    let mut places = code.match_indices(&ending).map(|(at, _)| (&code[..at], &code[at + ending.len()..]));
    places.any(|(before, after)| {
        after.starts_with(['"', '\'', '`']) && ["}", "\"", "'", "*", "%d", "%s"].iter().any(|end| before.ends_with(end))
    })
}

/// Whether a string is or starts with the innermost name of `folder`, as in `"levels/" + name`.
fn names_folder(code: &str, folder: &str) -> bool {
    let Some(name) = folder.split_terminator('/').next_back() else { return false };
    quoted_at(code, name).is_some() || ["\"", "'", "./"].iter().any(|before| code.contains(&format!("{before}{name}/")))
}
