//! The zips that juror writes, and may write over.

use crate::files::{regular_file, write_atomically};
use crate::model::{Fault, Result};
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// A kind of zip.
pub struct OwnZip {
    pub noun: &'static str,
    /// Tells such a zip from the teacher's own archives.
    pub comment: &'static str,
}

#[derive(PartialEq)]
pub enum ZipContent {
    Copy(PathBuf),
    Text(String),
}

impl OwnZip {
    /// Fails unless `out` names a zip that is new, or an earlier one of this kind.
    pub fn check_destination(&self, out: &Path) -> Result<()> {
        let noun = self.noun;
        if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return Err(Fault::at(out, format!("the {noun} is a zip")).help("give --out a name that ends in .zip"));
        }
        if out.exists() && !self.is_kind_of(out) {
            let fault = Fault::at(out, format!("this is there already, and is no {noun}"));
            return Err(fault.help("name another file with --out"));
        }
        Ok(())
    }

    pub fn is_kind_of(&self, path: &Path) -> bool {
        let has_comment = |file| ZipArchive::new(file).is_ok_and(|zip| zip.comment() == self.comment.as_bytes());
        path.is_file() && File::open(path).is_ok_and(has_comment)
    }

    /// A copy keeps the right to be run.
    pub fn write<'a>(&self, path: &Path, files: impl Iterator<Item = (String, &'a ZipContent)>) -> Result<()> {
        let mut entries = Vec::new();
        for (name, content) in files {
            let mut options = SimpleFileOptions::default().unix_permissions(0o644);
            if let ZipContent::Copy(original) = content {
                let metadata = regular_file(original, original, None)?;
                let mode = if metadata.permissions().mode() & 0o100 == 0 { 0o644 } else { 0o755 };
                options = options.unix_permissions(mode).large_file(metadata.len() >= u32::MAX.into());
            }
            entries.push((name, content, options));
        }
        write_atomically(path, |file| {
            let mut zip = ZipWriter::new(file);
            zip.set_comment(self.comment)?;
            for (name, content, options) in entries {
                zip.start_file(name, options)?;
                match content {
                    ZipContent::Text(text) => zip.write_all(text.as_bytes())?,
                    ZipContent::Copy(original) => drop(io::copy(&mut File::open(original)?, &mut zip)?),
                }
            }
            zip.finish()?;
            Ok(())
        })
    }
}
