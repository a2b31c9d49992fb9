//! What the parser found in one source.

use super::includes::Includes;
use std::collections::HashSet;

#[derive(Default)]
pub struct Findings {
    pub has_main: bool,
    /// The stems of the files that it may import.
    pub imported_names: HashSet<String>,
    /// Its imports as they are written, in languages that import by path: `..calc.ops` or `hw/calc`.
    pub imported_paths: Vec<String>,
    pub includes: Includes,
}

impl Findings {
    pub fn add_name(&mut self, name: &str) {
        if !name.is_empty() && !self.imported_names.contains(name) {
            self.imported_names.insert(name.to_owned());
        }
    }
}
