//! What a handout is made from, and the files that it is to hold.

use crate::config::Languages;
use crate::files::TestFile;
use crate::files::archive::{OwnZip, ZipContent};
use crate::model::{Fault, Finding, NamedFile, Problem, Result, text};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Material<'a> {
    pub whole: &'a Problem,
    /// The problem with only the cases that are shown.
    pub public: &'a Problem,
    /// The input and the answer of each of those.
    pub tests: &'a [[TestFile; 2]],
    /// Whether one of the jury's programs passes them all.
    pub reference_passes: bool,
    pub languages: &'a Languages,
}

#[derive(Default)]
pub struct Contents {
    /// By their paths in the handout.
    pub(super) files: BTreeMap<String, ZipContent>,
    /// What the teacher should know before handing it out.
    pub findings: Vec<Finding>,
}

pub const ZIP: OwnZip = OwnZip { noun: "handout", comment: "A handout for `juror check`" };

impl Contents {
    /// All files go into `folder`, which gives the unpacked problem its name.
    pub fn write_zip(&self, folder: &str, path: &Path) -> Result<()> {
        ZIP.write(path, self.files.iter().map(|(name, content)| (format!("{folder}/{name}"), content)))
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }

    pub(super) fn copy(&mut self, name: &str, original: &Path) -> Result<()> {
        self.add(name, ZipContent::Copy(original.to_owned()))
    }

    pub(super) fn copy_into<'a>(&mut self, folder: &str, files: impl IntoIterator<Item = &'a NamedFile>) -> Result<()> {
        files.into_iter().try_for_each(|file| self.copy(&format!("{folder}/{}", file.name), &file.path))
    }

    pub(super) fn write(&mut self, name: &str, text: String) -> Result<()> {
        self.add(name, ZipContent::Text(text))
    }

    fn add(&mut self, name: &str, content: ZipContent) -> Result<()> {
        if self.files.get(name).is_some_and(|earlier| *earlier != content) {
            let what = format!("two files of the handout would be called {}", text::visible(name));
            return Err(Fault::new(what).help("rename one of them"));
        }
        self.files.insert(name.to_owned(), content);
        Ok(())
    }
}
