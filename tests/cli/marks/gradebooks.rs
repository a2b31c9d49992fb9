use super::*;

/// `@` stands for an empty cell that is to get `grade`.
#[track_caller]
fn fills(folder: &Folder, options: &str, export: &str, grade: &str) {
    folder.write("export.csv", export.replace('@', ""));
    reported(folder, &format!("--gradebook export.csv {options}"));
    assert_eq!(folder.read("reports/gradebook.csv"), export.replace('@', grade));
}

#[test]
fn each_systems_export_is_filled_and_scaled() {
    let folder = graded(&["Ada Lovelace"], "");
    for export in [
        "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Ada Lovelace,Submitted,@,10.00\n",
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Ada Lovelace;Abgegeben;@;10,00\n",
        "Student,ID,Section,Sum (2)\n  Points Possible,,,10\n\"Lovelace, Ada\",7,A,@\nBob Ray,8,A,EX\n",
        "Last Name\tFirst Name\tUsername\tHW [Total Pts: 10 Score] |55\nLovelace\tAda\tal\t@\n",
        "Username,HW Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#ada.lovelace,@,#\n",
    ] {
        fills(&folder, "", export, "10");
    }
    folder.write("export.csv", "Student,ID,Section,A (1),B (2)\nAda Lovelace,7,A,,\nBob Ray,8,A,,\n");
    reported(&folder, "--gradebook export.csv --gradebook-column b");
    assert_eq!(column(&folder, "reports/gradebook.csv", "B (2)"), "3,0");
    folder.juror(&format!("{REPORT} --gradebook export.csv")).exits(2).warns("--gradebook-column");
    folder.juror(&format!("{REPORT} --gradebook reports/gradebook.csv")).exits(2).warns("would replace");
    folder.write("export.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ada Lovelace,,n/a\n");
    folder.juror(&format!("{REPORT} --gradebook export.csv")).exits(2).warns("is not a number");
}

#[test]
fn no_cell_is_filled_while_its_grade_is_in_doubt() {
    let export = "Student,ID,Section,Sum (2)\nAda,7,A,1\nBob,8,A,@\n";
    fills(&graded(&["ada"], RUBRIC), "", export, "0");
    fills(&graded(&["stranger"], ""), "", export, "");
}

#[test]
fn a_worksheet_gives_the_time_of_an_upload() {
    let folder = graded(&["ada"], "");
    folder
        .write("config.toml", "[deadline]\ntime = \"2024-06-11 20:00 +02:00\"\nzone = \"Europe/Paris\"\npenalty = 1\n");
    let export = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
                  Participant 7,Ada,Submitted,@,100.00,\"Tuesday, 11 June 2024, 8:50 PM\",-\n";
    fills(&folder, "", export, "66.67");
}

#[test]
fn a_worksheets_columns_may_be_in_any_order() {
    let folder = graded(&["Ada Lovelace"], "");
    for export in [
        "Maximum Grade,Grade,Status,Full name,Identifier\n10.00,@,Submitted,Ada Lovelace,Participant 7\n",
        "Vollständiger Name;Bestwertung;ID;Bewertung;Status\nAda Lovelace;10,00;Teilnehmer/in7;@;Abgegeben\n",
    ] {
        fills(&folder, "", export, "10");
    }
}

#[test]
fn a_name_settles_an_id_that_two_numberings_share() {
    let folder = Folder::with_sum();
    folder.write("class/rayada_7_1_sum.sh", SUM_SH).graded("grade class -p sum");
    fills(&folder, "", "Student,ID,SIS User ID,Sum (2)\nAda Ray,7,8,@\nBob Fox,9,7,EX\n", "3");
}

#[test]
fn a_worksheet_ties_namesakes_to_the_roster() {
    let folder = Folder::with_sum();
    folder.write("class/Jane Doe_7_assignsubmission_file/sum.sh", SUM_SH).graded("grade class -p sum");
    folder.write("roster.csv", "name,id\nJane Doe,A1\nJane Doe,B2\n");
    let export = "Identifier,Full name,ID number,Grade,Maximum Grade\n\
                  Participant 7,Jane Doe,B2,@,10\nParticipant 8,Jane Doe,A1,0,10\n";
    fills(&folder, "--roster roster.csv", export, "10");
}

