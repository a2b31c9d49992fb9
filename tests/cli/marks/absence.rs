//! A 0 for handing in nothing is written only where nothing suggests otherwise.

use super::*;

#[test]
fn a_row_that_says_submitted_gets_no_zero() {
    let folder = graded(&["ada"], "");
    for (export, heading, expected) in [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Ada,Submitted for grading,,3\n\
             Participant 2,Bob,Submitted for grading,,3\nParticipant 3,Cyd,No submission,,3\n",
            "Grade",
            "3,,0",
        ),
        (
            "Tunniste,Nimi,Tila,Arvosana,Enintään,Muutettu (palautus),Muutettu (arvosana)\nOsallistuja 1,Ada,x,,3,-,-\n\
             Osallistuja 2,Bob,x,,3,1.3.2026 10:00,-\nOsallistuja 3,Cyd,y,,3,-,-\n",
            "Arvosana",
            "3,,0",
        ),
        ("Username,S [Pts: 3 Score] |7\nada,\nbob,Needs Grading\ncyd,\n", "S [Pts: 3 Score] |7", "3,Needs Grading,0"),
    ] {
        folder.write("export.csv", export);
        folder.juror(&format!("{REPORT} --gradebook export.csv")).exits(0).warns("may have handed in");
        assert_eq!(column(&folder, "reports/gradebook.csv", heading), expected);
    }
    folder.write("roster.csv", "name,submitted\nada,\nbob,2026-03-01 10:00\ncyd,-\n");
    reported(&folder, "--roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3; bob: 0 + pending; cyd: 0");
}

#[test]
fn an_upload_that_resembles_nobody_could_be_anyones() {
    let folder = graded(&["ada", "xX_dragon"], "");
    folder.write("roster.csv", "name,id\nada,\nBob Ray,\nCyd Fox,\n");
    reported(&folder, "--roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3; xX_dragon: 3; Bob Ray: 0 + pending; Cyd Fox: 0 + pending");
    folder.write("roster.csv", "name,id\nada,\nBob Ray,xX_dragon\nCyd Fox,\n");
    reported(&folder, "--roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3; xX_dragon: 3; Cyd Fox: 0");
}

#[test]
fn an_upload_that_gradescope_lists_is_not_nothing() {
    let folder = Folder::with_sum();
    let metadata = "submission_1:\n  :submitters:\n  - :name: Ada\nsubmission_2:\n  :submitters:\n  - :name: Bob\n";
    folder.write("class/submission_1/a.sh", SUM_SH).write("class/submission_metadata.yml", metadata);
    folder.write("roster.csv", "name\nAda\nBob\nCyd\n");
    folder.juror(&format!("{GRADE} --roster roster.csv")).exits(0).warns("lists uploads that are not there, of Bob");
    assert_eq!(totals(&folder), "Ada: 3; Bob: 0 + pending; Cyd: 0");
}

#[test]
fn what_a_worksheet_said_about_an_absent_upload_is_not_forgotten() {
    let folder = graded(&["ada"], "");
    let rows = "Participant 1,Ada,Submitted,,3\nParticipant 2,Bob,Submitted,,3\n";
    folder.write("export.csv", format!("Identifier,Full name,Status,Grade,Maximum Grade\n{rows}"));
    folder.write("roster.csv", "name\nada\nbob\n");
    for options in ["--gradebook export.csv", "", ""] {
        reported(&folder, &format!("--roster roster.csv {options}"));
        assert_eq!(totals(&folder), "ada: 3; bob: 0 + pending");
    }
}

#[test]
fn an_override_that_finds_no_row_does_not_become_a_zero() {
    let folder = graded(&["ada"], "");
    folder.write("roster.csv", "name\nada\nBobby Ray\n").write("m.csv", "contestant,override\nBobby Ray,2\n");
    folder.write("export.csv", "Student,ID,Section,Sum (2)\nAda,7,A,\nRobert Ray,8,A,\n");
    let command = format!("{REPORT} --roster roster.csv --marks m.csv --gradebook export.csv");
    folder.juror(&command).exits(0).warns("match no single row: Bobby Ray");
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (2)"), "3,");
}
