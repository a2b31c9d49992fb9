//! Reads the files in which a problem states its settings.

use crate::files::{self, encoding};
use crate::model::Result;
use std::path::Path;

/// The file in which any problem can state its settings, whatever its format.
pub const PROBLEM_TOML: &str = "problem.toml";

/// The text of a settings file.
pub fn read(path: &Path) -> Result<String> {
    require_regular(path)?;
    encoding::read_text(path)
}

/// Fails unless `path` leads to a regular file. Opening a FIFO would wait for ever.
pub fn require_regular(path: &Path) -> Result<()> {
    files::regular_file(path, path, Some("replace it with a file, or remove it"))?;
    Ok(())
}

/// Whether there is an entry at `path`. A broken link counts, so that reading it fails rather than being skipped.
pub fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn has_problem_toml(folder: &Path) -> bool {
    is_present(&folder.join(PROBLEM_TOML))
}
