//! An honest program that works on its author's machine works here.

mod c;
mod csharp;
mod doubts;
mod go;
mod java;
mod javascript;
mod packages;
mod python;
mod rust;

use crate::support::*;

/// Files by their paths in the class folder.
type Files<'a> = &'a [(&'a str, &'a str)];

/// A folder with this class, and a problem `sum` of one case, 1 + 2.
fn class_of(files: Files) -> Folder {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "3\n").write("sum/problem.toml", "time_limit = 20");
    for (path, content) in files {
        folder.write(&format!("class/{path}"), content);
    }
    folder
}

#[track_caller]
fn all_pass(folder: &Folder) {
    folder.juror("grade class -p sum");
    for submission in folder.results().submissions() {
        assert_eq!(submission["verdict"], "AC", "{submission:#}");
    }
}

#[track_caller]
fn unjudged(folder: &Folder, reasons: &[(&str, &str)]) -> Results {
    folder.juror("grade class -p sum").exits(3);
    let results = folder.results();
    for (contestant, reason) in reasons {
        results.unjudged(contestant, reason);
    }
    results
}

/// For programs that pass where the toolchain is recent enough.
#[track_caller]
fn none_fails(folder: &Folder) {
    folder.juror("grade class -p sum");
    for submission in folder.results().submissions() {
        let is_too_old = submission["message"].as_str().is_some_and(|why| why.contains("the toolchain here is older"));
        assert!(submission["verdict"] == "AC" || (submission["verdict"] == "JE" && is_too_old), "{submission:#}");
    }
}
