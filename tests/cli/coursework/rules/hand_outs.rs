//! A `provided/` that holds what students start from, or the solution.

use super::*;

const SKELETON: &str = "#include <stdio.h>\nint main(void) { puts(\"TODO\"); return 0; }\n";

#[test]
fn a_skeleton_or_a_model_joins_no_build() {
    let folder = assignment("", &[("class/ada.c", SUM_C), ("class/bob.c", SKELETON), ("class/cy.sh", SUM_SH)]);
    for provided in [SKELETON, SUM_C] {
        folder.write("sum/provided/sum.c", provided);
        folder.juror(GRADE).exits(0).warns("joins no build: sum.c");
        folder.results().expect("ada", "AC").expect("bob", "WA").expect("cy", "AC");
    }
}

#[test]
fn a_solution_that_looks_like_a_driver_passes_nobody() {
    let folder = assignment("", &[("class/ada.c", SUM_C), ("class/bob.c", SKELETON), ("sum/provided/add.c", ADD)]);
    provide_main(&folder);
    grade(&folder, 3).unjudged("bob", "every case passes with no student's work");
    folder.write("sum/provided/add.c", WRONG_ADD);
    grade(&folder, 3).unjudged("ada", "builds and runs with no student's work");
    set(&folder, "provided = false");
    grade(&folder, 0).expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn a_helper_in_one_language_leaves_the_others_alone() {
    if !has(&["python3"]) {
        return;
    }
    let folder = assignment("", &[("class/ada.c", SUM_C), ("sum/provided/fast_io.py", "def read(): return input()\n")]);
    grade(&folder, 0).expect("ada", "AC");
}

#[test]
fn a_stub_that_replaces_the_work_of_all_is_nobodys_zero() {
    let folder = assignment("", &[("sum/provided/add.c", WRONG_ADD), ("sum/provided/add.h", HEADER)]);
    folder.write("class/ada/add.c", ADD).write("class/ada/main.c", MAIN);
    folder.write("class/bob/add.c", ADD.replace("a + b", "b + a")).write("class/bob/main.c", MAIN);
    grade(&folder, 3).unjudged("ada", "provided/ replaces add.c, which was handed in with changes");
    set(&folder, "provided = true");
    expect_all(&grade(&folder, 0), "ada bob", "WA");
}

#[test]
fn a_driver_of_a_function_that_the_library_has_too_is_no_skeleton() {
    let driver = "#include <stdio.h>\nint max(int, int);\nint main(void) { printf(\"%d\\n\", max(1, 3)); }\n";
    let wrong = "#include <stdio.h>\nint max(int a, int b) { return a; }\nint main(void) { puts(\"3\"); }\n";
    let folder = assignment("", &[("sum/provided/main.c", driver), ("class/bob.c", wrong)]);
    folder.write("class/ada.c", "int max(int a, int b) { return a > b ? a : b; }\n");
    grade(&folder, 0).expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn the_data_beside_a_skeleton_serve_those_who_have_none() {
    let folder = assignment("", &[("sum/provided/sum.c", SKELETON), ("sum/provided/words.txt", "3\n")]);
    folder.write("class/ada.sh", "cat words.txt\n");
    folder.write("class/bob/sum.sh", "echo $(($(cat words.txt) + 1))\n").write("class/bob/words.txt", "2\n");
    expect_all(&grade(&folder, 0), "ada bob", "AC");
    std::fs::remove_file(folder.path("sum/provided/sum.c")).unwrap();
    let results = grade(&folder, 0);
    assert!(results.expect("bob", "WA").of("bob")["hints"].to_string().contains("changes to words.txt"));
}

#[test]
fn a_library_with_a_demo_is_nobodys_zero() {
    if !has(&["javac"]) {
        return;
    }
    let library = "public class Point { int x = 3; public static void main(String[] a) { System.out.println(0); } }";
    let user = "public class Sum { public static void main(String[] a) { System.out.println(new Point().x); } }";
    let folder = assignment("", &[("sum/provided/Point.java", library), ("class/ada.java", user)]);
    grade(&folder, 3).unjudged("ada", "provided_main = []");
    set(&folder, "provided_main = []");
    grade(&folder, 0).expect("ada", "AC");
}

#[test]
fn a_driver_that_is_never_run_is_nobodys_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = assignment("", &[("sum/provided/check.py", "import solution\nprint(solution.add(1, 2))\n")]);
    folder.write("class/ada.py", "def add(a, b): return a + b\n");
    grade(&folder, 3).unjudged("ada", "provided_main = \"check.py\"");
    set(&folder, "provided_main = 'check.py'");
    grade(&folder, 0).expect("ada", "AC");
    set(&folder, "provided_main = 'chek.py'");
    folder.juror(GRADE).exits(2).warns("provided/ has no such source");
}

#[test]
fn changes_to_a_replaced_file_are_told_to_the_teacher_and_to_those_who_fail() {
    let folder = assignment("", &[("sum/provided/add.c", ADD), ("sum/provided/add.h", HEADER)]);
    folder.write("class/ada/add.c", WRONG_ADD).write("class/ada/main.c", MAIN);
    folder
        .write("class/bob/add.c", ADD.replace("add", "plus"))
        .write("class/bob/main.c", MAIN.replace("add(", "plus("));
    folder.juror(GRADE).exits(0).warns("provided/ replaces add.c, which was handed in with changes");
    folder.results().expect("ada", "AC").expect("bob", "CE");
    assert!(folder.read("reports/feedback/bob.txt").contains("hanges to add.c have no effect"));
}
