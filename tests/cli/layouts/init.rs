//! `juror init`.

use crate::support::*;

#[test]
fn the_file_works_as_it_is_and_is_never_overwritten() {
    let folder = Folder::with_sum();
    folder.case("week \"2\"/1", "x\n", "x\n").write("group b/ada/sum.sh", SUM_SH).write("group b/ada/i337.sh", "cat");
    folder.juror("init").exits(0).prints("submissions: group b");
    folder.graded("grade").expect("ada:sum", "AC");
    let written = folder.read("config.toml");
    assert!(written.contains("\nnames = [\"i337\"]"), "{written}");
    folder.juror("init").exits(2).warns("exists already");
    assert_eq!(folder.read("config.toml"), written);
}

#[test]
fn the_folder_may_be_the_problem_itself() {
    let folder = Folder::new();
    folder.write("case1/input.txt", "1 2\n").write("case1/output.txt", "3\n").write("submissions/ada.sh", SUM_SH);
    folder.juror("init").exits(0);
    folder.graded("grade").expect("ada", "AC");
}

#[test]
fn a_download_is_named_and_absent_tests_are_pointed_out() {
    let folder = Folder::new();
    folder.write("CS1 week 1.zip", "").juror("init").exits(0).warns("no tests were found");
    assert!(folder.read("config.toml").contains("\nsubmissions = [\"CS1 week 1.zip\"]"));
}

#[test]
fn of_two_problems_with_one_name_only_the_first_is_written() {
    let folder = Folder::new();
    folder.case("new/sum/1", "1 2\n", "3\n").case("new/max/1", "1 2\n", "2\n");
    folder.case("old/sum/1", "1 1\n", "2\n").case("old/min/1", "1 2\n", "1\n").write("class/ada/sum.sh", SUM_SH);
    folder.juror("init").exits(0).warns("another folder has a problem sum");
    folder.juror("grade").exits(0);
}
