use super::{GRADE, class};
use crate::support::{Folder, Ran, SUM_SH};
use serde_json::Value;

fn repeat(folder: &Folder, submission: &Value, case: &str) -> Ran {
    let command = submission["repeat"].as_str().unwrap().strip_prefix("juror ").unwrap();
    folder.juror(&format!("{command} --case {case}")).exits(0)
}

#[test]
fn chosen_cases_are_shown_and_nothing_is_written() {
    let folder = class();
    let ran = folder.juror(&format!("{GRADE} --case 2 --case sum/3")).exits(0);
    let ran = ran.prints("input  | 5 7").prints("AC 3").prints("WA 2").prints("output | 0").prints("RTE 3");
    assert!(!ran.stdout.contains("AC 1"), "{}", ran.stdout);
    assert!(!folder.path("reports").exists());
    folder.juror(&format!("{GRADE} --case sum/33")).exits(2).warns("did you mean `sum/3`");
}

#[test]
fn the_recorded_command_repeats_one_contestant() {
    let folder = class();
    folder.write("class/Mary O'Neil.sh", "echo 41\n");
    let results = folder.graded(&format!("{GRADE} --time-limit=7s --memory-limit 300MiB"));
    let mary = results.of("Mary O'Neil");
    assert!(mary["repeat"].as_str().unwrap().contains("--memory-limit 300MiB"));
    assert!(!repeat(&folder, mary, "sum/2").prints("output | 41").stdout.contains("ada"));
}

#[test]
fn the_recorded_command_repeats_a_jury_solution() {
    let folder = Folder::with_sum();
    folder.write("sum/submissions/accepted/tidy/main.sh", SUM_SH);
    folder.write("sum/submissions/wrong_answer/three.sh", "echo 3\n");
    let results = folder.graded("verify sum");
    repeat(&folder, results.of("accepted/tidy"), "sum/2").prints("AC 2");
    repeat(&folder, results.of("wrong_answer/three.sh"), "sum/2").prints("WA 2");
}
