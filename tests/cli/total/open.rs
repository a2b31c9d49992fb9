//! Scores that are not final.

use super::*;
use std::fs::File;
use std::time::{Duration, SystemTime};

const RANGE: &[&str] = &["hw2", "dropped", "total", "percent at least", "percent at most"];

#[test]
fn a_pending_mark_is_neither_zero_nor_dropped() {
    let folder = term(&[&[("ada", 2)]]);
    folder.write("sum/problem.toml", RUBRIC);
    grade(&folder, "hw2", &[("ada", 2)]);
    let command = format!("{TWO} --drop-lowest 1");
    folder.juror(&command).exits(0).prints("66.67 to 80").warns("hw2: marks are pending for ada");
    assert_eq!(sheet(&folder, RANGE), ["ada: 2 + pending, , pending, 66.67, 80"]);

    folder.write("hw2/reports/marks.csv", "contestant,problem,description\nada,sum,2\n");
    folder.juror(&command).exits(3).warns("juror report hw2/reports/results.json --out hw2/reports");
    folder.juror("report hw2/reports/results.json --out hw2/reports").exits(0);
    folder.juror(&command).exits(0);
    assert_eq!(sheet(&folder, RANGE), ["ada: 4, hw1, 4, 80, 80"]);
}

#[test]
fn a_judge_error_stays_until_an_override_settles_it() {
    let folder = term(&[&[("ada", 2), ("bob", 3)]]);
    hand_in(&folder, "hw2", &[("ada/first", 1), ("ada/second", 3), ("bob/sum", 1)]);
    grade_with(&folder, "hw2", "").exits(3);
    folder.juror(&format!("{TWO} --drop-lowest 1")).exits(3).warns("hw2: the work of ada is not judged");
    assert_eq!(sheet(&folder, RANGE), ["ada: JE, , JE, 66.67, 100", "bob: 1, hw2, 3, 100, 100"]);

    folder.write("hw2/reports/marks.csv", "contestant,problem,override\nada,sum,2.5\n");
    folder.juror("report hw2/reports --out hw2/reports").exits(0);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["ada: 2, 2.5, 4.5", "bob: 3, 1, 4"]);
}

#[test]
fn someone_whom_only_passed_over_is_not_missing() {
    let folder = term(&[&[("ada", 3), ("bob", 3)]]);
    hand_in(&folder, "hw2", &[("ada", 1), ("bob", 2)]);
    grade_with(&folder, "hw2", "--only ada").exits(0);
    folder.juror(TWO).exits(3);
    assert_eq!(sheet(&folder, &["hw2", "total", "notes"]), ["ada: 1, 4, ", "bob: JE, JE, hw2: not graded yet"]);
}

#[test]
fn sheets_that_are_newer_than_the_results_are_noticed() {
    let folder = term(&[&[("ada", 3)], &[("ada", 2)]]);
    let move_time = |name: &str, time| File::open(folder.path(name)).unwrap().set_modified(time).unwrap();
    let (hour, now) = (Duration::from_secs(3600), SystemTime::now());
    folder.write("hw1/config.toml", "roster = \"../people.csv\"\n");
    move_time("hw1/config.toml", now - hour);
    for name in ["hw1/reports/comments.csv", "hw1/reports/ta.xlsx", "hw1/roster.csv", "people.csv"] {
        folder.write(name, "name\nada\n");
        move_time(name, now + hour);
        folder.juror(TWO).exits(3).warns(name).warns("--config hw1/config.toml");
        assert_eq!(sheet(&folder, &["notes"]), ["ada: hw1: the grades may be out of date"]);
        move_time(name, now - hour);
    }
    for _ in 0..2 {
        folder.juror(&format!("{TWO} --out hw1/reports")).exits(0).warns("hw1/reports/term.csv");
    }
}

#[test]
fn an_upload_that_the_download_lists_but_lacks_is_pending() {
    let folder = term(&[&[("Ada King", 3), ("Bob Ray", 3)]]);
    hand_in(&folder, "hw2", &[("submission_1/sum", 2)]);
    let listed = |number, name| format!("submission_{number}:\n  :submitters:\n  - :name: {name}\n");
    folder.write("hw2/class/submission_metadata.yml", listed(1, "Ada King") + &listed(2, "Bob Ray"));
    grade_with(&folder, "hw2", "").exits(0);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["Ada King: 3, 2, 5", "Bob Ray: 3, 0 + pending, pending"]);
}

#[test]
fn a_marks_sheet_is_noticed_wherever_it_is_kept() {
    let folder = term(&[&[("ada", 3)]]);
    hand_in(&folder, "hw2", &[("ada", 2)]);
    folder.write("elsewhere/second.csv", "contestant,override\nada,1\n");
    grade_with(&folder, "hw2", "--marks elsewhere/second.csv").exits(0);
    folder.juror(TWO).exits(0);
    let sheet = File::open(folder.path("elsewhere/second.csv")).unwrap();
    sheet.set_modified(SystemTime::now() + Duration::from_secs(3600)).unwrap();
    folder.juror(TWO).exits(3).warns("--out hw2/reports --marks elsewhere/second.csv");
}

#[test]
fn an_absence_that_the_gradebook_does_not_confirm_is_pending() {
    let class = [("Ada King", 3), ("Bob Ray", 3), ("Cyd Fox", 3), ("Dan Poe", 3)];
    let folder = term(&[&class]);
    hand_in(&folder, "hw2", &[("Ada King_1_assignsubmission_file/sum", 2)]);
    let worksheet = "Identifier,Full name,Status,Grade,Maximum Grade\n\
        Participant 1,Ada King,Submitted for grading,,3.00\n\
        Participant 2,Bob Ray,Submitted for grading,,3.00\n\
        Participant 3,Cyd Fox,No submission,2.00,3.00\n\
        Participant 4,Dan Poe,No submission,,3.00\n";
    grade_with(folder.write("worksheet.csv", worksheet), "hw2", "--gradebook worksheet.csv").exits(0);
    let open = ["Ada King: 2", "Bob Ray: 0 + pending", "Cyd Fox: 0 + pending", "Dan Poe: missing"];
    folder.juror(TWO).exits(0).warns("there is no work of Bob Ray and Cyd Fox, but");
    assert_eq!(sheet(&folder, &["hw2"]), open);
    folder.juror("report hw2/reports --out hw2/reports").exits(0);
    folder.juror(TWO).exits(0);
    assert_eq!(sheet(&folder, &["hw2"]), open);

    folder.write("term-roster.csv", "name,name in hw2\nAda King,\nBob Ray,missing\nCyd Fox,\nDan Poe,\n");
    folder.juror(&format!("{TWO} --roster term-roster.csv")).exits(0);
    assert_eq!(sheet(&folder, &["hw2"])[1..3], ["Bob Ray: missing", "Cyd Fox: 0 + pending"]);
}

#[test]
fn an_override_that_does_not_count_leaves_its_absentee_pending() {
    let folder = term(&[&[("ada", 3), ("bob", 3), ("cy", 3)]]);
    folder.write("hw2/reports/marks.csv", "contestant,problem,override\nbob,sum,3\n");
    grade(&folder, "hw2", &[("ada", 2)]);
    folder.juror(TWO).exits(0).warns("there is no work of bob, but");
    assert_eq!(scores(&folder), ["ada: 3, 2, 5", "bob: 3, 0 + pending, pending", "cy: 3, missing, 3"]);
}
