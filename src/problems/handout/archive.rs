//! The handout as a zip.

use super::listing::{Content, Contents};
use crate::files;
use crate::model::{Context, Fault, Result};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The zip's comment, which tells a handout from the teacher's own archive of the problem.
const MARK: &str = "A handout for `juror check`";

/// Fails unless `out` names a zip that is new, or an earlier handout.
pub fn check_destination(out: &Path) -> Result<()> {
    if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return Err(Fault::at(out, "a handout is a zip").help("give --out a name that ends in .zip"));
    }
    if out.exists() && !is_handout(out) {
        return Err(Fault::at(out, "this is there already, and is no handout").help("name another file with --out"));
    }
    Ok(())
}

fn is_handout(path: &Path) -> bool {
    path.is_file()
        && File::open(path).is_ok_and(|file| ZipArchive::new(file).is_ok_and(|zip| zip.comment() == MARK.as_bytes()))
}

/// All files go into `folder`, which gives the unpacked problem its name.
pub fn write_zip(contents: &Contents, folder: &str, path: &Path) -> Result<()> {
    let mut entries = Vec::new();
    for (name, content) in &contents.files {
        let (bytes, is_executable) = match content {
            Content::Text(text) => (text.clone().into_bytes(), false),
            Content::Copy(original) => {
                let mode = files::regular_file(original, original, None)?.permissions().mode();
                (fs::read(original).cannot("read", original)?, mode & 0o100 != 0)
            }
        };
        entries.push((format!("{folder}/{name}"), bytes, if is_executable { 0o755 } else { 0o644 }));
    }
    files::write_atomically(path, |file| {
        let mut zip = ZipWriter::new(file);
        zip.set_comment(MARK)?;
        for (name, bytes, mode) in entries {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(&bytes)?;
        }
        zip.finish()?;
        Ok(())
    })
}
