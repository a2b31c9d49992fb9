//! What source text says about other files. Loading and building have to agree on it.

use regex_lite::Regex;
use std::sync::LazyLock;

/// The names in the `#include "…"` lines of C or C++ code that has no comments.
pub fn quoted_includes(code: &str) -> Vec<&str> {
    static INCLUDE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#).expect("a valid pattern"));
    INCLUDE.captures_iter(code).filter_map(|found| found.get(1)).map(|name| name.as_str()).collect()
}

/// Whether Python code imports from the package `name`. Where a module has that name too, only a dotted import counts.
pub fn imports_package(code: &str, name: &str, has_namesake: bool) -> bool {
    let name = regex_lite::escape(name);
    let after = if has_namesake { r"\." } else { r"\b" };
    Regex::new(&format!(r"(?m)^\s*(from|import)\s+{name}{after}")).is_ok_and(|import| import.is_match(code))
}

/// The folder of a relative path, with its final `/`. It is empty for a name alone.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}
