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
        "Student,ID,Section,Quiz (1),Sum (2)\n  Points Possible,,,5,10\n\"Lovelace, Ada\",7,A,4,@\nBob Ray,8,A,1,EX\n",
        "Last Name\tFirst Name\tUsername\tHW [Total Pts: 10 Score] |55\nLovelace\tAda\tal\t@\n",
        "Username,HW Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#ada.lovelace,@,#\n",
    ] {
        fills(&folder, "", export, "10");
    }
    let two = "Student,ID,Section,A (1),B (2)\nAda Lovelace,7,A,,@\nBob Ray,8,A,,0\n";
    fills(&folder, "--gradebook-column b", two, "3");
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
