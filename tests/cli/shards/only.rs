use super::{GRADE, class};
use crate::support::SUM_SH;
use std::io::{BufRead, BufReader};
use std::{fs::File, process::Stdio};

#[test]
fn the_others_keep_their_rows_and_since_lists_the_change() {
    let folder = class();
    folder.graded(GRADE);
    folder.write("old.json", folder.read("reports/results.json"));
    folder.write("class/bob.sh", SUM_SH).write("class/cy.sh", SUM_SH).write("class/al.sh", SUM_SH);
    let results = folder.graded(&format!("{GRADE} --only bob --only al --require-accepted"));
    results.expect("bob", "AC").expect("cy", "WA").expect("al", "AC");
    let names: Vec<_> = results.submissions().iter().map(|one| one["contestant"].as_str().unwrap()).collect();
    assert_eq!(names, ["ada", "al", "bob", "cy", "dan", "eve"]);

    let ran = folder.juror("report reports --since old.json").exits(0).prints("new: al");
    let changes = ran.stdout.split_once("changed since").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(changes.contains("now bob sum WA 1 AC 3 new"), "{changes}");
    folder.juror("report old.json --since reports --out back").exits(0).prints("gone: al");
    folder.juror("report reports --since reports").exits(0).prints("no verdict or score changed");
}

#[test]
fn unknown_names_and_changed_tests_leave_the_reports_alone() {
    let folder = class();
    folder.graded(GRADE);
    let before = folder.read("reports/results.json");
    folder.juror(&format!("{GRADE} --only bobb")).exits(2).warns("did you mean `bob`");
    folder.case("sum/0", "0 0\n", "0\n");
    folder.juror(&format!("{GRADE} --only bob")).exits(2).warns("settings of sum changed");
    assert_eq!(folder.read("reports/results.json"), before);
}

#[test]
fn a_roster_gives_no_zero_to_those_not_graded_yet() {
    let folder = class();
    folder.write("roster.csv", "name\nada\nbob\ncy\ndan\neve\n");
    folder.juror(&format!("{GRADE} --only ada")).exits(0).warns("not graded yet: bob, cy, dan and eve");
    folder.juror("report reports --roster roster.csv").exits(3);
    folder.results().expect("ada", "AC").unjudged("eve", "not graded yet");
}

#[test]
fn runs_on_one_folder_take_turns_and_all_count() {
    let folder = class();
    folder.graded(GRADE);
    folder.write("class/bob.sh", SUM_SH).write("class/cy.sh", SUM_SH);
    // While the test holds the folder, both runs get as far as waiting for it.
    let held = File::open(folder.path("reports")).unwrap();
    held.lock().unwrap();
    let mut runs = Vec::new();
    for name in ["bob", "cy"] {
        let mut command = folder.command(&format!("{GRADE} --only {name}"));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(run.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("waiting for another run")));
        runs.push(run);
    }
    held.unlock().unwrap();
    for run in runs {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    folder.results().expect("bob", "AC").expect("cy", "AC");
}
