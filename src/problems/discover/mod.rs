//! Tells a problem from a folder of problems.

mod archives;
mod case_finder;
mod program_names;
mod search;
pub mod signs;

use super::refusals;
use super::source::LoadContext;
use crate::files;
use crate::model::{Context, Result};
use search::Search;
use std::collections::HashSet;
use std::path::PathBuf;

/// Where a problem is.
pub struct Place {
    pub folder: PathBuf,
    /// The archive that the folder was unpacked from, or else the folder.
    pub origin: PathBuf,
}

/// The problems at or below `paths`. `graded` are the places of the submissions to grade.
pub fn places(paths: &[PathBuf], graded: &[PathBuf], context: LoadContext) -> Result<Vec<Place>> {
    let mut search = Search::new(graded, context);
    let mut places = Vec::new();
    let mut seen = HashSet::new();
    for path in paths {
        files::reject_dangling_link(path)?;
        let is_folder = path.metadata().cannot("open the problem", path)?.is_dir();
        let root = if is_folder { path.clone() } else { search.archives.unpack(path)? };
        let folders = search.problems_in(&root, 0)?.unwrap_or_else(|| vec![root.clone()]);
        refusals::check_tree(&root, &folders, context.uploads)?;
        for folder in folders {
            if seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())) {
                places.push(Place { origin: search.archives.origin_of(&folder), folder });
            }
        }
    }
    Ok(places)
}
