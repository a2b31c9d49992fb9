//! A fault of ours is never a contestant's zero, and never a silent pass.

use crate::support::*;
use std::{fs, os::unix::fs::symlink};

#[test]
fn finding_nothing_is_no_success() {
    let folder = Folder::with_sum();
    folder.write("empty/notes.txt", "").write("ada.sh", SUM_SH);
    for line in ["grade ada.sh -p empty", "verify empty", "regen empty"] {
        folder.juror(line).exits(2).warns("empty: no test cases");
    }
    folder.juror("grade empty -p sum").exits(2).warns("no submissions");
    folder.juror("grade absent -p sum").exits(2).warns("absent");
    folder.juror("grade").exits(2).warns("help:");
}

#[test]
fn an_absent_or_broken_compiler_spares_the_others() {
    let folder = Folder::with_sum();
    folder.write("class/ada.c", SUM_C).write("class/bob.sh", SUM_SH);
    for tool in ["no-such-compiler", "false"] {
        folder.write("config.toml", format!("[language.c]\ntool = '{tool}'"));
        folder.juror("grade class -p sum").exits(3).warns("apt install gcc");
        folder.results().unjudged("ada", "apt install gcc");
        assert_eq!(folder.read("reports/grades.csv"), "contestant,sum,total\nada,,\nbob,3,3\n");
    }
}

#[test]
fn an_unreadable_test_spoils_only_its_problem() {
    for (file, is_folder) in [("2.in", false), ("2.ans", false), ("2.in", true), ("2.ans", true)] {
        let folder = Folder::with_sum();
        folder.case("echo/1", "x\n", "x\n").write("ada/sum.sh", SUM_SH).write("ada/echo.sh", "cat");
        let path = folder.path("sum").join(file);
        fs::remove_file(&path).unwrap();
        if is_folder { fs::create_dir(path) } else { symlink("nowhere", path) }.unwrap();
        folder.juror("grade ada -p sum -p echo").exits(3);
        folder.results().unjudged("ada:sum", file).expect("ada:echo", "AC");
    }
}

#[test]
fn an_answer_that_cannot_be_had_is_an_error() {
    let folder = Folder::with_sum();
    folder.write("sum/4.in", "1 1\n").write("ada.sh", SUM_SH).write("crash.sh", "echo 2; exit 1").write("bad.c", "?");
    for (flags, reason) in
        [("", "no answer"), ("--reference crash.sh", "reference failed"), ("--reference bad.c", "does not compile")]
    {
        folder.juror(&format!("grade ada.sh -p sum {flags}")).exits(3).warns(reason);
        folder.results().unjudged("ada", reason);
    }
}

#[test]
fn a_stored_answer_may_not_contradict_a_built_in_reference() {
    let folder = Folder::new();
    folder.case("game/stale", "beer\n4\n", "9\n").write("ada.sh", "echo 9");
    folder.juror("grade ada.sh -p game --reference builtin:beer-can-game").exits(3).warns("juror regen");
    folder.results().unjudged("ada", "case stale");
}

#[test]
fn a_full_disk_is_our_fault() {
    let folder = Folder::with_sum();
    let unshare = |line: &str| folder.command_of("unshare".as_ref(), &format!("-Urm sh -ec '{line}'"));
    if !unshare("mount -t tmpfs none .tmp").output().is_ok_and(|output| output.status.success()) {
        return skip("a tmpfs cannot be mounted in a user namespace");
    }
    folder.write("class/ada.c", format!("char large[40 << 20] = {{1}};\n{SUM_C}")).write("class/bob.sh", SUM_SH);
    folder.write("reports/.keep", "");
    let grade_with_full = |place, size| {
        let fill = format!("mount -t tmpfs -o size={size} none {place}; echo old > {place}/results.json");
        let grade = "\"$JUROR\" grade class -p sum --jobs 1 --no-cache --sandbox none || code=$?";
        Ran::of(unshare(&format!("{fill}; {grade}; cat {place}/results.json; exit $code")).env("JUROR", JUROR))
    };
    grade_with_full("reports", "4k").exits(3).warns("No space left").prints("2 AC").prints("\nold\n");
    grade_with_full(".tmp", "4k").exits(2).warns("TMPDIR");
    // Room to start, but not for the large program.
    grade_with_full(".tmp", "32m").exits(3);
    folder.results().unjudged("ada", "space").expect("bob", "AC");
}
