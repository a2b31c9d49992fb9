//! Whether folders hold cases.

use super::signs;
use crate::model::{Case, NamedFile, Result};
use crate::problems::cases;
use crate::problems::source::LoadContext;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct CaseFinder<'a> {
    context: LoadContext<'a>,
    /// Saves listing the same files again at each level of a deep folder.
    folders_with_cases: HashSet<PathBuf>,
}

impl<'a> CaseFinder<'a> {
    pub fn new(context: LoadContext<'a>) -> Self {
        Self { context, folders_with_cases: HashSet::new() }
    }

    /// Whether there are cases anywhere below `folder`.
    pub fn has_any(&mut self, folder: &Path) -> Result<bool> {
        if self.folders_with_cases.contains(folder) {
            return Ok(true);
        }
        let cases = self.cases_in(folder)?;
        for case in &cases {
            self.remember_folders_of(case, folder);
        }
        Ok(!cases.is_empty())
    }

    /// Remembers the folders below `root` that hold both files of `case`.
    fn remember_folders_of(&mut self, case: &Case, root: &Path) {
        for holder in case.input.ancestors().skip(1).take_while(|holder| *holder != root) {
            // The search of the folder above would not enter this one.
            if holder.ends_with("submissions") {
                return;
            }
            if case.answer.starts_with(holder) && !self.folders_with_cases.insert(holder.to_owned()) {
                return;
            }
        }
    }

    /// Whether `folder` has cases outside the subfolders that could be problems.
    pub fn has_own(&self, folder: &Path) -> Result<bool> {
        Ok(self.cases_in(folder)?.iter().any(|case| signs::subfolder_of(case, folder, self.context.config).is_none()))
    }

    /// Whether `child` is the `files/` of the cases in `folder`, where a file may well be named like an input.
    pub fn is_shared_folder(&self, child: &NamedFile, folder: &Path) -> Result<bool> {
        if child.name != cases::SHARED_FOLDER || signs::is_declared(&child.path) {
            return Ok(false);
        }
        let found = cases::find(folder, &self.context.config.defaults, self.context.uploads)?;
        Ok(found.attachments.shared_folder.is_some() && !found.cases.is_empty())
    }

    fn cases_in(&self, folder: &Path) -> Result<Vec<Case>> {
        Ok(cases::find(folder, &self.context.config.defaults, self.context.uploads)?.cases)
    }
}
