//! Entries that the format ignores, and links to nothing.

use super::{GRADE, MODERN, with_secrets};
use crate::support::{Folder, SUM_SH};
use std::os::unix::fs::symlink;

#[test]
fn entries_with_illegal_names_are_absent_and_noted() {
    for metadata in ["", MODERN] {
        let folder = with_secrets(metadata);
        for case in ["-old", "1 copy", "b (2)/1"] {
            folder.case(&format!("sum/data/secret/{case}"), "1 1\n", "9\n");
        }
        folder
            .write("sum/submissions/accepted/sum copy.sh", "echo 0\n")
            .write("sum/input_validators/-v.sh", "exit 43\n");
        folder.juror("verify sum").exits(0).prints("data/secret/-old.in");
        folder.juror(GRADE).exits(0).warns("ignores these for their names");
        assert_eq!(folder.results().cases("right"), "AC AC AC AC");
    }
}

#[test]
fn a_link_to_nothing_is_shown_with_its_target() {
    for link in ["input_validators/v/shared.h", "input_validators/w.sh", "data/secret/c", "data/secret/a/2.in"] {
        let folder = with_secrets(MODERN);
        folder.write("sum/input_validators/v/v.c", "#include \"shared.h\"\nint main(void) { return 42; }\n");
        if !link.ends_with(".h") {
            folder.write("sum/input_validators/v/shared.h", "");
        }
        symlink("../gone/file", folder.path(&format!("sum/{link}"))).unwrap();
        let ran = folder.juror("verify sum");
        assert!(matches!(ran.code, Some(1 | 2)), "{link}");
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(&format!("sum/{link}: this is a link to ../gone/file")), "{said}");
    }
}

#[test]
fn a_header_beside_a_checker_may_not_lead_to_nothing() {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "checker = { program = 'check.c', protocol = 'testlib' }\n");
    folder.write("sum/check.c", "#include \"shared.h\"\nint main(void) { return 0; }\n").write("ada.sh", SUM_SH);
    symlink("gone.h", folder.path("sum/shared.h")).unwrap();
    folder.juror("grade ada.sh -p sum").exits(3);
    folder.results().unjudged("ada", "sum/shared.h: this is a link to gone.h");
}
