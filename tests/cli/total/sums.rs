//! Weights, drops and the sheet.

use super::*;

#[test]
fn points_add_up_and_the_absent_get_zero() {
    let folder = term(&[&[("ada", 3), ("bob", 1)], &[("ada", 2)]]);
    folder.juror(TWO).exits(0).prints("hw1 /3").prints("missing").warns("the sheet is in term.csv");
    let expected = "contestant,id,hw1,hw2,dropped,total,out of,percent,percent at least,percent at most,notes\n\
        ada,,3,2,,5,6,83.33,83.33,83.33,\n\
        bob,,1,missing,,1,6,16.67,16.67,16.67,\n";
    assert_eq!(folder.read("term.csv"), expected);
}

#[test]
fn weights_scale_assignments_of_different_maxima() {
    let folder = term(&[&[("ada", 1)]]);
    folder.case("sum/4", "200 1\n", "201\n");
    grade(&folder, "hw2", &[("ada", 3)]);
    for weights in ["--weights 60,40", "--weights hw2=40%,hw1=60%", "--weight hw1=60 --weight hw2=40"] {
        folder.juror(&format!("{TWO} {weights}")).exits(0).prints("weights: hw1 60, hw2 40");
        assert_eq!(sheet(&folder, &["hw1", "hw2", "total", "out of"]), ["ada: 1, 3, 50, 100"]);
    }
}

#[test]
fn the_drop_is_the_one_that_leaves_most() {
    let folder = term(&[&[("ada", 0), ("bob", 3)], &[("ada", 2), ("bob", 3)], &[("ada", 3)]]);
    folder.juror(&format!("{THREE} --drop-lowest 1")).exits(0).prints("0 (dropped)").prints("missing (dropped)");
    assert_eq!(sheet(&folder, &["dropped", "total", "percent"]), ["ada: hw1, 5, 83.33", "bob: hw3, 6, 100"]);
    folder.juror(&format!("{THREE} --drop-lowest 1 --weights 1,90,9")).exits(0);
    assert_eq!(sheet(&folder, &["dropped", "percent"]), ["ada: hw2, 90", "bob: hw3, 100"]);
}

#[test]
fn wrong_weights_and_drops_are_refused() {
    let folder = term(&[&[("ada", 3)], &[("ada", 2)]]);
    for (options, error) in [
        ("--weights 1", "1 weight for 2 assignments"),
        ("--weights 1,x", "a weight is a number above 0"),
        ("--weights 0,1", "a weight is a number above 0"),
        ("--weights -1,1", "a weight is a number above 0"),
        ("--weights hw1=1,2", "only some weights name their assignment"),
        ("--weights hw1=1", "hw2 has no weight"),
        ("--weights hw1=1,hw1=2", "hw1 has two weights"),
        ("--weights hw1=1,hw9=2", "no assignment is called `hw9`"),
        ("--weights 30%,30%", "add up to 60%"),
        ("--weights 30%,70", "only some weights are percentages"),
        ("--drop-lowest 2", "leaves nothing of 2 assignments"),
    ] {
        folder.juror(&format!("{TWO} {options}")).exits(2).warns(error);
    }
    assert!(!folder.path("term.csv").exists());
}

#[test]
fn names_stay_text() {
    let folder = Folder::with_sum();
    grade(&folder, "=hw", &[("=1+1", 3), ("Doe, Jane", 2), ("a\u{1b}[31mb", 1)]);
    let ran = folder.juror("total =hw/reports").exits(0);
    let rows = sheet(&folder, &["'=hw"]);
    assert!(rows.contains(&"'=1+1: 3".to_owned()) && rows.contains(&"Doe, Jane: 2".to_owned()), "{rows:?}");
    assert!(!ran.stdout.contains('\u{1b}') && !folder.read("term.csv").contains('\u{1b}'));
}

#[test]
fn a_late_penalty_counts_as_it_was_reported() {
    let folder = term(&[&[("ada", 3)]]);
    hand_in(&folder, "hw2", &[("ada", 3)]);
    folder.write("hw2/config.toml", "[deadline]\ntime = \"2026-03-01 23:59\"\nzone = \"UTC\"\npenalty = \"50%\"\n");
    folder.write("hw2/roster.csv", "name,submitted\nada,2026-03-02 10:00\n");
    grade_with(&folder, "hw2", "--config hw2/config.toml --roster hw2/roster.csv").exits(0);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["ada: 3, 1.5, 4.5"]);
}
