//! What is read, and where the sheet may go.

use super::*;
use std::fs;

#[test]
fn assignments_are_named_by_their_folders_or_files() {
    let folder = Folder::with_sum();
    for assignment in ["fall/hw1", "spring/hw1", "hw2"] {
        grade(&folder, assignment, &[("ada", 3)]);
    }
    folder.write("quiz.json", folder.read("hw2/reports/results.json"));
    folder.juror("total fall/hw1/reports/ spring/hw1/reports/results.json ./hw2/reports quiz.json").exits(0);
    assert_eq!(sheet(&folder, &["fall/hw1", "spring/hw1", "hw2", "quiz", "total"]), ["ada: 3, 3, 3, 3, 12"]);
}

#[test]
fn what_is_not_one_whole_class_is_refused() {
    let folder = term(&[&[("ada", 3), ("bob", 2)]]);
    folder.juror("grade hw1/class -p sum --shard 1/2 --out shard").exits(0);
    folder.juror("verify sum --reference hw1/class/ada.sh --out checked");
    folder.write("broken/results.json", "{");
    for (place, error) in [
        ("hw1/../hw1/reports/results.json", "this assignment was named already, as hw1/reports"),
        ("shard", "it holds only shard 1/2"),
        ("checked", "the results of `verify`"),
        ("broken", "it is damaged"),
        ("hw1", "help: name hw1/reports"),
        ("nowhere", "cannot read nowhere"),
    ] {
        folder.juror(&format!("total hw1/reports {place}")).exits(2).warns(error);
    }
    assert!(!folder.path("term.csv").exists());
}

#[test]
fn the_sheet_replaces_only_an_earlier_one() {
    let folder = term(&[&[("ada", 3)], &[("ada", 2)]]);
    folder.write("roster.csv", "name\nada\n").write("mine.csv", "a,b\n");
    let kept =
        ["roster.csv", "mine.csv", "hw1/reports/marks.csv", "hw1/reports/grades.csv", "hw1/reports/results.json"];
    for name in kept {
        let before = folder.read(name);
        folder.juror(&format!("{TWO} --roster roster.csv --out {name}")).exits(2).warns(name);
        assert_eq!(folder.read(name), before);
    }
    folder.juror(&format!("{TWO} --out hw1/reports/comments.csv")).exits(2);
    folder.juror(TWO).exits(0);
    folder.juror(&format!("{TWO} --roster term.csv")).exits(2).warns("would replace the roster");
    folder.juror("total hw1/reports").exits(0);
    assert_eq!(sheet(&folder, &["total"]), ["ada: 3"]);
}

#[test]
fn released_results_open() {
    let folder = Folder::with_sum();
    folder.write("hw1/reports/results.json", fs::read(repository("tests/fixtures/released/results.json")).unwrap());
    grade(&folder, "hw2", &[("Lovelace, Ada", 3), ("Dan Poe", 2), ("Eve Moss", 1)]);
    folder.juror(TWO).exits(0);
    let rows = scores(&folder);
    assert_eq!(rows.len(), 6, "{rows:?}");
    for row in [
        "Ada Lovelace: 6, 3, 9",
        "Bob Ray: 2.4, missing, 2.4",
        "Dan Poe: missing, 2, 2",
        "Eve Moss: 4 + pending, 1, pending",
    ] {
        assert!(rows.contains(&row.to_owned()), "{row} is not in {rows:?}");
    }
}
