use super::*;

#[test]
fn marks_are_pending_until_given_and_again_once_removed() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let first = folder.read("reports/results.json");
    assert_eq!(reported(&folder, ""), "ada,3 + pending,3 + pending\nbob,3 + pending,3 + pending\n");
    folder.write("m.csv", "Marks\n\nContestant;Description;Override;Comment\nADA;1,5;;Neat\n;;;\nbob;;4,5;\n");
    assert_eq!(reported(&folder, "--marks m.csv"), "ada,4.5,4.5\nbob,4.5,4.5\n");
    assert!(folder.read("reports/feedback/ada.txt").contains("Neat"));
    reported(&folder, "");
    assert_eq!(folder.read("reports/results.json"), first);
}

#[test]
fn the_sheet_gains_rows_and_loses_nothing() {
    let folder = graded(&["ada", "=1+1"], RUBRIC);
    folder.write("reports/marks.csv", "contestant;problem;description;mine\nada;sum;0,5;x\ngone;sum;2;y\n");
    folder.juror("grade class -p sum").exits(0).warns("are applied").warns("\"gone\" matches no");
    let sheet = folder.read("reports/marks.csv");
    assert!(sheet.contains("\nada;sum;0,5;x;;;;;u") && sheet.contains("\ngone;sum;2;y;;;;;\n'=1+1;sum;"), "{sheet}");
    assert!(reported(&folder, "").contains("ada,3.5,3.5"));
    assert_eq!(folder.read("reports/marks.csv"), sheet);
}

#[test]
fn the_limits_in_the_sheet_follow_a_new_rubric() {
    let folder = graded(&["ada"], "");
    assert!(folder.read("reports/marks.csv").contains(",override 3,"));
    folder.write("sum/problem.toml", RUBRIC).juror("grade class -p sum").exits(0);
    assert!(folder.read("reports/marks.csv").contains("description 2; override 5"));
}

#[test]
fn a_wrong_sheet_stops_grade_before_it_runs_and_is_left_alone() {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", RUBRIC).write("class/ada.sh", SUM_SH);
    for (row, cause) in [("ada,3", "from 0 to 2"), ("ada,1,5", "3 cells"), ("\"ada,1", "a quote")] {
        let sheet = format!("contestant,description\n\n{row}\n");
        folder.write("reports/marks.csv", &sheet).juror("grade class -p sum").exits(2).warns("line 3").warns(cause);
        assert_eq!(folder.read("reports/marks.csv"), sheet);
        assert!(!folder.path("reports/results.json").exists());
    }
}

#[test]
fn only_an_override_gives_an_unjudged_submission_a_score() {
    let folder = graded(&["ada"], RUBRIC);
    edit_results(&folder, |results| {
        results["submissions"][0]["verdict"] = "JE".into();
        results["submissions"][0]["test_score"] = Value::Null;
    });
    folder.write("m.csv", "contestant,description\nada,2\n").juror(&format!("{REPORT} --marks m.csv")).exits(3);
    assert!(folder.results().of("ada")["score"].is_null());
    assert!(!folder.read("reports/gradescope.json").contains("score"));
    folder.write("m.csv", "contestant,override\nada,4\n");
    assert_eq!(reported(&folder, "--marks m.csv"), "ada,4,4\n");
}

#[test]
fn a_sheet_in_a_code_page_keeps_its_bytes_when_it_gains_rows() {
    let folder = graded(&["ada", "Łukasz"], "");
    reported(&folder, "");
    enter(&folder, "ada", "comment", "Jövőre");
    enter(&folder, "Łukasz", "override", "1");
    let text = folder.read("reports/marks.csv").replace('\u{feff}', "").replace('\n', "\r\n");
    let saved = encoding_rs::WINDOWS_1250.encode(&text).0.into_owned();
    folder.write("reports/marks.csv", &saved).write("class/Győző.sh", SUM_SH);
    folder.juror(GRADE).exits(0).warns("not in UTF-8");
    let extended = std::fs::read(folder.path("reports/marks.csv")).unwrap();
    let added = str::from_utf8(extended.strip_prefix(&saved[..]).unwrap()).unwrap();
    assert!(added.starts_with(r"Gy\u{151}z\u{151},sum,") && added.ends_with("\r\n"), "{added}");

    folder.write("reports/marks.csv", [&saved[..], added.replace("3,,", "3,2,").as_bytes()].concat());
    reported(&folder, "");
    assert_eq!(totals(&folder), "ada: 3; Győző: 2; Łukasz: 1");
}

#[test]
fn titles_quotes_and_empty_lines_stay_as_they_were_typed() {
    let folder = graded(&["ada"], "");
    let sheet = folder.read("reports/marks.csv").replace("\nada,", "\n\n,,\n\"ada\",");
    let typed = format!("Week 1\n\n{}", sheet.trim_end());
    folder.write("reports/marks.csv", &typed).write("class/bob.sh", SUM_SH).graded(GRADE);
    assert!(folder.read("reports/marks.csv").starts_with(&format!("{typed}\nbob,sum,")));
}
