//! Checkers that fail, and yet end with the code of a verdict.

use crate::support::*;

/// `ada` adds the numbers, and `bob` prints a word.
fn grade(protocol: &str, name: &str, source: &str, answer: &str) -> Results {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", answer).write(&format!("sum/{name}"), source);
    folder.write("sum/problem.toml", format!("checker = {{ program = '{name}', protocol = '{protocol}' }}"));
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", "echo seven").juror("grade class -p sum");
    folder.results()
}

#[test]
fn a_broken_checker_neither_accepts_nor_rejects() {
    if !has(&["python3", "awk"]) {
        return;
    }
    let checkers = [
        ("icpc", "c.sh", "if absent - \"$2\"; then exit 42; else exit 43; fi"),
        ("icpc", "c.sh", "if absent - \"$2\"; then exit 43; else exit 42; fi"),
        ("icpc", "c.sh", "awk '{ if (' && exit 42; exit 43"),
        ("icpc", "c.sh", "diff - nothing 2> \"$3/judgemessage.txt\" && exit 42; exit 43"),
        ("cms", "c.sh", "if absent \"$2\" \"$3\"; then echo 1; else echo 0; fi"),
        ("testlib", "c.sh", "awk '{ if (' \"$2\""),
        ("testlib", "c.sh", "if awk '{ if (' \"$2\"; then exit 1; fi"),
        ("testlib", "c.sh", "diff -w \"$2\" \"$4\""),
        ("testlib", "c.sh", "echo 'Usage: check OUTPUT'; exit 1"),
        ("testlib", "c.py", "import argparse; argparse.ArgumentParser().parse_args()"),
        ("testlib", "c.py", "import threading; threading.Thread(target=lambda: 1 / 0).start()"),
    ];
    for (protocol, name, source) in checkers {
        grade(protocol, name, source, "3\n").unjudged("ada", "the checker").unjudged("bob", "the checker");
    }
}

#[test]
fn a_checker_may_sign_its_verdicts_with_its_name() {
    let source = "if cmp -s \"$2\" \"$3\"; then echo \"$0: fine\" >&2; else echo \"$0: mismatch\" >&2; exit 1; fi";
    grade("testlib", "c.sh", source, "3\n").expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn an_answer_need_not_be_a_valid_output() {
    if !has(&["python3"]) {
        return;
    }
    let catches = "import traceback\ntry: n = int(input())\nexcept Exception: traceback.print_exc(); n = 0\n\
        exit(42 if n == 3 else 43)";
    let checkers = [
        ("icpc", "c.py", catches),
        ("icpc", "c.sh", "grep -qx 3 && exit 42; echo 'that is not the sum' >&2; exit 43"),
        ("cms", "c.sh", "if grep -qx 3 \"$3\"; then echo 1; else echo 0; echo translate:wrong >&2; fi"),
        ("testlib", "c.sh", "grep -qx 3 \"$2\""),
    ];
    for (protocol, name, source) in checkers {
        grade(protocol, name, source, "any sum\n").expect("ada", "AC").expect("bob", "WA");
    }
}

#[test]
fn a_checker_that_has_never_accepted_gives_no_zero() {
    grade("testlib", "c.sh", "cmp -s \"$2\" \"$3.absent\"", "3\n")
        .unjudged("ada", "accepted no output")
        .unjudged("bob", "accepted no output");
}

#[test]
fn a_whole_class_may_be_wrong_where_the_jury_is_accepted() {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "any sum\n").write("sum/c.sh", "grep -qx 3 \"$2\"");
    folder.write("sum/problem.toml", "checker = { program = 'c.sh', protocol = 'testlib' }");
    folder.write("class/ada.sh", "echo 4").write("class/bob.sh", "echo 5");
    for part in ["class", "class/ada.sh", "class --shard 1/2", "class --shard 2/2"] {
        folder.juror(&format!("grade {part} -p sum")).exits(3);
    }
    folder.write("sum/submissions/accepted/sum.sh", SUM_SH);
    folder.graded("grade class -p sum").expect("ada", "WA").expect("bob", "WA");
}

#[test]
fn what_the_checker_accepted_earlier_counts_when_one_contestant_is_graded_again() {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "any sum\n").write("sum/c.sh", "grep -qx 3 \"$2\"");
    folder.write("sum/problem.toml", "checker = { program = 'c.sh', protocol = 'testlib' }");
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", "echo 5");
    folder.graded("grade class -p sum").expect("bob", "WA");
    folder.graded("grade class -p sum --only bob").expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn a_checker_that_accepts_everything_gets_a_warning() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("sum/c.py", "import sys\nopen(sys.argv[2]).read() == open(sys.argv[3]).read()");
    folder.write("sum/problem.toml", "checker = { program = 'c.py', protocol = 'testlib' }");
    folder.write("ada.sh", "echo nonsense").juror("grade ada.sh -p sum").warns("accepts junk");
}

#[test]
fn the_teacher_hears_when_a_checker_rejects_only_for_an_answers_final_newline() {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "3").write("sum/c.sh", "cmp -s \"$2\" \"$3\"").write("ada.sh", SUM_SH);
    folder.write("sum/problem.toml", "checker = { program = 'c.sh', protocol = 'testlib' }");
    folder.juror("grade ada.sh -p sum").warns("no final newline");
    folder.results().expect("ada", "WA");
}
