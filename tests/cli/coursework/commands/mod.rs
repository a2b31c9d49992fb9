//! Command tests: NAME.args, .run, .rc, .err and .outfiles/, and the files of the working folder.

mod authoring;
mod broken;
mod files;
mod refusals;
mod results;
mod shell;

use crate::support::*;
use serde_json::Value;

/// Prints the files that its arguments name, and fails on one that is absent.
const SHOW_SH: &str = r#"for f; do [ -f "$f" ] || { echo "no $f" >&2; exit 1; }; cat "$f"; done"#;

/// A folder with the problem `show`, which has these files, and with the right program `ada.sh`.
fn show(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(&format!("show/{name}"), content);
    }
    folder.write("ada.sh", SHOW_SH);
    folder
}

fn message<'a>(results: &'a Results, who: &str, case: usize) -> &'a str {
    results.of(who)["cases"][case]["message"].as_str().unwrap()
}

fn digests(results: &Results) -> Value {
    let digests = results.0["batch"]["problems"].clone();
    assert!(digests.is_object(), "{:#}", results.0);
    digests
}
