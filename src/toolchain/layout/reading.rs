//! Picks settings and versions out of project files and messages.

use crate::toolchain::plan::BuildPlan;
use regex_lite::Regex;

/// The text of the project file whose name ends like this.
pub fn manifest(plan: &BuildPlan, ending: &str) -> Option<String> {
    plan.files.iter().find(|file| file.name.ends_with(ending)).map(|file| file.text().into_owned())
}

/// The first group of each match.
pub fn captured(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).expect("a valid pattern");
    pattern.captures_iter(text).filter_map(|found| found.get(1)).map(|group| group.as_str().to_owned()).collect()
}

/// The major and minor number of the first version in `text`.
pub fn version_in(text: &str) -> Option<(u32, u32)> {
    let version = captured(r"(\d+(?:\.\d+)?)", text).into_iter().next()?;
    let (major, minor) = version.split_once('.').unwrap_or((&version, "0"));
    Some((major.parse().ok()?, minor.parse().ok()?))
}
