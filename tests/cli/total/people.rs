//! Who is who from one assignment to the next.

use super::*;

const WITH_ROSTER: &str = "total hw1/reports hw2/reports --roster roster.csv";

fn grade_moodle(folder: &Folder, assignment: &str, uploads: &[(&str, usize)]) {
    for &(owner, passed) in uploads {
        hand_in(folder, assignment, &[(&format!("{owner}_assignsubmission_file/sum"), passed)]);
    }
    grade_with(folder, assignment, "").exits(0);
}

#[test]
fn spellings_and_unicode_forms_are_one_person() {
    let folder = term(&[&[("Kővári Gábor", 3), ("Zoë Li", 1)], &[("gabor_kovari", 2), ("Li, Zoe\u{308}", 3)]]);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["Kővári Gábor: 3, 2, 5", "Zoë Li: 1, 3, 4"]);
}

#[test]
fn moodle_ids_hold_for_one_assignment() {
    let folder = Folder::with_sum();
    grade_moodle(&folder, "hw1", &[("Ada King_11", 3), ("Bob Ray_12", 1), ("Cyd Fox_13", 2)]);
    grade_moodle(&folder, "hw2", &[("Ada King_12", 2), ("Bob Ray_13", 0)]);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["Ada King: 3, 2, 5", "Bob Ray: 1, 0, 1", "Cyd Fox: 2, missing, 2"]);
}

#[test]
fn moodle_namesakes_wait_for_the_roster_to_tell_them_apart() {
    let folder = Folder::with_sum();
    grade_moodle(&folder, "hw1", &[("Ann Lee_11", 3), ("Ann Lee_12", 1), ("Bob Ray_13", 2)]);
    grade_moodle(&folder, "hw2", &[("Ann Lee_12", 2), ("Ann Lee_11", 0), ("Bob Ray_23", 2)]);
    folder.juror(TWO).exits(0).warns("a column `name in hw2`");
    let totals = sheet(&folder, &["total"]);
    assert_eq!(totals.iter().filter(|row| row.starts_with("Ann Lee") && row.ends_with("pending")).count(), 4);
    assert_eq!(totals[4..], ["Bob Ray: 4"]);

    let rows = "Ann Lee,s1,Ann Lee (11),Ann Lee (12)\nAnn Lee,s2,Ann Lee (12),Ann Lee (11)\nBob Ray,s3,,\n";
    folder.write("roster.csv", format!("name,id,name in hw1,Name in HW2\n{rows}")).juror(WITH_ROSTER).exits(0);
    assert_eq!(scores(&folder), ["Ann Lee (s1): 3, 2, 5", "Ann Lee (s2): 1, 0, 1", "Bob Ray: 2, 2, 4"]);
}

#[test]
fn anonymous_uploads_are_not_joined_by_their_numbers() {
    let folder = Folder::with_sum();
    grade_moodle(&folder, "hw1", &[("Participant_11", 3)]);
    grade_moodle(&folder, "hw2", &[("Participant_11", 2)]);
    folder.juror(TWO).exits(0);
    let expected = ["Participant 11 in hw1: 3, unmatched, pending", "Participant 11 in hw2: unmatched, 2, pending"];
    assert_eq!(scores(&folder), expected);
}

#[test]
fn canvas_ids_hold_for_the_term() {
    let folder = term(&[
        &[("leeann_101_9001_sum", 3), ("leeann_102_9002_sum", 1), ("raybob_103_9003_sum", 2)],
        &[("leeann_102_9004_sum", 2), ("leeann_104_9005_sum", 3), ("raybob_103_9006_sum", 1)],
    ]);
    folder.juror(TWO).exits(0);
    let expected =
        ["leeann (101): 3, missing, 3", "leeann (102): 1, 2, 3", "leeann (104): missing, 3, 3", "raybob: 2, 1, 3"];
    assert_eq!(scores(&folder), expected);
}

#[test]
fn a_canvas_upload_that_may_be_a_groups_holds_up_the_absent() {
    let folder = term(&[&[("kingada_101_9001_sum", 3), ("raybob_103_9003_sum", 2)], &[("pandas_101_9004_sum", 2)]]);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["kingada: 3, 2, 5", "raybob: 2, unmatched, pending"]);
}

