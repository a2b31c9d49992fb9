//! Which folders are taken for problems with unit tests.

use super::*;

fn problems(folder: &Folder) -> Vec<String> {
    let results = folder.results();
    results.0["problems"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_course_may_mix_kinds_but_a_setters_own_tests_are_no_problem() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("course/calc/tests/test_calc.py", CALC_TESTS).write("course/hw2/test_calc.py", CALC_TESTS);
    folder.juror("verify course").exits(0);
    assert_eq!(problems(&folder), ["calc", "hw2"]);
    folder.case("course/hw1/data/1", "1 2\n", "3\n");
    folder.juror("verify course").exits(0).prints("the unit tests in course/calc are not taken for a problem");
    assert_eq!(problems(&folder), ["hw1", "hw2"]);
}

#[test]
fn a_problem_with_cases_keeps_them_unless_its_settings_ask_for_unit_tests() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("sum/test_calc.py", CALC_TESTS).write("sum/starter/sum.sh", SUM_SH).write("ada.sh", SUM_SH);
    assert_eq!(folder.graded("grade ada.sh --problem sum").cases("ada"), "AC AC AC");
    folder.write("sum/problem.toml", "[unit_tests]\n").write("bob.py", CALC);
    assert_eq!(folder.graded("grade bob.py --problem sum").cases("bob"), "AC AC");
}

#[test]
fn init_and_dry_run_know_unit_tests() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test_calc.py", CALC_TESTS).write("class/ada.py", CALC);
    folder.juror("init").exits(0).prints("problems: hw");
    folder.juror("grade --dry-run").exits(0).prints("tested as calc.py");
    folder.graded("grade").expect("ada", "AC");
}