#[test]
fn canvas_gets_back_only_this_assignment_and_keeps_the_unassigned() {
    let folder = Folder::with_sum();
    folder.write("class/orreltavi_101_9001_sum.sh", SUM_SH).write(
        "export.csv",
        "Student,ID,SIS Login ID,Section,Notes,Essay (500),sum (501),Final Score\n,,,,,Manual Posting,,\n\
         Points Possible,,,,,5.00,10.00,(read only)\n\"Orrel, Tavi\",101,torrel,A,ill,,N/A,0\n\
         \"Pendry, Ilsa\",102,ipendry,A,,3.00,N/A,60\n",
    );
    let ran = folder.juror("grade class -p sum --gradebook export.csv").exits(0);
    assert!(!ran.stderr.contains("having a grade"), "{}", ran.stderr);
    assert_eq!(
        folder.read("reports/gradebook.csv"),
        "Student,ID,SIS Login ID,Section,sum (501)\n,,,,\nPoints Possible,,,,10.00\n\
         \"Orrel, Tavi\",101,torrel,A,10\n\"Pendry, Ilsa\",102,ipendry,A,N/A\n"
    );
}

#[test]
fn canvas_text_links_and_names_with_underscores_find_their_rows() {
    let folder = Folder::with_sum();
    folder.write("class/pendryilsa_102_text.html", "<p>print(int(input()) + 1)</p>");
    folder.write("class/quellbram_LATE_103_link.html", "<a href=\"https://example.org/x\">here</a>");
    folder.write("class/team_a_104_9002_sum.sh", SUM_SH).write("class/orreltavi_101_text.html", "<p>Sorry.</p>");
    let rows = "Tavi Orrel,101,A,\nIlsa Pendry,102,A,\nBram Quell,103,A,\nNola Rusk,104,A,\n";
    folder.write("export.csv", format!("Student,ID,Section,Sum (501)\n{rows}"));
    let ran = folder.juror("grade class -p sum --gradebook export.csv").exits(3);
    assert!(!ran.stderr.contains("match no"), "{}", ran.stderr);
    folder.results().unjudged("pendryilsa", "looks like source").unjudged("quellbram", "holds a link");
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (501)"), "0,,,3");
}

/// Grades torrel, who earns 1 of 3 points.
fn blackboard_class() -> Folder {
    let folder = Folder::with_sum();
    folder.write("class/Sum_torrel_attempt_2026-03-01-10-00-00_sum.sh", "echo 3\n").graded(GRADE);
    folder
}

#[test]
fn a_blackboard_maximum_may_have_thousands_and_quoting_stays() {
    let folder = blackboard_class();
    for (maximum, grade) in
        [("3,000", "1000"), ("1.000", "333,33"), ("1 500", "500"), ("1,000.5", "333.5"), ("1,5", "0,5")]
    {
        let export = format!("\"Username\",\"Sum [Total Pts: {maximum} Score] |77\"\n\"torrel\",\"@\"\n");
        fills(&folder, "", &export, grade);
    }
    folder.write("export.csv", "Username\tSum [Total Pts: 1,125 Score] |77\ntorrel\t\n");
    folder.juror(&format!("{REPORT} --gradebook export.csv")).exits(2).warns("thousands or decimals");
}

#[test]
fn a_blackboard_column_that_does_not_take_points_is_refused_by_its_type() {
    let folder = blackboard_class();
    for kind in ["Percentage", "Letter", "Complete/Incomplete", "Text"] {
        folder.write("export.csv", format!("Username,Sum [Total Pts: 20 {kind}] |77\ntorrel,\n"));
        folder.juror(&format!("{REPORT} --gradebook export.csv")).exits(2).warns(&format!("of the type {kind}"));
    }
}

#[test]
fn blackboards_calculated_columns_take_no_grade() {
    let export = "Username,Weighted Total [Total Pts: up to 0 Percentage] |75,Total [Totaal punten: maximaal 30 Score] |76,\
                  Week 1 [Total Pts: 30 Score] |77\ntorrel,,,@\n";
    fills(&blackboard_class(), "", export, "10");
}

#[test]
fn a_blind_worksheet_is_filled_by_its_numbers_and_a_row_of_totals_is_nobodys() {
    for (place, export) in [
        ("Participant_7", "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,@,3\nTotal,,,3\n"),
        ("Teilnehmerin_7", "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Abgegeben,@,3\n"),
        ("Ada Lee_7", "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,@,3\n"),
        ("Owls_9", "Identifier,Status,Group,Grade,Maximum Grade\nParticipant 7,Submitted,Owls,@,3\n"),
    ] {
        let folder = Folder::with_sum();
        folder.write(&format!("class/{place}_assignsubmission_file/sum.sh"), SUM_SH).graded(GRADE);
        fills(&folder, "", export, "3");
    }
}
