//! Chooses the data files that stay with a program. Keeping all would make identical programs differ.

use crate::model::{NamedFile, units::MIB};

const LARGEST_FILE: u64 = 4 * MIB;
const MOST_FILES: usize = 32;

/// A program that asks where it lies may build the names of its files.
const SELF_REFERENCES: [&str; 5] = ["__file__", "__dirname", "sys.path[0]", "dirname", "getResource"];

/// The small files that the sources, given as `texts`, may open.
pub fn wanted<'a>(mut files: Vec<&'a NamedFile>, texts: &[&str]) -> Vec<&'a NamedFile> {
    let is_mentioned = |word: &str| texts.iter().any(|text| text.contains(word));
    let looks_around = SELF_REFERENCES.into_iter().any(is_mentioned);
    let is_small = |file: &NamedFile| file.path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE);
    files.retain(|file| (looks_around || is_mentioned(file.base_name())) && is_small(file));
    files.sort_by_key(|file| !is_mentioned(file.base_name()));
    files.truncate(MOST_FILES);
    files
}