#[test]
fn one_of_two_namesakes_is_not_guessed_in_any_order() {
    let folder = term(&[&[("Ann Lee", 1), ("Bob Ray", 1)], &[("Ann Lee (s101)", 2), ("Bob Ray", 1)]]);
    grade(&folder, "hw3", &[("Ann Lee (s101)", 3), ("Ann Lee (s102)", 0), ("Bob Ray", 1)]);
    for command in [THREE, "total hw3/reports hw2/reports hw1/reports"] {
        folder.juror(command).exits(0);
        let rows = sheet(&folder, &["total"]);
        let settled: Vec<&String> = rows.iter().filter(|row| !row.ends_with("pending")).collect();
        assert_eq!(settled, ["Bob Ray: 3"]);
    }
}

#[test]
fn a_similar_name_holds_up_a_zero_until_the_roster_settles_it() {
    let folder = term(&[&[("Ada King", 3), ("Robert Ray", 1)], &[("Ada King", 3), ("Bob Ray", 2)]]);
    folder
        .juror(TWO)
        .exits(0)
        .warns("hw2: there is no total for Robert Ray, whose work may be that of Bob Ray")
        .warns("--roster");
    let expected = ["Ada King: 3, 3, 6", "Bob Ray: unmatched, 2, pending", "Robert Ray: 1, unmatched, pending"];
    assert_eq!(scores(&folder), expected);

    folder.write("roster.csv", "name,id\nRobert Ray,Bob Ray\nAda King,\nDan Poe,\n").juror(WITH_ROSTER).exits(0);
    assert_eq!(scores(&folder), ["Robert Ray: 1, 2, 3", "Ada King: 3, 3, 6", "Dan Poe: missing, missing, 0"]);
    assert_eq!(sheet(&folder, &["notes"])[0], "Robert Ray: hw2: as Bob Ray");

    folder.write("roster.csv", "name\nRobert Ray\nAda King\nBob Ray\n").juror(WITH_ROSTER).exits(0);
    assert_eq!(scores(&folder), ["Robert Ray: 1, missing, 1", "Ada King: 3, 3, 6", "Bob Ray: missing, 2, 2"]);
}

#[test]
fn one_who_left_and_one_who_came_are_two_people_unless_a_name_is_a_handle() {
    let folder = term(&[&[("Ada King", 3), ("Bob Ray", 1)], &[("Ada King", 3), ("Cyd Fox", 2)]]);
    folder.juror(TWO).exits(0).warns("Bob Ray and Cyd Fox each miss assignments");
    assert_eq!(scores(&folder), ["Ada King: 3, 3, 6", "Bob Ray: 1, missing, 1", "Cyd Fox: missing, 2, 2"]);

    folder.write("roster.csv", "name\nAda King\nBob Ray\n").juror(WITH_ROSTER).exits(0).warns("matches Cyd Fox");
    assert_eq!(scores(&folder)[1], "Bob Ray: 1, unmatched, pending");

    grade(&folder, "hw3", &[("Ada King", 3), ("xxcoder", 2)]);
    folder.juror("total hw1/reports hw3/reports").exits(0);
    assert_eq!(sheet(&folder, &["hw3", "notes"])[1], "Bob Ray: unmatched, hw3: may be xxcoder");
}

#[test]
fn an_assignments_own_roster_tells_its_handles_and_teams() {
    let folder = term(&[&[("Ada King", 3), ("Bob Ray", 1), ("Cyd Fox", 0), ("Dan Poe", 1)]]);
    hand_in(&folder, "hw2", &[("xxcoder", 1), ("red", 2)]);
    folder.write("teams.csv", "name,id,team\nAda King,xxcoder,\nBob Ray,b2,red\nCyd Fox,c3,red\nDan Poe,d4,\n");
    grade_with(&folder, "hw2", "--roster teams.csv").exits(0);
    folder.juror(TWO).exits(0);
    assert_eq!(
        scores(&folder),
        ["Ada King: 3, 1, 4", "Bob Ray: 1, 2, 3", "Cyd Fox: 0, 2, 2", "Dan Poe: 1, missing, 1"]
    );
}

