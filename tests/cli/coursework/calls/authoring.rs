//! The teacher's side: settings, faults in the tests, and the commands other than `grade`.

use super::*;

#[test]
fn a_fault_in_the_tests_is_never_a_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", DOUBLE_PY)]);
    for (input, answer, reason) in [
        ("double([1])", "[2,\n two]", "2.ans: line 2: this answer is not a value: at column 2"),
        ("double([1])", "", "2.ans: line 1: this answer is not a value"),
        ("\ndouble([1)", "[2]", "2.in: this input is not a call in Python: line 2"),
        ("print(double([1]))", "[2]", "leave the print out"),
        ("5", "10", "it calls nothing"),
    ] {
        folder.case("lists/2", input, answer).juror("grade class -p lists");
        folder.results().unjudged("ada", reason);
    }
}

#[test]
fn a_prelude_runs_first_and_its_faults_are_the_teachers() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", DOUBLE_PY), ("bob.py", &DOUBLE_PY.replace("2 *", "x +"))]);
    folder.case("lists/2", "double(DATA)", "[6]");
    folder.juror("grade class -p lists").warns("every program ends in an error on 2").warns("`DATA` is not defined");

    folder.write("lists/problem.toml", "io = 'call'\nprelude = 'data.py'\ntime_limit = '0.5s'");
    folder.juror("grade class -p lists").exits(2).warns("the prelude of lists").warns("data.py");
    let before = folder.write("lists/data.py", "DATA = [3]").graded("grade class -p lists");
    before.expect("ada", "AC");
    let after = folder.write("lists/data.py", "DATA = [4]").graded("grade class -p lists");
    after.expect("ada", "WA");
    assert_ne!(before.0["batch"]["problems"], after.0["batch"]["problems"]);
    for (prelude, reason) in [("\nDATA = 1 / 0", "data.py\", line 2"), ("while True: pass", "the prelude failed")] {
        folder.write("lists/data.py", prelude).juror("grade class/ada.py -p lists");
        folder.results().unjudged("ada", reason);
    }
}

#[test]
fn settings_that_cannot_go_together_are_refused() {
    let folder = class_of(&[("ada.py", DOUBLE_PY)]);
    folder.write("lists/data.py", "").write("lists/sum.sh", SUM_SH);
    for (settings, reason) in [
        ("prelude = 'data.py'", "only applies where the inputs are function calls"),
        ("io = 'call'\nprelude = 'sum.sh'", "neither Python nor JavaScript"),
        ("io = 'call'\nreference = 'sum.sh'", "the reference has to be Python or JavaScript"),
        ("io = 'call'\npasses = 2", "a function is called once"),
    ] {
        folder.write("lists/problem.toml", settings).juror("grade class -p lists").exits(2).warns(reason);
    }
}

#[test]
fn the_setting_is_named_where_it_is_absent() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", DOUBLE_PY)]);
    folder.write("lists/problem.toml", "").juror("grade class -p lists").warns("set `io = \"call\"`");
    let ran = folder.write("class/bob.py", "print([2, 4])").juror("grade class -p lists");
    assert!(!ran.stderr.contains("io = "), "{}", ran.stderr);
    folder.juror("init").exits(0);
    assert!(folder.read("config.toml").contains("# io = \"call\""));
}

#[test]
fn a_tolerance_or_a_checker_judges_the_value() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", DOUBLE_PY)]);
    folder.case("lists/2", "double([0.1 + 0.2])", "[0.6]").juror("grade class -p lists").warns("`float_tolerance`");
    told(&folder.results(), "ada", "WA", "rounding error");
    all_pass(folder.write("lists/problem.toml", "io = 'call'\nfloat_tolerance = 1e-9"));

    folder.write("lists/check.sh", "grep -q '^\\[2' && exit 42; exit 43").write("lists/2.ans", "any text");
    folder.write("lists/problem.toml", "io = 'call'\nchecker = { program = 'check.sh', protocol = 'icpc' }");
    assert_eq!(folder.graded("grade class -p lists").cases("ada"), "AC WA");
}

#[test]
fn a_reference_writes_answers_verifies_them_and_finds_counterexamples() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada.py", &DOUBLE_PY.replace("in xs", "in xs if x != 0"))]);
    folder.write("lists/problem.toml", "io = 'call'\nreference = 'right.py'\ngenerator = 'make.sh'");
    folder.write("lists/right.py", format!("print('noise')\n{DOUBLE_PY}")).write("lists/make.sh", "echo 'double([0])'");
    folder.write("lists/2.in", "{'a': double(['b'])}").juror("regen lists").exits(0);
    assert_eq!(folder.read("lists/2.ans"), "{'a': ['bb']}\n");
    folder.write("lists/2.ans", "{ \"a\": [\"bb\"] }").juror("verify lists").exits(0);
    folder.juror("stress class/ada.py -p lists").exits(1).prints("double([0])").prints("expected [0], found []");
    folder.juror("grade class -p lists --dry-run").prints("calls the functions of ada.py");
    let ran = folder.write("lists/2.ans", "{'a': ['b']}").juror("verify lists").exits(1);
    assert!((ran.stdout + &ran.stderr).contains("contradicts the reference"));
}
