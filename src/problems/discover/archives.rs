//! The archives that a search for problems unpacks.

use super::signs;
use crate::files;
use crate::model::{Fault, NamedFile, Result};
use crate::problems::packed;
use crate::problems::source::LoadContext;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// An archive may hold itself, so the search for archives in archives is bounded.
const DEEPEST_ARCHIVE: usize = 4;
const MOST_ARCHIVES: usize = 1_000;

pub struct Archives<'a> {
    context: LoadContext<'a>,
    /// The archive of each unpacked folder.
    origins: HashMap<PathBuf, PathBuf>,
}

impl<'a> Archives<'a> {
    pub fn new(context: LoadContext<'a>) -> Self {
        Self { context, origins: HashMap::new() }
    }

    /// The archives among `entries`, but for the submissions and those that lie unpacked beside themselves.
    pub fn among<'e>(&self, entries: &'e [NamedFile]) -> Vec<&'e NamedFile> {
        let mut archives = Vec::new();
        for entry in entries {
            let Some(name) = packed::problem_name(&entry.name) else { continue };
            let is_upload = self.context.uploads.iter().any(|place| files::same_place(place, &entry.path));
            if !is_upload && !entry.path.is_dir() && !entry.path.with_file_name(name).is_dir() {
                archives.push(entry);
            }
        }
        archives
    }

    /// Fails if `archive`, which lies in `depth` others, is one too many.
    pub fn check_bounds(&self, archive: &Path, depth: usize) -> Result<()> {
        if depth >= DEEPEST_ARCHIVE || self.origins.len() >= MOST_ARCHIVES {
            let what =
                format!("there are over {MOST_ARCHIVES} archives, or they are nested over {DEEPEST_ARCHIVE} deep");
            return Err(Fault::at(archive, what).help("unpack the problems, and name their folder"));
        }
        Ok(())
    }

    /// Unpacks `file` into a folder that is named after its problem.
    pub fn unpack(&mut self, file: &Path) -> Result<PathBuf> {
        let file_name = files::name_of(file);
        let Some(name) = packed::problem_name(&file_name) else {
            return Err(Fault::at(file, "a problem is a folder, and this is a file")
                .help("name the folder of the tests, or a .zip, .kpp or .tar.gz of it"));
        };
        let folder = packed::unpack(
            file,
            name,
            self.context.work,
            self.context.config.archive_encoding,
            signs::is_meaningful_name,
        )?;
        self.origins.insert(folder.clone(), file.to_owned());
        Ok(folder)
    }

    /// The archive that `folder` was unpacked from, or else the folder.
    pub fn origin_of(&self, folder: &Path) -> PathBuf {
        self.origins.get(folder).map_or(folder, PathBuf::as_path).to_owned()
    }
}
