//! The bundled classes.

use crate::support::*;
use std::collections::BTreeSet;

#[test]
fn the_example_class_shows_every_verdict_of_a_contestant() {
    let folder = Folder::new();
    Ran::of(folder.command("grade --config").arg(repository("config.toml"))).exits(0);
    let results = folder.results();
    let verdicts: BTreeSet<_> = results.submissions().iter().map(|one| one["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "MISSING"].into());
}

#[test]
fn the_solutions_in_other_languages_are_right() {
    if !has(&["g++", "mcs", "mono", "go", "javac", "node", "fpc", "python3"]) {
        return;
    }
    let folder = Folder::new();
    let mut command = folder.command("grade --time-limit 30s --problem");
    Ran::of(command.arg(repository("testdata/problems")).arg(repository("testdata/languages")))
        .exits(0)
        .prints("7 AC, 7 MISSING");
}
