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
