//! What a build leaves, and what it takes to start that.

use super::Toolchain;
use super::unit_tests::TestedFiles;
use super::working_files::{OwnFiles, WorkingFile};
use crate::cache::Key;
use crate::config::Language;
use crate::files::buffer;
use crate::model::{Result, code::ELF_MAGIC};
use crate::sandbox::PlacedFile;
use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;
use tempfile::TempDir;

/// A built program.
pub struct Executable {
    /// A digest of all that went into the build.
    pub key: Key,
    /// The names of the functions in its author's sources, where the inputs call those.
    pub definitions: Vec<String>,
    /// What the compiler said.
    pub compiler_log: String,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) folder: TempDir,
    pub(super) command: Vec<String>,
    pub(super) entry: String,
    pub(super) class: String,
    /// Laid over the language's variables.
    pub(super) env: BTreeMap<String, String>,
    /// Copied into the working folder of every run.
    pub(super) working_files: Vec<WorkingFile>,
    pub(super) processes: bool,
    /// Empty unless it is built with unit tests.
    pub tested: Box<TestedFiles>,
}

impl Executable {
    pub fn language(&self) -> &Language {
        &self.toolchain.language
    }

    /// The file that runs, if it is machine code.
    pub(super) fn open_binary(&self) -> Result<Option<File>> {
        let [word] = &self.command[..] else { return Ok(None) };
        let path = word.replace("{entry}", &self.entry).replace("{program}", &self.folder.path().to_string_lossy());
        let file = buffer::open(path.as_ref())?;
        Ok((buffer::head(&file, ELF_MAGIC.len())? == ELF_MAGIC).then_some(file))
    }

    /// What it brings into the working folder. None may stand in for one of the `results` that it is to write.
    pub(super) fn open_working_files(&self, results: &[String], own_files: OwnFiles) -> Result<Vec<PlacedFile>> {
        let mut files = Vec::new();
        for file in &self.working_files {
            let is_omitted = results.contains(&file.name) || file.among > own_files;
            if !is_omitted {
                let content = buffer::open(&self.folder.path().join(&file.name_in_build))?;
                files.push(PlacedFile { name: file.name.clone(), content });
            }
        }
        Ok(files)
    }
}
