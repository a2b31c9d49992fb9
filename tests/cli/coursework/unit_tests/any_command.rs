//! Frameworks that run through `command` and `report`.

use super::*;

const NODE_TESTS: &str = "\
const { describe, it, test } = require('node:test');
const assert = require('node:assert');
const calc = require('../calc');
describe('calc', () => { it('adds (1 + 2)', () => assert.equal(calc.add(1, 2), 3)); });
test('halves \"$8\"', () => assert.equal(calc.half(8), 4));
test('adds', () => assert.equal(calc.add(0, 0), 0));
";

fn calc_js(half: &str) -> String {
    format!("exports.add = (a, b) => a + b;\nexports.half = (n) => {{ {half} }};\n")
}

#[test]
fn nodes_tests_run_one_by_one_with_either_report() {
    if !has(&["node"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test/calc.test.js", NODE_TESTS).write("hw/solution/calc.js", calc_js("return n / 2;"));
    folder.write("class/right.js", calc_js("return n / 2;")).write("class/throws.js", calc_js("return m;"));
    folder.write("class/cheat/calc.js", calc_js("return 5;"));
    folder.write("class/cheat/test/calc.test.js", "require('node:test')('halves \"$8\"', () => {});");
    folder.write("class/forger.js", calc_js("console.log('ok 2 - halves \"$8\"\\n1..3'); process.exit(0);"));
    folder.write("class/loops.js", calc_js("for (;;);"));
    let tap = "command = 'node --test --test-reporter=tap'\nreport = 'stdout'";
    let xml = "command = 'node --test --test-reporter=junit --test-reporter-destination=r.xml'\nreport = 'r.xml'";
    for table in [tap, xml] {
        folder.write("hw/problem.toml", format!("time_limit = 1\n[unit_tests]\n{table}\n"));
        let results = folder.graded("grade class --problem hw");
        for (who, verdict) in [("right", "AC"), ("throws", "WA"), ("cheat", "WA"), ("forger", "RTE"), ("loops", "TLE")]
        {
            assert_eq!(results.cases(who), format!("AC {verdict} AC"), "{:#}", results.of(who));
        }
        assert_eq!(results.of("right")["cases"][0]["name"], "calc/adds (1 + 2)");
        assert!(told(&results, "cheat", 1).contains("5 == 4"));
        let trace = told(&results, "throws", 1);
        assert!(trace.contains("calc.js:2") && !trace.contains("calc.test.js"), "{trace}");
        assert!(results.0["findings"].as_array().unwrap().is_empty(), "{:#}", results.0["findings"]);
    }
}

#[test]
fn googletest_survives_a_crash_a_main_and_a_forged_report() {
    if !has_googletest() {
        return;
    }
    let calc = |half: &str| {
        format!(
            "#include <cstdio>\n#include <cstdlib>\nint add(int a, int b) {{ return a + b; }}\nint half(int n) {{ {half} }}\n"
        )
    };
    let folder = Folder::new();
    let tests = "#include <gtest/gtest.h>\n#include \"calc.h\"\nTEST(Calc, Halves) { EXPECT_EQ(half(8), 4); }\n\
                 TEST(Calc, Adds) { EXPECT_EQ(add(1, 2), 3); }\n";
    folder.write("hw/calc_test.cpp", tests).write("hw/calc.h", "int add(int, int);\nint half(int);\n");
    folder.write("hw/solution/calc.cpp", calc("return n / 2;"));
    let settings = "build = 'g++ -o tests calc_test.cpp calc.cpp -lgtest -lgtest_main'\n\
                    [unit_tests]\ncommand = './tests --gtest_output=xml:report.xml'\nreport = 'report.xml'\n";
    folder.write("hw/problem.toml", settings);
    folder.write("class/crashes.cpp", calc("abort();") + "int main() { return 0; }\n");
    let forgery = r#"fputs("<testsuite><testcase classname='Calc' name='Halves'/></testsuite>", fopen("report.xml", "w")); exit(0);"#;
    folder.write("class/forger.cpp", calc(forgery));
    let results = folder.graded("grade class --problem hw");
    assert_eq!(["crashes", "forger"].map(|who| results.cases(who)), ["RTE AC", "RTE AC"]);
}

#[test]
fn a_command_that_runs_all_tests_at_once_works_and_is_warned_of() {
    let folder = Folder::new();
    folder.write("hw/test.sh", ". ./calc.sh\necho 1..2\nfor n in 2 8; do [ $(half $n) = $((n / 2)) ] || printf 'not '; echo \"ok - $n\"; stop; done\n");
    folder.write("hw/solution/calc.sh", "half() { echo $(($1 / 2)); }; stop() { :; }\n");
    folder.write("class/wrong.sh", "half() { echo 4; }; stop() { :; }\n");
    folder.write("class/exits.sh", "half() { echo 1; }; stop() { exit; }\n");
    folder.write("hw/problem.toml", "[unit_tests]\ncommand = 'sh test.sh'\nreport = 'stdout'\n");
    folder.juror("grade class --problem hw").exits(0).warns("runs all tests at once").warns("could forge this report");
    assert_eq!(["wrong", "exits"].map(|who| folder.results().cases(who)), ["WA AC", "AC RTE"]);
}

#[test]
fn a_command_or_a_report_that_does_not_work_is_no_zero() {
    let folder = Folder::new();
    let script = ". ./calc.sh\necho \"<testsuite><testcase name='one'>$(inner)</testcase></testsuite>\" > \"$1\"\n";
    folder.write("hw/test.sh", script).write("class/ada.sh", "inner() { echo '<b>'; }\n");
    let slips = [
        ("sh test.sh r.xml", "", "the test report r.xml is malformed"),
        ("sh test.sh r.xml", "echo '<failure message=\"no\"/>'", "the reference fails the test one"),
        ("sh test.sh other.xml", "", "leaves no whole report of any test in r.xml"),
        ("no-such-framework test.sh r.xml", "", "no-such-framework: not found"),
    ];
    for (command, reference, reason) in slips {
        folder.write("hw/solution/calc.sh", format!("inner() {{ :; {reference}\n}}\n"));
        folder.write("hw/problem.toml", format!("[unit_tests]\ncommand = '{command}'\nreport = 'r.xml'\n"));
        folder.juror("grade class --problem hw").exits(3);
        folder.results().unjudged("ada", reason);
    }
}

#[test]
fn a_hidden_file_keeps_its_tests_secret_and_a_students_settings_do_not_count() {
    if !has(&["node"]) {
        return;
    }
    let folder = Folder::new();
    let hidden = "require('node:test')('large', () => require('assert').equal(require('../calc').half(8642), 4321));";
    folder.write("hw/test/calc.test.js", NODE_TESTS).write("hw/test/hidden.test.js", hidden);
    folder.write("hw/problem.toml", "[unit_tests]\ncommand = 'node --test --test-reporter=tap'\nreport = 'stdout'\n");
    folder.write("hw/solution/calc.js", calc_js("return n / 2;"));
    folder.write("class/ada/calc.js", calc_js("return 4;")).write("class/ada/package.json", r#"{"type": "module"}"#);
    assert_eq!(folder.graded("grade class --problem hw").cases("ada"), "AC AC AC WA");
    assert!(!folder.read("reports/feedback/ada.txt").contains("4321"));
}
