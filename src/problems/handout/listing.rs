//! What a handout is made from, and the files that it is to hold.

use crate::config::Languages;
use crate::files::TestFile;
use crate::model::{Fault, Finding, NamedFile, Problem, Result, text};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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
    pub(super) files: BTreeMap<String, Content>,
    /// What the teacher should know before handing it out.
    pub findings: Vec<Finding>,
}

#[derive(PartialEq)]
pub enum Content {
    Copy(PathBuf),
    Text(String),
}

impl Contents {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }

    pub(super) fn copy(&mut self, name: &str, original: &Path) -> Result<()> {
        self.add(name, Content::Copy(original.to_owned()))
    }

    pub(super) fn copy_into<'a>(&mut self, folder: &str, files: impl IntoIterator<Item = &'a NamedFile>) -> Result<()> {
        files.into_iter().try_for_each(|file| self.copy(&format!("{folder}/{}", file.name), &file.path))
    }

    pub(super) fn write(&mut self, name: &str, text: String) -> Result<()> {
        self.add(name, Content::Text(text))
    }

    fn add(&mut self, name: &str, content: Content) -> Result<()> {
        if self.files.get(name).is_some_and(|earlier| *earlier != content) {
            let what = format!("two files of the handout would be called {}", text::visible(name));
            return Err(Fault::new(what).help("rename one of them"));
        }
        self.files.insert(name.to_owned(), content);
        Ok(())
    }
}
