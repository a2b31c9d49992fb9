//! Replaces `{{name}}` by the constants of problem.yaml.

use super::yaml::scalar;
use crate::model::{Context, NamedFile, Result};
use serde_json::Value;
use std::{fs, path::Path};

pub struct Constants<'a> {
    /// Each with its braces.
    replacements: Vec<(String, String)>,
    work: &'a Path,
}

impl<'a> Constants<'a> {
    pub fn new<'v>(constants: impl Iterator<Item = (&'v String, &'v Value)>, work: &'a Path) -> Self {
        let mut replacements = Vec::new();
        for (name, constant) in constants {
            let variants = match constant.as_object() {
                Some(variants) => variants.iter().map(|(variant, value)| (variant.as_str(), value)).collect(),
                None => vec![("value", constant)],
            };
            for (variant, value) in variants {
                replacements.push((["{{", name, ".", variant, "}}"].concat(), scalar(value)));
                if variant == "value" {
                    replacements.push((["{{", name, "}}"].concat(), scalar(value)));
                }
            }
        }
        Self { replacements, work }
    }

    pub fn substitute(&self, text: &str) -> String {
        self.replacements.iter().fold(text.to_owned(), |text, (pattern, value)| text.replace(pattern, value))
    }

    /// Points the files that use a constant to finished copies, so that the package stays as it is.
    pub fn stage(&self, files: &mut [NamedFile]) -> Result<()> {
        for file in files.iter_mut().filter(|file| !self.replacements.is_empty() && file.path.is_file()) {
            let Ok(text) = String::from_utf8(fs::read(&file.path).cannot("read", &file.path)?) else { continue };
            let finished = self.substitute(&text);
            if finished != text {
                let folder = tempfile::tempdir_in(self.work).cannot("make a folder in", self.work)?.keep();
                let copy = folder.join(file.base_name());
                let permissions = file.path.metadata().cannot("read", &file.path)?.permissions();
                fs::write(&copy, finished)
                    .and_then(|()| fs::set_permissions(&copy, permissions))
                    .cannot("write", &copy)?;
                file.path = copy;
            }
        }
        Ok(())
    }
}
