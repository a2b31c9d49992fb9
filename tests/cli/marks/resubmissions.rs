//! A mark remembers the upload that it was given for.

use super::*;
use crate::uploads::zip;

const CHANGED: &str = "has changed since these marks were given";

/// The digest that a warning says to enter.
fn digest_to_confirm(ran: &Ran) -> &str {
    ran.stderr.split_once("confirm it: put ").unwrap().1.split(' ').next().unwrap()
}

#[test]
fn a_mark_for_another_upload_is_pending_until_it_is_confirmed() {
    let folder = graded(&["ada", "bob"], "");
    for name in ["ada", "bob"] {
        enter(&folder, name, "override", "0");
        enter(&folder, name, "comment", "Copied.");
    }
    let sheet = folder.read("reports/marks.csv");
    folder.write("class/ada.sh", format!("# my own\n{SUM_SH}"));
    for command in [GRADE, REPORT] {
        folder.juror(command).exits(0).warns(CHANGED);
        assert_eq!(totals(&folder), "ada: 3 + pending; bob: 0");
        assert_eq!(folder.read("reports/marks.csv"), sheet);
        assert!(!folder.read("reports/feedback/ada.txt").contains("Copied."));
    }
    enter(&folder, "ada", "upload", digest_to_confirm(&folder.juror(REPORT)));
    assert_eq!(reported(&folder, ""), "ada,0,0\nbob,0,0\n");

    folder.write("class/bob.sh", "echo 3\n").juror(GRADE).exits(0).warns(CHANGED);
    enter(&folder, "bob", "upload", "");
    assert_eq!(reported(&folder, ""), "ada,0,0\nbob,0,0\n");
}

#[test]
fn a_sheet_without_digests_is_about_the_uploads_that_were_graded_last() {
    for (sheet, options) in [("reports/marks.csv", ""), ("mine/marks.csv", "--marks mine/marks.csv")] {
        let folder = graded(&["ada"], "");
        folder.write(sheet, "contestant,override\nADA,0\n").write("class/ada.sh", "echo 3\n");
        folder.juror(&format!("{GRADE} {options}")).exits(0).warns(CHANGED);
        let ran = folder.juror(&format!("{REPORT} {options}")).exits(0).warns(CHANGED);
        assert_eq!(totals(&folder), "ada: 1 + pending");
        folder.write(sheet, format!("contestant,override,upload\nADA,0,{}\n", digest_to_confirm(&ran)));
        assert_eq!(reported(&folder, options), "ada,0,0\n");
    }
}

#[test]
fn documents_count_but_tests_settings_junk_and_packing_do_not() {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", RUBRIC).write("class/ada/sum.sh", SUM_SH).write("class/ada/about.txt", "It adds.");
    folder.graded(GRADE);
    enter(&folder, "ada", "description", "2");
    folder.case("sum/4", "2 2\n", "4\n").write("class/ada/.DS_Store", "x");
    folder.graded(&format!("{GRADE} --time-limit 9s"));
    assert_eq!(totals(&folder), "ada: 6");
    folder.write("packed/ada.zip", zip(&[("hw/about.txt", b"It adds."), ("hw/sum.sh", SUM_SH.as_bytes())]));
    folder.graded("grade packed -p sum");
    assert_eq!(totals(&folder), "ada: 6");
    folder.write("class/ada/about.txt", "It subtracts.").juror(GRADE).exits(0).warns(CHANGED);
    assert_eq!(totals(&folder), "ada: 4 + pending");
}

#[test]
fn an_empty_row_follows_the_upload_and_a_zero_for_absence_does_not() {
    let folder = graded(&["ada"], "");
    folder.write("roster.csv", "name\nada\nBob Ray\n").write("config.toml", "roster = \"roster.csv\"\n");
    reported(&folder, "");
    enter(&folder, "Bob Ray", "override", "0");
    folder.write("class/ada.sh", "echo 3\n").write("class/raybob.sh", SUM_SH).juror(GRADE).exits(0).warns(CHANGED);
    enter(&folder, "ada", "override", "2");
    reported(&folder, "");
    assert_eq!(totals(&folder), "ada: 2; raybob: 3 + pending");
}

#[test]
fn only_leaves_the_marks_of_those_whom_it_does_not_grade() {
    let folder = graded(&["ada", "bob"], "");
    enter(&folder, "bob", "override", "1");
    folder.write("class/bob.sh", WRONG_SH).graded(&format!("{GRADE} --only ada"));
    assert_eq!(totals(&folder), "ada: 3; bob: 1");
    folder.juror(&format!("{GRADE} --only bob")).exits(0).warns(CHANGED);
    assert_eq!(totals(&folder), "ada: 3; bob: 0 + pending");
}

#[test]
fn an_upload_for_one_problem_leaves_the_marks_for_another() {
    for options in ["", "--marks mine.csv"] {
        let folder = Folder::with_sum();
        folder.case("zero/1", "1\n", "0\n").write("class/ada/sum.sh", SUM_SH);
        folder.graded("grade class -p sum -p zero");
        enter(&folder, "ada", "override", "2");
        folder.write("mine.csv", folder.read("reports/marks.csv")).write("class/ada/zero.sh", "echo 0\n");
        let both = format!("grade class -p sum -p zero {options}");
        for command in [&both, &format!("{REPORT} {options}")] {
            folder.graded(command);
            assert_eq!(totals(&folder), "ada: 3");
        }
        folder.write("class/ada/sum and zero.txt", "They add.");
        enter(&folder, "ada", "upload", digest_to_confirm(&folder.juror(&both).exits(0).warns(CHANGED)));
        folder.graded("grade class -p sum -p zero");
        assert_eq!(totals(&folder), "ada: 3");
        folder.write("class/ada/sum.sh", WRONG_SH).juror(&both).exits(0).warns(CHANGED);
    }
}
