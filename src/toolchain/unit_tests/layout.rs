//! What a framework's build comes to, before it is saved.

use super::secret_code::SecretCode;
use crate::files::buffer;
use crate::model::Result;
use crate::sandbox::PlacedFile;
use crate::toolchain::working_files::{OwnFiles, WorkingFile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Where the problem's libraries lie, in a build and in its working folder.
pub const LIBRARY_FOLDER: &str = "lib";

/// The folder of a build that holds the files for the working folder.
const PROJECT_FOLDER: &str = "juror-project";

#[derive(Default)]
pub struct TestLayout {
    pub compiler_log: String,
    pub files: Vec<PlacedFile>,
    pub working_files: Vec<WorkingFile>,
    pub command: Vec<String>,
    pub entry: String,
    pub env: BTreeMap<String, String>,
    pub uncompiled: Option<Uncompiled>,
}

/// What the reports of a build's tests have to know of its files.
#[derive(Default)]
pub struct TestedFiles {
    pub student_files: Vec<String>,
    pub secret_code: SecretCode,
    pub uncompiled: Option<Uncompiled>,
}

/// The files that were left out of a build, so that the other tests can run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Uncompiled {
    pub files: Vec<String>,
    /// The compiler's messages.
    pub log: String,
    /// Whether they are about a student's file too. If not, the tests themselves may be wrong.
    pub has_own_errors: bool,
}

impl TestLayout {
    pub fn add_file(&mut self, name: &str, content: &[u8]) -> Result<()> {
        self.files.push(placed(name, content)?);
        Ok(())
    }

    /// Adds a file of which each run gets a fresh copy.
    pub fn add_working_file(&mut self, PlacedFile { name, content }: PlacedFile) {
        let name_in_build = format!("{PROJECT_FOLDER}/{name}");
        self.files.push(PlacedFile { name: name_in_build.clone(), content });
        self.working_files.push(WorkingFile { name, name_in_build, among: OwnFiles::None });
    }
}

pub fn placed(name: &str, content: &[u8]) -> Result<PlacedFile> {
    Ok(PlacedFile { name: name.to_owned(), content: buffer::sealed(content)? })
}
