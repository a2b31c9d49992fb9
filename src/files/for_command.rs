//! The files of a problem that a teacher's command needs.

use crate::model::{NamedFile, code};
use std::collections::BTreeSet;
use std::path::Path;

/// The files in which style checkers look for their settings unasked.
const TOOL_SETTINGS: &str = ".flake8 setup.cfg tox.ini pyproject.toml .pylintrc pylintrc ruff.toml .ruff.toml mypy.ini \
    .clang-format .clang-tidy CPPLINT.cfg .shellcheckrc rustfmt.toml";

/// The files below `folder` that a shell command names, as in `./style.py --config=rules.cfg`.
pub fn named_in_command(folder: &Path, line: &str) -> Vec<NamedFile> {
    let words = line.split(|c: char| c.is_whitespace() || "=\"';|&<>()".contains(c));
    let names: BTreeSet<String> =
        words.filter(|word| !word.starts_with('/')).filter_map(|word| code::resolve("", word)).collect();
    names
        .into_iter()
        .map(|name| NamedFile { path: folder.join(&name), name })
        .filter(|file| file.path.is_file())
        .collect()
}

/// The settings of style checkers at the top of `folder`.
pub fn tool_settings(folder: &Path) -> Vec<NamedFile> {
    named_in_command(folder, TOOL_SETTINGS)
}

/// Both kinds, each file once.
pub fn needed_by_command(folder: &Path, line: &str) -> Vec<NamedFile> {
    named_in_command(folder, &format!("{line} {TOOL_SETTINGS}"))
}
