//! Problems that come as archives.

use crate::files::{self, archive};
use crate::model::{Context, Result, text};
use regex_lite::Regex;
use std::fs;
use std::path::{Path, PathBuf};

/// The name of the problem in an archive of this name. `None` if it is no archive's.
pub fn problem_name(file_name: &str) -> Option<&str> {
    let stem = archive::stem(file_name).or_else(|| kattis_stem(file_name))?;
    // Polygon appends the revision and the system, which change from one download to the next.
    let revision = Regex::new(r"-\d+\$(linux|windows)$").expect("the pattern is valid").find(stem);
    let name = revision.map_or(stem, |found| &stem[..found.start()]);
    if name.trim_matches('.').is_empty() { None } else { Some(name) }
}

/// The name without `.kpp`, the ending of Kattis' packages.
fn kattis_stem(file_name: &str) -> Option<&str> {
    let (stem, ending) = file_name.rsplit_once('.')?;
    ending.eq_ignore_ascii_case("kpp").then_some(stem)
}

/// Unpacks into a folder called `name` below `work`. A lone top folder is a wrapper, unless its name `has_meaning`.
pub fn unpack(
    file: &Path,
    name: &str,
    work: &Path,
    code_page: Option<archive::CodePage>,
    has_meaning: impl Fn(&str) -> bool,
) -> Result<PathBuf> {
    let own = tempfile::Builder::new().prefix("problem-").tempdir_in(work).cannot("write to", work)?.keep();
    let mut content = own.join("content");
    archive::unpack_package(file, &content, code_page)?;
    while let [only] = &files::entries(&content)?[..]
        && only.path.is_dir()
        && !only.path.is_symlink()
        && !has_meaning(&only.name)
    {
        content = only.path.clone();
    }
    // The archive's name stays in the path, so that messages about its files point to it.
    let parent = own.join(text::UNPACKED).join(file.file_name().unwrap_or_default());
    let folder = parent.join(name);
    fs::create_dir_all(&parent).and_then(|()| fs::rename(&content, &folder)).cannot("unpack", file)?;
    Ok(folder)
}
