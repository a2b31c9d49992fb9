//! Paths in which a `*` matches within one name, as in the keys `manifests` and `mounts`.

use globset::{GlobBuilder, GlobSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Wildcards {
    patterns: Vec<String>,
    /// Compiled when it is first needed, since a run uses few of the languages.
    globs: OnceLock<GlobSet>,
}

impl Wildcards {
    pub fn new(patterns: Vec<String>) -> Self {
        Self { patterns, globs: OnceLock::new() }
    }

    pub fn matches(&self, path: impl AsRef<Path>) -> bool {
        self.globs.get_or_init(|| compile(&self.patterns)).is_match(path)
    }
}

/// Only the first `*` has a meaning: `?`, `[` and `{` stand for themselves.
fn compile(patterns: &[String]) -> GlobSet {
    let mut globs = GlobSet::builder();
    for pattern in patterns {
        let escaped = pattern.splitn(2, '*').map(globset::escape).collect::<Vec<_>>().join("*");
        let glob = GlobBuilder::new(&escaped).literal_separator(true).backslash_escape(false).build();
        globs.add(glob.expect("an escaped glob is valid"));
    }
    globs.build().expect("escaped globs are valid")
}

impl fmt::Debug for Wildcards {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.patterns.fmt(formatter)
    }
}

impl Hash for Wildcards {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.patterns.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::Wildcards;

    #[test]
    fn a_star_stays_within_a_name_and_nothing_else_is_special() {
        let wildcards = Wildcards::new(["*.csproj", "lib/*.jar", r"[a]?{b,c}\"].map(String::from).into());
        for path in ["App.csproj", "lib/a.jar", r"[a]?{b,c}\"] {
            assert!(wildcards.matches(path), "{path}");
        }
        for path in ["App/App.csproj", "lib/a/b.jar", "axb"] {
            assert!(!wildcards.matches(path), "{path}");
        }
    }
}
