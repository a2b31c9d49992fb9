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
    assert!(sheet.contains("\nada;sum;0,5;x;;;;\ngone;sum;2;y;;;;\n'=1+1;sum;"), "{sheet}");
    assert!(reported(&folder, "").contains("ada,3.5,3.5"));
    assert_eq!(folder.read("reports/marks.csv"), sheet);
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
