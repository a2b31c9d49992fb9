//! One upload with several authors.

use super::*;

const WITH_WORKSHEET: &str = "grade class -p sum --gradebook export.csv";
const TEAMS: [(&str, &str); 4] =
    [("Tavi Orrel", "Team Red"), ("Ilsa Pendry", "Team Red"), ("Bram Quell", "Team Blue"), ("Nola Rusk", "Team Blue")];

/// The participants are numbered from 5.
fn worksheet(people: &[(&str, &str)]) -> String {
    let mut sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n".to_owned();
    for (id, (name, group)) in (5..).zip(people) {
        sheet += &format!("Participant {id},{name},Submitted for grading,{group},,10.00\n");
    }
    sheet
}

/// Blue is right and Red is wrong. Their groups' ids are those of participants in the other team.
fn moodle_teams(settings: &str) -> Folder {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", settings).write("export.csv", worksheet(&TEAMS));
    folder.write("class/Team Blue_6_assignsubmission_file/sum.sh", SUM_SH);
    folder.write("class/Team Red_7_assignsubmission_file/sum.sh", WRONG_SH);
    folder
}

fn grades(folder: &Folder) -> String {
    column(folder, "reports/gradebook.csv", "Grade")
}

fn zipped_feedback(folder: &Folder, place: &str) -> String {
    let file = std::fs::File::open(folder.path("reports/feedback-moodle.zip")).unwrap();
    let name = format!("{place}_assignsubmission_file/feedback.txt");
    std::io::read_to_string(zip::ZipArchive::new(file).unwrap().by_name(&name).unwrap()).unwrap()
}

#[test]
fn the_number_in_a_moodle_teams_folder_is_not_a_participants() {
    let folder = moodle_teams("");
    folder.graded(WITH_WORKSHEET).expect("Nola Rusk", "AC").expect("Ilsa Pendry", "WA");
    assert_eq!(grades(&folder), "0,0,10,10");
    assert!(folder.read("reports/feedback/Nola Rusk.txt").contains("3 of 3 points"));

    let translated = worksheet(&TEAMS).replace("Identifier,Full name,Status,Group", "Tunniste,Koko nimi,Tila,Ryhmä");
    folder.write("export.csv", translated).graded(WITH_WORKSHEET);
    assert_eq!(grades(&folder), "0,0,10,10");

    let renamed = worksheet(&TEAMS).replace("Team ", "Lab ").replace("Pendry", "Blue");
    folder.write("export.csv", renamed).juror(WITH_WORKSHEET).exits(0).warns("no single row: Team Blue and Team Red");
    assert_eq!(grades(&folder), ",,,");
}

#[test]
fn a_roster_does_not_take_a_groups_number_for_a_students() {
    let folder = moodle_teams("");
    folder
        .write("roster.csv", "name,id\nIlsa Pendry,6\nBram Quell,7\n")
        .graded(&format!("{GRADE} --roster roster.csv"));
    assert_eq!(totals(&folder), "Team Blue: 3; Team Red: 0; Ilsa Pendry: 0 + pending; Bram Quell: 0 + pending");
}

#[test]
fn moodles_default_group_has_no_id() {
    let folder = moodle_teams("");
    folder.write("class/Default group_assignsubmission_file/sum.sh", "echo 3\n");
    folder.write("export.csv", worksheet(&[&TEAMS[..], &[("Odo Sand", "Default group")]].concat()));
    folder.graded(WITH_WORKSHEET);
    assert_eq!(grades(&folder), "0,0,10,10,3.33");
}

#[test]
fn an_upload_under_one_members_name_counts_for_the_team() {
    let folder = Folder::with_sum();
    folder.write("class/Tavi Orrel_5_assignsubmission_file/sum.sh", SUM_SH).write("export.csv", worksheet(&TEAMS[..2]));
    folder.graded(WITH_WORKSHEET);
    assert_eq!(grades(&folder), "10,10");
    assert!(zipped_feedback(&folder, "Ilsa Pendry_6").starts_with("Feedback for Ilsa Pendry"));
}

#[test]
fn points_are_the_teams_and_an_override_or_a_comment_is_personal() {
    let folder = moodle_teams(RUBRIC);
    folder.graded(WITH_WORKSHEET);
    enter(&folder, "Bram Quell", "description", "2");
    enter(&folder, "Tavi Orrel", "description", "1");
    enter(&folder, "Ilsa Pendry", "override", "4");
    enter(&folder, "Ilsa Pendry", "comment", "You were ill.");
    reported(&folder, "--gradebook export.csv");
    assert_eq!(grades(&folder), "2,8,10,10");
    assert!(folder.read("reports/feedback/Ilsa Pendry.txt").contains("You were ill."));
    assert!(zipped_feedback(&folder, "Team Blue_6").contains("5 of 5 points"));
    let shared = zipped_feedback(&folder, "Team Red_7") + &folder.read("reports/feedback/Tavi Orrel.txt");
    assert!(!shared.contains("ill") && !shared.contains("4 of 5"), "{shared}");
}

#[test]
fn a_row_for_the_team_counts_for_each_member() {
    let folder = moodle_teams("");
    folder.graded(GRADE);
    enter(&folder, "Team Red", "override", "1.5");
    reported(&folder, "--gradebook export.csv");
    assert_eq!(grades(&folder), "5,5,10,10");
    enter(&folder, "Tavi Orrel", "override", "3");
    reported(&folder, "--gradebook export.csv");
    assert_eq!(grades(&folder), "10,5,10,10");
}

