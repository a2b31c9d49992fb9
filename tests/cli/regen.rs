//! `juror regen`.

use crate::support::*;
use std::os::unix::fs::MetadataExt;

#[test]
fn only_answers_that_differ_are_written_and_check_writes_none() {
    let folder = Folder::with_sum();
    folder.write("sum/2.ans", "13\n").write("sum/4.in", "4 4\n").write("jury.sh", SUM_SH);
    let inode = || folder.path("sum/1.ans").metadata().unwrap().ino();
    let before = inode();
    let check = "regen sum --reference jury.sh --check";
    folder.juror(check).exits(1).prints("stale sum/2.ans").prints("absent sum/4.ans");
    assert!(folder.read("sum/2.ans") == "13\n" && !folder.path("sum/4.ans").exists());
    folder.juror("regen sum --reference jury.sh").exits(0).prints("-   1 | 13").prints("+   1 | 12");
    assert_eq!(folder.read("sum/2.ans") + &folder.read("sum/4.ans"), "12\n8\n");
    assert_eq!(inode(), before);
    folder.juror(check).exits(0).prints("4 up to date");
}

#[test]
fn an_invalid_input_keeps_its_answer_while_the_others_are_rewritten() {
    let folder = Folder::new();
    folder.case("game/1", "beer\n4\n", "old\n").case("game/2", "beer\n?!\n", "old\n");
    folder.juror("regen game --reference builtin:beer-can-game").exits(3).warns("game/2.in: line 2");
    assert_eq!(folder.read("game/1.ans") + &folder.read("game/2.ans"), "1\nold\n");
}

#[test]
fn a_failing_silent_or_absent_reference_changes_nothing() {
    let folder = Folder::with_sum();
    folder.write("crash.sh", "echo 0; exit 1").write("silent.sh", "true");
    folder.juror("regen sum --reference crash.sh").exits(3).warns("the reference failed");
    folder.juror("regen sum --reference silent.sh").exits(3).warns("printed nothing");
    folder.juror("regen sum").exits(2).warns("no reference");
    assert_eq!(folder.read("sum/1.ans"), "3\n");
}

#[test]
fn accepted_solutions_have_to_agree_on_a_new_answer() {
    let folder = Folder::with_sum();
    folder.write("sum/submissions/accepted/a.sh", "echo 3").write("sum/submissions/accepted/b.sh", SUM_SH);
    folder.juror("regen sum").exits(3).warns("b.sh disagrees");
    assert_eq!(folder.read("sum/2.ans"), "12\n");
    folder.write("sum/submissions/accepted/a.sh", SUM_SH).write("sum/2.ans", "13\n").juror("regen sum").exits(0);
    assert_eq!(folder.read("sum/2.ans"), "12\n");
}
