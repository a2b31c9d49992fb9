//! Keeps a student's class from being taken for a framework's.
//!
//! A class of the tests' own package wins over one that `import org.junit.*` brings, but not over one that is imported
//! by its name. So the tests get such an import for the annotations and assertions that they use.

use crate::model::{code, frameworks};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

static WHOLE_PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bimport\s+([\w.]+)\.\*\s*;").expect("a valid pattern"));

/// Any other name, such as `Order` in `new Order()`, may be meant as the student's.
static FRAMEWORK_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"@(\w+)|\b(Assert\w*|Assum\w+|\w*Matcher\w+|Mockito)\s*[.:]").expect("a valid pattern")
});

/// `test` with the imports added, on the lines that it has. `jar_entries` are the files in the jars, and
/// `teachers_code` is all that the teacher wrote.
pub fn with_named_imports(test: &str, jar_entries: &[String], teachers_code: &str) -> String {
    let found = FRAMEWORK_NAME.captures_iter(test).filter_map(|found| found.get(1).or(found.get(2)));
    let mut names: Vec<&str> = found.map(|name| name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    names.retain(|name| !test.contains(&format!(".{name};")) && !declares(teachers_code, name));
    let add_imports = |import: &Captures| {
        let (mut imports, package) = (import[0].to_owned(), &import[1]);
        for name in &names {
            let entry = format!("{}/{name}.class", package.replace('.', "/"));
            if frameworks::is_in_java_package(&entry) && jar_entries.contains(&entry) {
                imports += &format!(" import {package}.{name};");
            }
        }
        imports
    };
    WHOLE_PACKAGE.replace_all(test, add_imports).into_owned()
}

pub fn declares(source: &str, name: &str) -> bool {
    ["class", "interface", "enum", "record"].iter().any(|kind| code::has_word(source, &format!("{kind} {name}")))
}
