//! The reports follow the sheets.

use super::*;
use std::{fs::File, thread, time::Duration};

const EXPORT: &str = "Student,ID,Section,Sum (2)\nPoints Possible,,,10\nada,7,A,\nbob,8,A,\n";

fn wait_for_reports(served: &Served) {
    while served.read(0, "marks")["are_reports_current"] == false {
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn the_gradebook_follows_the_page_and_the_spreadsheet() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    folder.write("export.csv", EXPORT).write("mine.csv", "contestant,description\n");
    let served = Served::start(&folder, "--gradebook export.csv --marks mine.csv");
    served.save(0, &description("", "2"));
    wait_for_reports(&served);
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (2)"), "10,10,");
    folder.write("mine.csv", "contestant,description\nada,0\nbob,1\n");
    wait_for_reports(&served);
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (2)"), "10,6,8");
}

#[test]
fn a_sheet_that_the_grades_rest_on_is_not_dropped() {
    let folder = graded(&["ada"], RUBRIC);
    folder.write("my class.csv", "name\nada\nbob\n");
    let command = "juror mark reports --roster 'my class.csv'";
    folder.juror(&format!("{REPORT} --roster 'my class.csv'")).exits(0).warns(command);
    folder.juror("mark").exits(2).warns("sheets or settings that are not named now").warns(command);
    folder.write("config.toml", "").juror(&format!("{REPORT} --roster 'my class.csv'")).exits(0);
    let from_elsewhere = Ran::of(folder.command("mark ../reports").current_dir(folder.path("class"))).exits(2);
    from_elsewhere.warns("juror mark ../reports --config ../config.toml --roster '../my class.csv'");
    assert!(folder.read("reports/index.html").contains(command));
    std::fs::remove_file(folder.path("config.toml")).unwrap();
    folder.juror("mark --roster 'my class.csv'").exits(2).warns("rest on config.toml, which is not there");
}

#[test]
fn marks_are_saved_while_another_run_holds_the_folder() {
    let folder = graded(&["ada"], RUBRIC);
    let other_run = File::open(folder.path("reports")).unwrap();
    other_run.lock().unwrap();
    let served = Served::start(&folder, "");
    assert_eq!(served.save(0, &description("", "2"))["are_reports_current"], false);
    assert_eq!(served.stop(), Some(3));
    assert_eq!(totals(&folder), "ada: 3 + pending");
    assert_eq!(column(&folder, "reports/marks.csv", "description"), "2");
}

#[test]
fn a_sheet_that_a_spreadsheet_has_open_is_named() {
    let folder = graded(&["ada"], RUBRIC);
    let served = Served::start(&folder, "");
    assert_eq!(served.read(0, "marks")["findings"], json!([]));
    folder.write("reports/.~lock.marks.csv#", "");
    assert!(served.read(0, "marks")["findings"][0]["message"].as_str().unwrap().contains("open in a spreadsheet"));
}

#[test]
fn settings_that_change_meanwhile_count_and_a_new_roster_is_not_undone() {
    let folder = graded(&["ada"], RUBRIC);
    folder.write("roster.csv", "name,submitted\nada,2026-03-02 10:00\n");
    let served = Served::start(&folder, "--roster roster.csv");
    served.save(0, &description("", "2"));
    folder.write("config.toml", "[deadline]\ntime = \"2026-03-01 12:00\"\nzone = \"UTC\"\npenalty = 1\n");
    assert_eq!(served.read(0, "marks")["score"], 4);
    assert_eq!(served.stop(), Some(0));

    let served = Served::start(&folder, "--roster roster.csv");
    folder.write("export.csv", EXPORT);
    reported(&folder, "--roster roster.csv --gradebook export.csv");
    served.refuses(0, &description("2", "1"), "--gradebook export.csv");
}
