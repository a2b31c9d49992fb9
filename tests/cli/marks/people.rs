use super::*;
use serde_json::json;

#[test]
fn a_roster_saved_by_excel_adds_the_absent_until_it_is_dropped() {
    let folder = graded(&["kovarigabor"], "");
    folder.write("clean.csv", "name,id\nGábor Kővári,1\nTűzkő Győző,2\n");
    folder.write("excel.csv", b"9b\r\nID;Name\r\n1;G\xe1bor K\xf5v\xe1ri\r\n;\r\n2;T\xfbzk\xf5 Gy\xf5z\xf5\r\n");
    for roster in ["clean.csv", "excel.csv"] {
        assert_eq!(reported(&folder, &format!("--roster {roster}")), "kovarigabor,3,3\nTűzkő Győző,0,0\n");
    }
    assert_eq!(reported(&folder, ""), "kovarigabor,3,3\n");
}

#[test]
fn possible_authors_of_an_unmatched_upload_are_pending() {
    let folder = graded(&["Jane Doe"], "");
    folder.write("r.csv", "name,id\nJane Doe,1\nJane Doe,2\nBob Ray,3\n");
    folder.juror(&format!("{REPORT} --roster r.csv")).exits(0).warns("no single row matches the upload of Jane Doe");
    assert!(reported(&folder, "--roster r.csv").ends_with("Jane Doe (2),0 + pending,0 + pending\nBob Ray,0,0\n"));
    edit_results(&folder, |results| results["contestants"] = json!([{ "name": "Jane Doe", "ids": ["2"] }]));
    assert_eq!(reported(&folder, "--roster r.csv"), "Jane Doe,3,3\nJane Doe (1),0,0\nBob Ray,0,0\n");
}

#[test]
fn lateness_costs_points_only_where_the_time_is_known() {
    let folder = graded(&["ada", "bob", "cyd", "dan"], "");
    edit_results(&folder, |results| {
        results["contestants"] = json!([
            { "name": "ada", "submitted": "2026-03-02T23:30:00Z" },
            { "name": "bob", "submitted": "2026-03-03T10:00:00" },
            { "name": "cyd", "flagged_late": true },
            { "name": "dan", "submitted": "2026-03-01T23:59:00" },
        ]);
    });
    let deadline = "[deadline]\ntime = 2026-03-01T23:59:00\npenalty = \"10%\"\nper = \"day\"\n";
    folder.write("config.toml", deadline).juror(REPORT).exits(2).warns("has no time zone");
    folder
        .write("config.toml", format!("{deadline}zone = \"Europe/Budapest\"\nextensions.Bob = \"2026-03-04 12:00\"\n"));
    folder.juror(REPORT).exits(0).warns("cyd: the upload is flagged late");
    assert_eq!(reported(&folder, ""), "ada,2.4,2.4\nbob,3,3\ncyd,3,3\ndan,3,3\n");
}
