//! Replaces `{{name}}` by the constants of problem.yaml.

mod spelling;

use crate::model::units::{MIB, Size};
use crate::model::{Context, Fault, NamedFile, Result};
use crate::problems::yaml::Yaml;
use memchr::memmem;
use std::collections::HashMap;
use std::{fs, path::Path};

/// How much longer than the file itself its finished text may be.
const LARGEST_GROWTH: usize = 16 * MIB as usize;

/// The constants of a package, and the folder for the copies of the files that use them.
pub struct Constants<'a> {
    /// By what stands between the braces: `name` or `name.variant`.
    values: HashMap<String, String>,
    work: &'a Path,
}

impl<'a> Constants<'a> {
    pub fn read(metadata: &Yaml, work: &'a Path) -> Result<Self> {
        Ok(Self { values: spelling::of_constants(metadata)?, work })
    }

    /// The text of the file `path` with its constants replaced. A value is not searched for further constants.
    pub fn substitute(&self, text: &[u8], path: &Path) -> Result<Vec<u8>> {
        let mut finished = Vec::with_capacity(text.len());
        let mut rest = text;
        while let Some(end) = memmem::find(rest, b"}}") {
            let (before, after) = (&rest[..end], &rest[end + 2..]);
            match self.opened_at_end_of(before) {
                Some((start, value)) => finished.extend([&before[..start], value.as_bytes()].concat()),
                None => finished.extend([before, b"}}"].concat()),
            }
            if finished.len() > text.len() + LARGEST_GROWTH {
                let what = format!("its constants add more than {} to it", Size(LARGEST_GROWTH as u64));
                return Err(Fault::at(path, what).help("shorten the constants in problem.yaml"));
            }
            rest = after;
        }
        finished.extend(rest);
        Ok(finished)
    }

    /// If `text` ends in `{{name`, where those braces start, and the constant's value.
    fn opened_at_end_of(&self, text: &[u8]) -> Option<(usize, &String)> {
        let start = memmem::rfind(text, b"{{")?;
        let name = str::from_utf8(&text[start + 2..]).ok()?;
        Some((start, self.values.get(name)?))
    }

    /// Points the files that use a constant to finished copies, so that the package stays as it is.
    pub fn substitute_in_copies(&self, files: &mut [NamedFile]) -> Result<()> {
        if self.values.is_empty() {
            return Ok(());
        }
        for file in files.iter_mut().filter(|file| file.path.is_file()) {
            let text = fs::read(&file.path).cannot("read", &file.path)?;
            // A value of another length would break a binary file.
            if text.contains(&0) {
                continue;
            }
            let finished = self.substitute(&text, &file.path)?;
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
