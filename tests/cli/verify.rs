//! `juror verify`.

use crate::support::*;

#[test]
fn every_finding_comes_in_one_run_and_as_annotations() {
    let folder = Folder::new();
    folder.case("game/1", "beer\n4\n", "1\n").case("game/twin", "beer\n4\n", "1\n").write("game/lone.ans", "1\n");
    folder
        .case("game/invalid", "beer\n?!\n", "1\n")
        .case("game/stale", "a\na\n", "7\n")
        .write("game/bare.in", "b\nb\n");
    folder.write("game/submissions/accepted/wrong.sh", "echo 99");
    let line = "verify game --reference builtin:beer-can-game";
    let mut ran = Ran::of(folder.command(line).env("GITHUB_ACTIONS", "true")).exits(1);
    for file in ["twin.in", "lone.ans", "invalid.in,line=2", "stale.ans", "bare.in", "submissions/accepted/wrong.sh"] {
        ran = ran.prints(&format!("\n::error file=game/{file},"));
    }
    assert_eq!(folder.read("reports/junit.xml").matches("<failure").count(), 6);
    assert!(!folder.juror(line).exits(1).stdout.contains("::error"));
}

#[test]
fn jury_solutions_must_get_the_verdict_of_their_folder() {
    let folder = Folder::with_sum();
    folder.write("sum/submissions/accepted/a.sh", SUM_SH).write("sum/submissions/wrong_answer/b.sh", "echo 3");
    folder.write("sum/submissions/run_time_error/c.sh", "exit 1");
    folder.graded("verify sum --strict").expect("accepted/a.sh", "AC").expect("wrong_answer/b.sh", "WA");
    folder.write("sum/submissions/time_limit_exceeded/d.sh", SUM_SH);
    folder.juror("verify sum").exits(1).prints("d.sh: expected TLE, but it passes every case");
}

#[test]
fn a_thin_margin_fails_only_when_strict() {
    let folder = Folder::new();
    let slow = "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < 510000); puts(\"3\"); }";
    folder.case("sum/1", "1 2\n", "3\n").write("sum/submissions/accepted/slow.c", slow);
    folder.juror("verify sum --time-limit 1s").exits(0).prints("too close to the time limit");
    folder.juror("verify sum --time-limit 1s --strict").exits(1);
}

#[test]
fn a_solution_that_could_not_be_run_is_no_pass() {
    let folder = Folder::with_sum();
    folder.write("sum/submissions/accepted/a.c", SUM_C).write("config.toml", "[language.c]\ntool = 'no-such-compiler'");
    folder.juror("verify sum").exits(3).prints("not checked");
}
