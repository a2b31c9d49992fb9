//! Follows docs/teachers.md block by block.

use crate::support::*;
use crate::uploads::zip;

/// `@` stands for a grade.
const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n\
    Participant 1,Ada Lovelace,Submitted,@,100.00,2026-03-01 20:00\n\
    Participant 2,Bob Ray,Submitted,@,100.00,2026-03-02 08:00\n\
    Participant 3,Cyd Fox,Submitted,@,100.00,2026-03-01 20:00\n\
    Participant 4,Dan Poe,No submission,@,100.00,-\n";

#[test]
fn the_teachers_guide_leads_to_a_gradebook_and_feedback() {
    let folder = Folder::new();
    folder.case("tests/1", "1 2\n", "3\n").case("tests/2", "5 7\n", "12\n").case("tests/3", "4 0\n", "4\n");
    let download = zip(&[
        ("Ada Lovelace_1_assignsubmission_file/sum.sh", SUM_SH.as_bytes()),
        ("Ada Lovelace_1_assignsubmission_file/about.txt", b"It adds.\n"),
        ("Bob Ray_2_assignsubmission_file/sum.sh", SUM_SH.as_bytes()),
        ("Cyd Fox_3_assignsubmission_file/first.sh", b"echo 0\n"),
        ("Cyd Fox_3_assignsubmission_file/second.sh", SUM_SH.as_bytes()),
    ]);
    folder.write("download.zip", download).write("export.csv", WORKSHEET.replace('@', ""));

    let page = std::fs::read_to_string(repository("docs/teachers.md")).unwrap();
    let (mut codes, mut printed) = (Vec::new(), String::new());
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) => drop(folder.write(text.lines().next().unwrap().strip_prefix("# ").unwrap(), text)),
            ("csv", text) => drop(folder.write("reports/marks.csv", text)),
            ("sh", line) => {
                let ran = folder.juror(line.trim_end().strip_prefix("juror ").unwrap());
                codes.push(ran.code);
                printed = ran.stdout;
            }
            ("text", shown) => assert!(printed.contains(shown), "{shown} is not in\n{printed}"),
            (kind, _) => panic!("a block of {kind:?} is not tested"),
        }
    }
    assert_eq!(codes, [Some(3), Some(0), Some(3), Some(3), Some(0)]);
    let filled =
        ["100", "72", "80", "0"].iter().fold(WORKSHEET.to_owned(), |sheet, grade| sheet.replacen('@', grade, 1));
    assert_eq!(folder.read("reports/gradebook.csv"), filled);
    assert!(folder.read("reports/feedback/Ada Lovelace.txt").contains("Clear and short."));
    for name in page.split('`').filter(|name| name.starts_with("reports/")) {
        assert!(folder.path(name).exists(), "{name}");
    }
}
