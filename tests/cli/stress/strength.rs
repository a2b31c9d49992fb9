use crate::support::{Folder, SUM_SH};

#[test]
fn verify_shows_what_catches_what_and_what_guessing_earns() {
    let folder = Folder::with_sum();
    folder.case("sum/4", "2 1\n", "3\n").write("sum/submissions/accepted/right.sh", SUM_SH);
    folder.write("sum/submissions/wrong_answer/three.sh", "echo 3");
    folder.write("sum/submissions/wrong_answer/byte.sh", "read a b; echo $(((a + b) % 256))");
    let ran = folder.juror("verify sum --strict --time-limit 20").exits(0).prints("wrong_answer/three.sh: 2 and 3");
    let ran = ran
        .prints("only one case, 3, catches wrong_answer/byte.sh")
        .prints("always printing \"3\" would score 2 of 4, and printing nothing 0");
    assert!(!ran.stdout.contains("catches wrong_answer/three.sh"));
}

#[test]
fn a_checker_has_to_reject_nothing_and_junk_and_accept_the_answer() {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "checker = { program = 'check.sh', protocol = 'testlib' }\ntime_limit = 20");
    folder
        .write("sum/check.sh", "exit 0")
        .juror("verify sum")
        .exits(1)
        .prints("accepts empty output")
        .prints("accepts junk");
    folder.write("sum/check.sh", "exit 1").juror("verify sum").exits(1).prints("rejects the answer itself");
    folder.write("sum/check.sh", "cmp -s $2 $3 || exit 3").juror("verify sum").exits(1).prints("given junk");
    folder.write("sum/check.sh", "cmp -s $2 $3").juror("verify sum").exits(0);
}

#[test]
fn bounds_of_a_built_in_problem_that_no_case_reaches_are_listed() {
    let folder = Folder::new();
    folder.case("p/1", "a\nb\n", "2\n").case("p/2", "a0b\nab\n", "1\n");
    let ran =
        folder.juror("verify p --reference builtin:beer-can-game").exits(0).prints("a first row of 10,000 characters");
    assert!(!ran.stdout.contains("a first row of 1 character") && !ran.stdout.contains("the digit 0"));
}
