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
    let marks = folder.read("reports/marks.csv");
    assert!(marks.contains("ada,jenga,i337.zip/i337.txt,"), "{marks}");
    let (ada, emil) = (results.of("ada:jenga"), results.of("emil:jenga"));
    assert_eq!((&ada["score"], &ada["max_score"]), (&8.into(), &10.into()));
    assert_eq!(ada["marking"]["pending"][0], "description");
    assert!(emil["marking"]["pending"][0].is_null(), "he has nothing to mark: {emil:#}");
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

#[test]
fn init_writes_an_example_that_needs_only_c() {
    let folder = Folder::new();
    folder.juror("init --example").exits(0).warns("juror grade");
    folder.write("config.toml", folder.read("config.toml") + "[language.rust]\ntool = 'absent-rustc'");
    folder.juror("grade").exits(0).prints("4 AC, 2 WA, 1 TLE, 1 MLE, 1 OLE, 1 RTE, 1 CE, 1 MISSING");
    folder.juror("verify --strict").exits(0);
}

#[test]
fn the_example_replaces_nothing() {
    let folder = Folder::new();
    folder.write("submissions/ada.c", SUM_C).juror("init --example").exits(2).warns("submissions: it exists already");
    assert!(!folder.path("problems").exists() && !folder.path("config.toml").exists());
}
