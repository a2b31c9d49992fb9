//! `@EXPECTED_GRADES@`.

use super::{SMALL_SH, with_secrets};

#[test]
fn a_solution_is_held_to_its_grade_on_each_group() {
    let folder = with_secrets("type: scoring\n");
    folder
        .write("sum/.timelimit", "5")
        .write("sum/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    folder.write("sum/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n");
    for group in ["a", "b"] {
        folder.write(&format!("sum/data/secret/{group}/testdata.yaml"), "on_reject: break\ngrader_flags: min\n");
    }
    let verify = |grades: &str| {
        folder
            .write("sum/submissions/partially_accepted/small.sh", format!("# @EXPECTED_GRADES@ {grades}\n{SMALL_SH}"));
        folder.juror("verify sum --strict")
    };
    verify("AC WA").exits(0);
    verify("WA AC").exits(1).prints("says WA for secret/a, but got AC").prints("says AC for secret/b, but got WA");
    verify("AC TLE").exits(1).prints("says TLE for secret/b, but got WA");
    verify("AC WA WA").exits(1).prints("has 3 grades, for 2 secret groups");
}
