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

#[test]
fn the_readmes_first_run_prints_what_it_shows() {
    let readme = std::fs::read_to_string(repository("README.md")).unwrap();
    let block = readme.split("```console\n$ cargo run -- ").nth(1).unwrap().split("```").next().unwrap();
    let (line, shown) = block.split_once('\n').unwrap();
    let folder = Folder::new();
    let mut command = folder.command(line);
    let ran = Ran::of(command.arg("--out").arg(folder.path("reports")).current_dir(repository(""))).exits(0);
    ran.prints(shown.split_once("; sandbox").unwrap().0);
}

#[test]
fn the_organisers_guide_leads_to_standings() {
    let folder = Folder::new();
    let page = std::fs::read_to_string(repository("docs/organisers.md")).unwrap();
    let mut printed = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                // What `limits` finds depends on the machine's load.
                let lines = lines.lines().filter(|line| !line.starts_with("juror limits"));
                printed =
                    lines.map(|line| folder.juror(line.strip_prefix("juror ").unwrap()).exits(0).stdout).collect();
            }
            ("csv", text) => drop(folder.write("submissions.csv", text)),
            ("text", shown) => assert!(printed.contains(shown), "{shown} is not in\n{printed}"),
            (kind, _) => panic!("a block of {kind:?} is not tested"),
        }
    }
    assert!(folder.path("rejudged/scoreboard.html").exists());
}
