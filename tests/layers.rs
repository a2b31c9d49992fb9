//! Holds `src/` to the table of layers in `docs/architecture.md`.

#[path = "layers/modules.rs"]
mod modules;
#[path = "layers/rules.rs"]
mod rules;
#[path = "layers/source.rs"]
mod source;
#[path = "layers/table.rs"]
mod table;

use source::Source;
use std::{fs, path::Path};
use walkdir::WalkDir;

#[test]
fn src_keeps_to_the_table() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sources = Vec::new();
    for entry in WalkDir::new(root.join("src")).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap();
            sources.push(Source::read(name, &fs::read_to_string(&path).unwrap()));
        }
    }
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let violations = rules::violations(&table::read(&page), &sources);
    assert!(violations.is_empty(), "src/ and docs/architecture.md disagree:\n{}", violations.join("\n"));
}

const PAGE: &str = "
| Folder | Job | Imports |
|---|---|---|
| `cli` | Wiring | any |
| `report` | Writes `summary.md` | `files` |
| `sandbox` | Runs | |
| `files` | Reads | |
| `model` | Types | |

| Script | Checks | When |
|---|---|---|
| `other` | This table is about something else | |
";

/// A tree that keeps to `PAGE`.
const TREE: [(&str, &str); 6] = [
    ("src/lib.rs", "fn main() { cli::main() }"),
    ("src/cli/mod.rs", "use crate::{report, sandbox};"),
    ("src/report/mod.rs", "use crate::{files::read, model::Verdict};"),
    ("src/sandbox/mod.rs", "use rustix::fs; unsafe fn raw() { libc::syscall(0); }"),
    ("src/files/mod.rs", "/// Not crate::cli.\nconst TEXT: &str = \"crate::cli, unsafe\";"),
    ("src/model/mod.rs", ""),
];

/// The violations of `TREE` with these files added.
fn violations(page: &str, added: &[(&str, &str)]) -> Vec<String> {
    let sources: Vec<_> = TREE.iter().chain(added).map(|(name, text)| Source::read(name, text)).collect();
    rules::violations(&table::read(page), &sources)
}

#[test]
fn a_tree_that_keeps_to_its_table_passes() {
    assert_eq!(violations(PAGE, &[]), [""; 0]);
}

#[test]
fn an_unlisted_import_fails_however_it_is_written() {
    for text in [
        "use crate::sandbox::run;",
        "use crate::{model::{A, B as C}, sandbox::{run}};",
        "use {std::fs, crate::sandbox::run as go};",
        "use super::super::sandbox::run;",
        "mod tests { use super::super::super::sandbox::run; }",
        "fn f() { assert!(crate::sandbox::run::<u8>()); }",
        "macro_rules! go { () => { $crate::sandbox::run() } }",
    ] {
        let expected = "src/report/a.rs:1: imports `crate::sandbox::run`, but `report` may not import `sandbox`";
        assert_eq!(violations(PAGE, &[("src/report/a.rs", text)]), [expected], "{text}");
    }
}

#[test]
fn an_import_from_above_fails_even_when_it_is_allowed() {
    let added = [("src/files/a.rs", "use crate::report::*;")];
    let import = "src/files/a.rs:1: imports `crate::report::*`, but `files` may not import `report`";
    assert_eq!(violations(&PAGE.replace("Reads |", "Reads | any"), &added), [import]);
    let row = "the row of `files` lists `report`, which is no row below it";
    assert_eq!(violations(&PAGE.replace("Reads |", "Reads | `report`"), &added), [row, import]);
}

#[test]
fn folders_and_rows_have_to_match() {
    assert_eq!(violations(PAGE, &[("src/extra/mod.rs", "")]), ["src/extra has no row in the table"]);
    let page = PAGE.replace("| `model`", "| `gone` | Nothing | |\n| `model`");
    assert_eq!(violations(&page, &[]), ["the table has a row for `gone`, which is not in src/"]);
}

#[test]
fn a_listed_import_has_to_be_used() {
    let page = PAGE.replace("Runs |", "Runs | `files`");
    assert_eq!(violations(&page, &[]), ["the row of `sandbox` lists `files`, which it does not import"]);
}

#[test]
fn two_files_may_not_import_each_other() {
    let parent = ("src/files/zip/mod.rs", "mod a; mod b; pub use a::A; pub use b::*; struct Zip;");
    let b = ("src/files/zip/b.rs", "use super::{A, Zip}; pub struct B;");
    assert_eq!(violations(PAGE, &[parent, ("src/files/zip/a.rs", "use super::Zip; pub struct A;"), b]), [""; 0]);
    for text in ["use super::b::B;", "use super::B;", "fn f(_: crate::files::zip::B) {}"] {
        let found = violations(PAGE, &[parent, ("src/files/zip/a.rs", text), b]);
        assert_eq!(found.len(), 1, "{text}");
        assert!(found[0].starts_with("src/files/zip/a.rs:1 and src/files/zip/b.rs:1 import each other"), "{found:?}");
    }
}

#[test]
fn system_calls_and_unsafe_code_stay_in_their_folders() {
    for (text, what) in [
        ("use rustix::fs;", "rustix"),
        ("fn f() { ::rustix::fs::sync() }", "rustix"),
        ("use libc::{EIO, syscall};", "libc::syscall"),
        ("fn f() { unsafe {} }", "unsafe"),
    ] {
        let expected = format!("src/files/a.rs:1: uses `{what}` outside `os` and `sandbox`");
        assert_eq!(violations(PAGE, &[("src/files/a.rs", text)]), [expected]);
    }
}
