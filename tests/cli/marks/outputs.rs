use super::*;

#[test]
fn report_explains_results_that_it_cannot_use() {
    let folder = Folder::new();
    folder.write("cut.json", "{\"schema\": 1, \"pro").juror("report cut.json").exits(2).warns("damaged");
    folder.write("new.json", "{\"schema\": 2}").juror("report new.json").exits(2).warns("newer juror");
}

#[test]
fn verify_keeps_the_record_of_a_graded_class() {
    let folder = graded(&["ada"], "");
    folder.juror("verify sum").warns("results-grade.json");
    folder.juror(REPORT).exits(2).warns("results-grade.json");
    folder.graded("report reports/results-grade.json").expect("ada", "AC");
}

#[test]
fn totals_are_counted_and_the_workbook_holds_names_as_text() {
    let folder = graded(&["=1+1", "bob"], "");
    assert_eq!(folder.read("reports/totals.csv"), "total,contestants\n3,2\n");
    folder.write("grades.xlsx", std::fs::read(folder.path("reports/grades.xlsx")).unwrap());
    assert_eq!(reported(&folder, "--roster grades.xlsx"), "'=1+1,3,3\nbob,3,3\n");
}

#[test]
fn gradescope_hides_secret_cases() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", "cat").graded("grade ada.sh -p sum");
    let written = folder.read("reports/gradescope.json");
    assert_eq!(written.matches("\"visibility\":\"hidden\"").count(), 3);
    assert!(!written.contains("300") && !written.contains("100"), "{written}");
}

#[test]
fn the_table_fits_the_terminal() {
    let folder = Folder::new();
    for number in 0..8 {
        folder.case(&format!("set/problem{number}/1"), "1 2\n", "3\n");
    }
    folder.write(&format!("class/{}/problem0.sh", "long".repeat(20)), SUM_SH);
    let ran = Ran::of(folder.command("grade class -p set").env("COLUMNS", "80")).exits(0).prints("problem7");
    assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
}

#[test]
fn warnings_about_sheets_are_in_the_reports_until_they_are_mended() {
    let folder = graded(&["ada", "stranger"], "");
    folder.write("roster.csv", "name\nada\n").write("m.csv", "contestant,override\ngone,1\n");
    folder.write("config.toml", "[deadline]\ntime = \"2026-03-01 23:59Z\"\n");
    reported(&folder, "--roster roster.csv --marks m.csv");
    let warnings =
        ["no single row matches the upload of stranger", "matches no single contestant", "lateness is unknown"];
    for file in ["results.json", "summary.md", "index.html"] {
        let report = folder.read(&format!("reports/{file}"));
        assert!(warnings.iter().all(|warning| report.contains(warning)), "{file}: {report}");
    }
    folder.write("config.toml", "");
    reported(&folder, "");
    let summary = folder.read("reports/summary.md");
    assert!(!summary.contains("Warning") && summary.contains("identical sources"), "{summary}");
}

#[test]
fn feedback_that_was_cut_short_does_not_outlive_its_class() {
    let folder = graded(&["ada"], "");
    // A folder in the place of zoe's file ends the writing halfway, as a kill would.
    folder.write("class/bob.sh", SUM_SH).write("class/zoe.sh", SUM_SH).write("reports/feedback/zoe.html/x", "");
    folder.juror(GRADE).exits(3);
    assert!(folder.path("reports/feedback/bob.txt").exists());
    std::fs::remove_dir_all(folder.path("reports/feedback/zoe.html")).unwrap();
    folder.write("reports/feedback/.juror-draft", "half").write("reports/feedback/mine.txt", "The teacher's own.");
    folder.write("other/cyd.sh", SUM_SH).graded("grade other -p sum");
    let mut names: Vec<_> =
        folder.path("reports/feedback").read_dir().unwrap().map(|one| one.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".written-by-juror", "cyd.html", "cyd.txt", "mine.txt"]);
}
