//! A contest's list of problems.

use crate::support::{Folder, SUM_SH};
use crate::uploads::zip;

const LIST: &str = "- {id: sum, label: A, time_limit: 3.0}\n- {id: echo, label: B, time_limit: 4}\n";

/// The packages `sum` and `echo` in `home`, and a team that names its programs by their labels.
fn contest(home: &str) -> Folder {
    let folder = Folder::new();
    folder.write(&format!("{home}/sum/problem.yaml"), "").case(&format!("{home}/sum/data/secret/1"), "1 2\n", "3\n");
    folder.write(&format!("{home}/echo/problem.yaml"), "").case(&format!("{home}/echo/data/secret/1"), "x\n", "x\n");
    folder.write("teams/t1/A.sh", SUM_SH).write("teams/t1/B.sh", "cat\n");
    folder
}

#[test]
fn the_list_gives_labels_and_time_limits() {
    let json = r#"[{"id": "sum", "label": "A", "time_limit": 3}, {"id": "echo", "label": "B", "time_limit": 4}]"#;
    for (home, file, list) in [("contest", "problems.yaml", LIST), ("contest/problems", "problems.json", json)] {
        let folder = contest(home);
        folder.write(&format!("contest/{file}"), list);
        folder.graded("grade teams -p contest").expect("t1:sum", "AC").expect("t1:echo", "AC");
        folder.juror("verify contest").prints("sum: 1 case, time limit 3 s").prints("echo: 1 case, time limit 4 s");
        folder.juror(&format!("verify {home}/sum")).prints("time limit 3 s");
    }
}

#[test]
fn a_packages_own_limit_and_the_command_line_win() {
    let folder = contest("contest");
    folder.write("contest/problems.yaml", LIST).write("contest/sum/.timelimit", "7");
    folder.juror("verify contest/sum").prints("time limit 7 s");
    folder.juror("verify contest/echo --time-limit 9").prints("time limit 9 s");
}

#[test]
fn a_packed_problem_is_listed_too_and_an_absent_one_is_an_error() {
    let folder = contest("contest");
    folder.write("contest/problems.yaml", format!("{LIST}- {{id: max, label: C, time_limit: 5}}\n"));
    folder.juror("grade teams -p contest").exits(2).warns("not here: max");
    folder
        .write("contest/max.zip", zip(&[("problem.yaml", b""), ("data/secret/1.in", b""), ("data/secret/1.ans", b"")]));
    folder.juror("verify contest").prints("max: 1 case, time limit 5 s");
}

#[test]
fn a_bad_limit_in_the_list_is_located() {
    let folder = contest("contest");
    folder.write("contest/problems.yaml", LIST.replace("4}", "1e30}"));
    folder.juror("verify contest").exits(2).warns("problems.yaml: line 2");
}
