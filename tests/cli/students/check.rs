//! `juror check`.

use crate::support::{Folder, SUM_C, SUM_SH, has};
use std::path::PathBuf;

/// The problem `sum` with two samples, and a secret case that no program passes.
fn with_samples() -> Folder {
    let folder = Folder::new();
    folder.case("sum/sample/1", "1 2\n", "3\n").case("sum/sample/2", "50 70\n", "120\n");
    folder.case("sum/secret/1", "4242 1\n", "never\n").write("right.sh", SUM_SH);
    folder
}

#[test]
fn a_pass_counts_only_public_cases_and_says_so() {
    with_samples().juror("check right.sh -p sum").exits(0).prints("2 of 2 public cases passed").prints("secret tests");
}

#[test]
fn the_first_failure_is_shown_with_its_input() {
    let folder = with_samples();
    folder.write("wrong.sh", "echo 9\n");
    let ran = folder.juror("check wrong.sh -p sum").exits(1).prints("0 of 2 public cases passed");
    let ran = ran.prints("input:\n    | 1 2").prints("expected output:\n    | 3").prints("your output:\n    | 9");
    let ran = ran.prints("Also failed: sample/2");
    assert!(!ran.stdout.contains("50 70") && !ran.stdout.contains("4242"), "{}", ran.stdout);
}

#[test]
fn a_compile_error_fails_with_the_compilers_messages() {
    let folder = with_samples();
    folder.write("broken.c", "int main(void) { return undeclared; }\n");
    folder.juror("check broken.c -p sum").exits(1).prints("The compiler said").prints("undeclared");
}

#[test]
fn no_file_is_left_behind() {
    let folder = with_samples();
    folder.write("wrong.c", "int main(void) {}\n").write("config.toml", "problems = 'sum'\ncache_dir = 'kept'\n");
    let listing = || -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name();
        entries.into_iter().map(|entry| entry.unwrap().into_path()).collect()
    };
    let before = listing();
    folder.juror("check right.sh").exits(0);
    folder.juror("check wrong.c").exits(1);
    assert_eq!(listing(), before);
}

#[test]
fn the_teachers_warnings_are_not_shown() {
    let folder = with_samples();
    folder.write("sum/provided/Makefile", "all:\n");
    folder.juror("grade right.sh -p sum").warns("problem.toml");
    assert_eq!(folder.juror("check right.sh -p sum").exits(0).stderr, "");
}

#[test]
fn nothing_to_check_is_never_a_pass() {
    let folder = Folder::with_sum();
    folder.write("right.sh", SUM_SH).write("notes.md", "To do.\n");
    folder.juror("check right.sh -p sum").exits(2).warns("no public case");
    folder.case("sum/sample/1", "1 2\n", "3\n");
    folder.juror("check notes.md -p sum").exits(2).warns("nothing to check");
    folder.juror("check absent.sh -p sum").exits(2).warns("cannot open absent.sh");
    folder.juror("check . -p sum").exits(2).warns("holds the problem itself");
}

#[test]
fn a_fault_of_the_problem_is_no_failure() {
    let folder = with_samples();
    folder.write("sum/sample/3.in", "1 1\n");
    folder.juror("check right.sh -p sum").exits(3).prints("neither passed nor failed").warns("has no answer");
}

#[test]
fn a_fault_comes_without_the_teachers_advice_on_settings() {
    let folder = with_samples();
    folder.write("sum/provided/main.c", "int main(void) { return add(").write("add.c", "int add(void) { return 0; }");
    folder.juror("grade add.c -p sum").exits(3).warns("`reference`");
    let unbuilt = folder.juror("check add.c -p sum").exits(3).warns("no c program builds");
    folder.write("other/sample/1.in", "1 1\n").case("other/sample/2", "1 2\n", "3\n");
    let unanswered = folder.juror("check right.sh -p other").exits(3).warns("has no answer");
    for ran in [unbuilt, unanswered] {
        assert_eq!(ran.stderr.matches("help:").count(), 1, "{}", ran.stderr);
        ran.warns("show this to your teacher");
    }
}

#[test]
fn a_folder_is_one_students_work_whatever_its_files_are_called() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_samples();
    folder.write("mine/ada.py", "import bob\nprint(bob.add(*map(int, input().split())))\n");
    folder.write("mine/bob.py", "def add(a, b):\n    return a + b\n");
    folder.juror("check mine -p sum").exits(0).prints("2 of 2");
}

#[test]
fn several_files_beside_the_problem_are_one_program() {
    let folder = with_samples();
    folder.write("sum/lib/add.c", "long add(long a, long b) { return a + b; }\n");
    folder.write("sum/main.c", format!("long add(long, long);\n{}", SUM_C.replace("a + b", "add(a, b)")));
    folder.juror("check sum/main.c sum/lib/add.c -p sum").exits(0).prints("2 of 2");
    folder.juror("check sum/main.c sum/lib -p sum").exits(2).warns("name several files, or one folder");
}

#[test]
fn among_several_problems_the_files_name_decides() {
    let folder = with_samples();
    folder.case("other/sample/1", "1 2\n", "2\n").write("config.toml", "problems = ['sum', 'other']\n");
    folder.write("sum.sh", SUM_SH).juror("check sum.sh").exits(0).prints("sum: 2 of 2");
    folder.juror("check right.sh").exits(2).warns("any of the problems");
}

#[test]
fn an_absent_output_does_not_pass() {
    let folder = Folder::new();
    folder.case("pack/sample/1", "a\n", "1\n").case("pack/sample/2", "b\n", "2\n").case("pack/secret/3", "c\n", "3\n");
    folder.write("pack/problem.toml", "task = 'output-only'\n").write("mine/3.out", "3\n");
    folder.juror("check mine -p pack").exits(2).warns("no output for a public case");
    folder.write("mine/1.out", "1\n").juror("check mine -p pack").exits(1).prints("1 of 2");
    folder.write("mine/2.out", "2\n").juror("check mine -p pack").exits(0);
}
