//! A name reaches its bearer, and nobody else.

use super::*;
use std::fs;

#[test]
fn a_row_does_not_pass_to_the_namesake_who_remains() {
    let folder = Folder::with_sum();
    for id in [11, 12] {
        folder.write(&format!("class/Ann Lee_{id}_assignsubmission_file/sum.sh"), SUM_SH);
    }
    folder.graded(GRADE);
    enter(&folder, "Ann Lee (11)", "override", "0");
    enter(&folder, "Ann Lee (11)", "comment", "Copied.");
    fs::remove_dir_all(folder.path("class/Ann Lee_11_assignsubmission_file")).unwrap();
    folder.juror(GRADE).exits(0).warns("\"Ann Lee (11)\" matches no single contestant");
    assert_eq!(totals(&folder), "Ann Lee: 3");
    assert!(!folder.read("reports/feedback/Ann Lee.txt").contains("Copied."));
    enter(&folder, "Ann Lee (12)", "override", "2");
    assert_eq!(reported(&folder, ""), "Ann Lee,2,2\n");

    folder.write("m.csv", "contestant,override\nann lee (11),0\n");
    assert_eq!(reported(&folder, "--marks m.csv --out reports"), "Ann Lee,3,3\n");
}

#[test]
fn a_row_does_not_pass_to_someone_with_a_similar_name() {
    for (gone, remains) in [("Li Wei", "Wei Li"), ("ada", "Ada"), ("Zoë", "Zoe")] {
        let folder = graded(&[gone, remains], "");
        enter(&folder, gone, "override", "0");
        folder.write("m.csv", format!("contestant,override\n{gone},0\n"));
        fs::remove_file(folder.path(&format!("class/{gone}.sh"))).unwrap();
        for options in ["--marks m.csv", "--marks m.csv", ""] {
            folder.juror(&format!("{GRADE} {options}")).exits(0).warns("matches no single contestant");
            assert_eq!(totals(&folder), format!("{remains}: 3"));
        }
    }
}

#[test]
fn a_row_stays_with_its_upload_when_a_namesake_arrives() {
    let folder = Folder::with_sum();
    folder.write("class/Ann Lee_11_assignsubmission_file/sum.sh", SUM_SH).graded(GRADE);
    enter(&folder, "Ann Lee", "override", "1");
    folder.write("class/Ann Lee_12_assignsubmission_file/sum.sh", SUM_SH).graded(GRADE);
    assert_eq!(totals(&folder), "Ann Lee (11): 1; Ann Lee (12): 3");
}

#[test]
fn a_name_never_matches_against_a_conflicting_id() {
    let folder = Folder::with_sum();
    let metadata = "submission_1:\n  :submitters:\n  - :name: Ann Lee\n    :sid: 1101\n";
    folder.write("class/submission_1/a.sh", SUM_SH).write("class/submission_metadata.yml", metadata);
    folder.write("roster.csv", "name,id\nAnn Lee,1202\n").graded(&format!("{GRADE} --roster roster.csv"));
    assert_eq!(totals(&folder), "Ann Lee: 3; Ann Lee (1202): 0 + pending");

    folder.write("moodle/Ann Lee_11_assignsubmission_file/a.sh", SUM_SH);
    folder.write("moodle/Bob Ray_13_assignsubmission_file/a.sh", SUM_SH);
    folder.write("roster.csv", "name,id\nAnn Lee,12\nBob Ray,13\n");
    let rows = "Participant 11,Cyd Fox,,3\nParticipant 12,Ann Lee,,3\nParticipant 13,Bob Ray,,3\n";
    folder.write("export.csv", format!("Identifier,Full name,Grade,Maximum Grade\n{rows}"));
    folder.graded("grade moodle -p sum --roster roster.csv --gradebook export.csv");
    assert_eq!(totals(&folder), "Ann Lee: 3; Bob Ray: 3; Ann Lee (12): 0 + pending");
    assert_eq!(column(&folder, "reports/gradebook.csv", "Grade"), ",,3");
}

#[test]
fn people_whose_names_mirror_each_other_get_their_own_grades() {
    let folder = graded(&["Li Wei"], "");
    folder.write("class/Wei Li.sh", WRONG_SH);
    folder.write("export.csv", "Student,ID,Section,Sum (2)\n\"Li, Wei\",7,A,\n\"Wei, Li\",8,A,\n");
    folder.graded(&format!("{GRADE} --gradebook export.csv"));
    assert_eq!(column(&folder, "reports/gradebook.csv", "Sum (2)"), "0,3");
}

#[test]
fn names_and_comments_keep_their_spaces_and_joiners() {
    let names = ["山田\u{3000}太郎", "Ann\u{a0}Lee", "علی\u{200c}رضا", "bell\u{7}", "007", " =x"];
    let folder = graded(&names, "");
    let comment = "Très bien\u{a0}!";
    for written in ["山田\u{3000}太郎", "Ann\u{a0}Lee", "علی\u{200c}رضا", r"bell\x07", "007", "' =x"] {
        enter(&folder, written, "override", "1");
        enter(&folder, written, "comment", comment);
    }
    // As a spreadsheet saves it.
    let sheet = folder.read("reports/marks.csv").replace("\n007,", "\n7,");
    folder.write("reports/marks.csv", &sheet).juror(REPORT).exits(0).prints("Ann\u{a0}Lee");
    assert_eq!(column(&folder, "reports/grades.csv", "total"), "1,1,1,1,1,1");
    assert_eq!(folder.read("reports/marks.csv"), sheet);
    for name in &names[..3] {
        for extension in ["txt", "html"] {
            let feedback = folder.read(&format!("reports/feedback/{name}.{extension}"));
            assert!(feedback.contains(name) && feedback.contains(comment), "{feedback}");
        }
    }
}

#[test]
fn a_dry_run_shows_names_as_they_are_written() {
    let folder = Folder::with_sum();
    folder.write("class/Li\u{3000}Wei/a.sh", SUM_SH).write("class/bob\x1b/a.sh", SUM_SH);
    folder.juror(&format!("{GRADE} --dry-run")).exits(0).prints("Li\u{3000}Wei\n").prints("bob\\x1B\n");
}
