//! What is handed in does not change how the tests are read for others.

use crate::support::*;
use crate::uploads::zip;

const INC_SH: &str = "read a; echo $((a + 1))\n";

/// The one problem `tests`, with its cases in two subfolders.
fn grouped_tests(first: &str, second: &str) -> Folder {
    let folder = Folder::new();
    folder.case(&format!("tests/{first}/1"), "1 2\n", "3\n").case(&format!("tests/{second}/1"), "0 0\n", "0\n");
    folder.write("class/ada/main.sh", SUM_SH).write("class/bob/main.sh", SUM_SH);
    folder
}

/// The two problems `add` and `inc`, which nothing marks as such.
fn homework() -> Folder {
    let folder = Folder::new();
    folder.case("hw/add/1", "1 2\n", "3\n").case("hw/inc/1", "1\n", "2\n");
    folder
}

#[test]
fn one_students_files_do_not_split_the_tests() {
    for (first, second) in [("basic", "edge"), ("signs", "zeros")] {
        for extra in ["bob/#.txt", "bob/#.sh", "bob/#/notes.txt", "bob/#/main.sh", "#/main.sh", "cyd/#.sh"] {
            let folder = grouped_tests(first, second);
            folder.write(&format!("class/{}", extra.replace('#', second)), SUM_SH);
            folder.juror("grade class -p tests");
            assert_eq!(folder.results().cases("ada:tests"), "AC AC", "{extra}");
        }
    }
}

#[test]
fn a_student_who_names_every_subfolder_is_outvoted() {
    let folder = grouped_tests("signs", "zeros");
    folder.write("class/cyd/signs.sh", SUM_SH).write("class/cyd/zeros.sh", SUM_SH).juror("grade class -p tests");
    assert_eq!(folder.results().cases("ada:tests"), "AC AC");
}

#[test]
fn programs_named_after_the_subfolders_make_them_problems() {
    for (add, inc) in [("ada/add.sh", "ada/inc.sh"), ("add/ada.sh", "inc/ada.sh"), ("ada-add.sh", "ada-inc.sh")] {
        let folder = homework();
        folder.write(&format!("class/{add}"), SUM_SH).write(&format!("class/{inc}"), INC_SH);
        let bobs = add.replace("ada", "bob");
        folder.write("class.zip", zip(&[(add, SUM_SH.as_bytes()), (inc, INC_SH.as_bytes()), (&bobs, b"echo 3")]));
        for class in ["class", "class.zip"] {
            folder.graded(&format!("grade {class} -p hw")).expect("ada:add", "AC").expect("ada:inc", "AC");
        }
    }
}

#[test]
fn one_misnamed_program_does_not_join_the_problems() {
    let folder = homework();
    folder.write("class/ada/add.sh", SUM_SH).write("class/bob/inc.sh", INC_SH).write("class/cyd/main.sh", SUM_SH);
    folder.juror("grade class -p hw").exits(3);
    folder.results().expect("ada:add", "AC").expect("bob:inc", "AC").expect("cyd:add", "JE");
}

#[test]
fn a_divided_class_is_a_question_for_the_teacher() {
    let folder = homework();
    folder.write("class/ada/add.sh", SUM_SH).write("class/bob/main.sh", SUM_SH);
    folder.juror("grade class -p hw").exits(2).warns("add and inc may be problems").warns("problem.toml");
    folder.write("hw/add/problem.toml", "").write("hw/inc/problem.toml", "").juror("grade class -p hw").exits(3);
    folder.results().expect("ada:add", "AC");
}

#[test]
fn uploads_inside_the_problems_folder_add_no_cases_and_no_settings() {
    let folder = Folder::with_sum();
    folder.write("sum/class/ada/main.sh", SUM_SH).write("sum/class/bob/main.sh", SUM_SH);
    folder.case("sum/class/bob/mine", "1 1\n", "3\n").write("sum/class/bob/init.yml", "test_cases: []\n");
    assert_eq!(folder.graded("grade sum/class -p sum").cases("ada"), "AC AC AC");
}

#[test]
fn executables_are_named_after_problems_too() {
    let folder = homework();
    folder.write("class/ada/add", format!("#!/bin/sh\n{SUM_SH}")).chmod("class/ada/add", 0o755);
    folder.write("class/ada/inc", format!("#!/bin/sh\n{INC_SH}")).chmod("class/ada/inc", 0o755);
    folder.graded("grade class -p hw").expect("ada:add", "AC").expect("ada:inc", "AC");
}