#[test]
fn teams_outlast_report_and_only_and_follow_a_new_worksheet() {
    let folder = moodle_teams("");
    folder.graded(WITH_WORKSHEET);
    let first = folder.read("reports/results.json");
    reported(&folder, "");
    assert_eq!(totals(&folder), "Bram Quell: 3; Nola Rusk: 3; Tavi Orrel: 0; Ilsa Pendry: 0");
    reported(&folder, "--gradebook export.csv");
    assert_eq!(folder.read("reports/results.json"), first);

    folder.write("class/Team Red_7_assignsubmission_file/sum.sh", "echo 3\n");
    folder.write("export.csv", worksheet(&TEAMS).replace("Team Blue,,10.00\nP", "Team Red,,10.00\nP"));
    folder.graded(&format!("{WITH_WORKSHEET} --only 'Ilsa Pendry'"));
    assert_eq!(grades(&folder), "3.33,3.33,3.33,10");
}

#[test]
fn canvas_teammates_stay_empty_until_a_roster_names_the_teams() {
    let folder = Folder::with_sum();
    folder.write("class/teamred_101_9001_sum.sh", SUM_SH).write("class/teamblue_103_9002_sum.sh", "echo 3\n");
    let rows = "\"Orrel, Tavi\",101,A,\n\"Pendry, Ilsa\",102,A,\n\"Quell, Bram\",103,A,\n\"Rusk, Nola\",104,A,\n";
    folder.write("export.csv", format!("Student,ID,Section,Sum (501)\n{rows}"));
    folder.juror(WITH_WORKSHEET).exits(0).warns("may have handed in: Pendry, Ilsa and Rusk, Nola");
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (501)"), "3,,1,");
    for roster in [
        "name,team\nTavi Orrel,Team Red\nIlsa Pendry,Team Red\nBram Quell,Team Blue\nNola Rusk,Team Blue\n",
        "name,id,team\nTavi Orrel,101,1\nIlsa Pendry,102,1\nBram Quell,103,2\nNola Rusk,104,2\n",
        "id,team\n101,red\n102,Red\n103,blue\n104,blue\n",
    ] {
        folder.write("roster.csv", roster);
        reported(&folder, "--gradebook export.csv --roster roster.csv");
        assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (501)"), "3,3,1,1", "{roster}");
    }
}

#[test]
fn a_rosters_team_shares_one_upload_but_not_one_of_two() {
    let folder = graded(&["ada", "owls"], "");
    folder.write("class/eve.sh", WRONG_SH).write("class/fay.sh", "echo 3\n");
    folder.write("roster.csv", "name,team\nada,a\nbob,a\ncyd,Owls\ndan,Owls\neve,e\nfay,e\ngil,e\nhal,-\nivy,\n");
    folder.juror(&format!("{GRADE} --roster roster.csv")).exits(0).warns("the team e has several uploads: eve and fay");
    assert_eq!(totals(&folder), "ada: 3; bob: 3; eve: 0; fay: 1; cyd: 3; dan: 3; gil: 0 + pending; hal: 0; ivy: 0");
}

#[test]
fn teammates_are_not_identical_sources() {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", RUBRIC).write("class/submission_1/a.sh", SUM_SH);
    folder.write("class/submission_metadata.yml", "submission_1:\n  :submitters:\n  - :name: Ada\n  - :name: Bo\n");
    let ran = folder.juror(GRADE).exits(0);
    assert!(!(ran.stderr + &folder.read("reports/summary.md")).contains("identical"));
    enter(&folder, "Bo", "description", "2");
    assert_eq!(reported(&folder, ""), "Ada,5,5\nBo,5,5\n");
    folder.write("class/cy.sh", SUM_SH).juror(GRADE).exits(0).warns("identical sources: Ada, Bo and cy");
}

#[test]
fn a_teams_name_may_be_typed_in_several_ways() {
    let folder = graded(&["ada"], "");
    folder.write("roster.csv", "name,team\nada,Zoë Owls\nbob,zoe\u{308}  owls\ncyd,Zoë Owls.\ndan,Larks\n");
    reported(&folder, "--roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3; bob: 3; cyd: 0 + pending; dan: 0");
}

#[test]
fn a_word_for_having_no_team_is_no_team() {
    let folder = graded(&["ada"], "");
    folder.write("roster.csv", "name,team\nada,No team\nbob,No team\n");
    assert_eq!(reported(&folder, "--roster roster.csv"), "ada,3,3\nbob,0,0\n");
}

#[test]
fn a_number_that_is_a_teams_and_an_outsiders_id_is_not_guessed() {
    let folder = graded(&["1", "2"], "");
    folder.write("roster.csv", "name,id,team\nada,1,1\nbob,2,1\ncyd,3,2\n");
    folder.juror(&format!("{REPORT} --roster roster.csv")).exits(0).warns("both teams' and people's ids");
    assert_eq!(totals(&folder), "1: 3; 2: 3; ada: 0 + pending; bob: 0 + pending; cyd: 0 + pending");
    folder.write("named/team 1.sh", SUM_SH).write("named/team 2.sh", WRONG_SH);
    folder.graded("grade named -p sum --roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3; bob: 3; cyd: 0");
}

#[test]
fn a_teammate_does_not_vanish_in_silence_when_the_upload_changes() {
    let folder = graded(&["ada"], "");
    folder.write("roster.csv", "name,team\nada,red\nbob,red\n");
    reported(&folder, "--roster roster.csv");
    folder.write("class/ada.sh", WRONG_SH).juror(GRADE).exits(0).warns("no longer shared among ada and bob");
}