#[test]
fn the_terms_roster_shares_a_teams_work_and_says_who_had_none() {
    let folder = term(&[&[("Ada King", 3), ("Bob Ray", 1), ("Cyd Fox", 2)], &[("Team Red", 2)]]);
    folder.juror(TWO).exits(0).prints("4 contestants, 4 with no total yet");

    let roster = "name,name in hw2\nAda King,Team Red\nBob Ray,team red\nCyd Fox,missing\n";
    folder.write("roster.csv", roster).juror(WITH_ROSTER).exits(0);
    assert_eq!(scores(&folder), ["Ada King: 3, 2, 5", "Bob Ray: 1, 2, 3", "Cyd Fox: 2, missing, 2"]);

    folder.write("roster.csv", roster.replace("team red", "Team Blue"));
    folder.juror(WITH_ROSTER).exits(2).warns("roster.csv: line 3: no single row of hw2 is called Team Blue");
}

#[test]
fn work_that_only_a_name_ties_to_one_of_two_namesakes_counts_for_neither() {
    let folder = term(&[&[("Li Wei", 1), ("Wei Li", 2), ("Bob Ray", 3)], &[("Li Wei", 3), ("Bob Ray", 3)]]);
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["Bob Ray: 3, 3, 6", "Li Wei: 1, unmatched, pending", "Wei Li: 2, unmatched, pending"]);
}

#[test]
fn nobody_gets_zero_for_an_assignment_whose_names_are_all_others() {
    let folder = term(&[&[("ada", 3), ("bob", 1)], &[("xxcoder", 3), ("quux", 2)]]);
    folder.juror(TWO).exits(0).prints("4 contestants, 4 with no total yet");
    folder.write("roster.csv", "name\nada\nbob\ncyd\n").juror(WITH_ROSTER).exits(0);
    assert_eq!(scores(&folder)[2], "cyd: missing, unmatched, pending");
}

#[test]
fn a_name_that_fills_someones_only_gap_holds_up_their_zero() {
    let class = [("Ada King", 3), ("Bob Ray", 1)];
    let folder = term(&[&class, &[("Ada King", 3), ("Red Pandas", 2)], &class]);
    folder.juror(THREE).exits(0);
    assert_eq!(sheet(&folder, &["hw2", "total"])[..2], ["Ada King: 3, 9", "Bob Ray: unmatched, pending"]);
}

#[test]
fn the_addresses_in_moodles_worksheets_tell_namesakes_apart_in_teams_too() {
    let folder = Folder::with_sum();
    let header = "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade\n";
    let worksheet = |first_id: usize, groups: [&str; 3]| {
        let people = ["Ann Lee,a@x.org", "Ann Lee,b@x.org", "Bob Ray,c@x.org"].into_iter().zip(groups);
        let row = |(id, (person, group))| format!("Participant {id},{person},Submitted for grading,{group},,10\n");
        (first_id..).zip(people).map(row).fold(header.to_owned(), |sheet, row| sheet + &row)
    };
    for (assignment, first_id, groups) in [("hw1", 11, ["Red", "Red", "Blue"]), ("hw2", 12, ["Blue", "Red", "Red"])] {
        hand_in(
            &folder,
            assignment,
            &[("Red_1_assignsubmission_file/sum", 3), ("Blue_2_assignsubmission_file/sum", 1)],
        );
        folder.write("worksheet.csv", worksheet(first_id, groups));
        grade_with(&folder, assignment, "--gradebook worksheet.csv").exits(0);
    }
    folder.juror(TWO).exits(0);
    assert_eq!(scores(&folder), ["Ann Lee (a@x.org): 3, 1, 4", "Ann Lee (b@x.org): 3, 3, 6", "Bob Ray: 1, 3, 4"]);
}

#[test]
fn a_teammate_by_the_terms_roster_gets_no_zero() {
    let folder = term(&[&[("ada", 3), ("bob", 3), ("cy", 3)], &[("ada", 2)]]);
    folder.write("teams.csv", "name,team\nada,red\nbob,Red\ncy,blue\n");
    folder.juror(&format!("{TWO} --roster teams.csv")).exits(0).warns("for bob, whose work may be that of ada");
    assert_eq!(scores(&folder), ["ada: 3, 2, 5", "bob: 3, unmatched, pending", "cy: 3, missing, 3"]);
}

#[test]
fn the_id_in_the_sheet_is_the_same_wherever_the_roster_has_its_email_column() {
    let folder = term(&[&[("ada", 3), ("bob", 3)], &[("ada", 2)]]);
    folder.write("roster.csv", "email,id,name\na@x.org,007,ada\nb@x.org,,bob\n");
    folder.juror(&format!("{TWO} --roster roster.csv")).exits(0);
    assert_eq!(sheet(&folder, &["id"]), ["ada: 007", "bob: b@x.org"]);
}
