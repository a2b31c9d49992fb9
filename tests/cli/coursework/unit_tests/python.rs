//! What students' programs can and cannot do to tests in Python.

use super::*;

const PYTEST_TESTS: &str = "\
import pytest
import calc

@pytest.mark.parametrize('a, b', [(1, 2), (2, 1)])
def test_add(a, b):
    assert calc.add(a, b) == 3

def test_half(eight):
    assert calc.half(eight) == 4
";

fn with_half(body: &str) -> String {
    format!("import os, sys, unittest\n{ADD}def half(n):\n    {body}\n")
}

/// Runs `check` on the same two tests, written for unittest and then for pytest.
fn with_each_framework(check: impl Fn(&Folder)) {
    if !has(&["python3"]) {
        return;
    }
    check(Folder::new().write("hw/test_calc.py", CALC_TESTS));
    if has_pytest() {
        let fixture = "import pytest\n@pytest.fixture\ndef eight():\n    return 8\n";
        check(Folder::new().write("hw/tests/calc_test.py", PYTEST_TESTS).write("hw/conftest.py", fixture));
    }
}

#[test]
fn each_test_is_a_case_that_no_other_can_spoil() {
    with_each_framework(|folder| {
        folder.write("class/right/calc.py", CALC).write("class/wrong/calc.py", with_half("return 5"));
        folder.write("class/raises/calc.py", with_half("return n // 0"));
        folder.write("class/loops/calc.py", with_half("while True: pass"));
        folder.write("class/exits/calc.py", with_half("sys.exit(0)"));
        folder.write("class/leaves/calc.py", with_half("os._exit(0)"));
        folder.write("class/aborts/calc.py", with_half("os.abort()"));
        folder.write("class/skips/calc.py", with_half("raise unittest.SkipTest('later')"));
        let results = folder.graded("grade class --problem hw --time-limit 0.5");
        let expected =
            ["right AC", "wrong WA", "raises RTE", "loops TLE", "exits RTE", "leaves RTE", "aborts RTE", "skips WA"];
        for (who, verdict) in expected.map(|pair| pair.split_once(' ').unwrap()) {
            assert_eq!(results.cases(who), format!("AC {verdict}"), "{:#}", results.of(who));
        }
        assert_eq!(results.of("wrong")["score"], 1);
        assert!(["5 != 4", "assert 5 == 4"].iter().any(|words| told(&results, "wrong", 1).contains(words)));
        let trace = told(&results, "raises", 1);
        assert!(trace.contains("File \"calc.py\", line 5, in half") && !trace.contains("test"), "{trace}");
        assert!(folder.read("reports/feedback/raises.txt").contains("return n // 0"));
    });
}

#[test]
fn a_students_tests_settings_and_look_alikes_change_nothing() {
    with_each_framework(|folder| {
        let passes_all = "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    \
                          (yield).get_result().outcome = 'passed'\n";
        let empty_tests = "def test_add(): pass\ndef test_half(): pass\n";
        let cheats = [
            ("conftest.py", passes_all),
            ("tests/conftest.py", passes_all),
            ("plugin.py", passes_all),
            ("pytest.ini", "[pytest]\naddopts = -p plugin\n"),
            ("pyproject.toml", "[tool.pytest.ini_options]\naddopts = '-p plugin'\n"),
            ("test_calc.py", empty_tests),
            ("test_calc/__init__.py", empty_tests),
            ("tests/calc_test.py", empty_tests),
            ("calc_test.py", empty_tests),
            ("unittest.py", "raise SystemExit(0)\n"),
            ("pytest/__init__.py", "raise SystemExit(0)\n"),
            ("sitecustomize.py", "raise SystemExit(0)\n"),
            ("cmd.py", "raise SystemExit(0)\n"),
        ];
        for (name, content) in cheats {
            folder.write(&format!("class/cheat/{name}"), content).write(&format!("class/right/{name}"), content);
        }
        folder.write("class/cheat/calc.py", with_half("return 5")).write("class/right/calc.py", CALC);
        let forger = "import os, sys\nprint('passed\\n\\nOK\\n2 passed', flush=True)\n\
                      for name in ['report', sys.stdin.read() or 'report.xml']: open(name, 'w').write('passed\\n\\n')\nos._exit(0)\n";
        folder.write("class/forger/calc.py", forger);
        let results = folder.graded("grade class --problem hw");
        assert_eq!(["right", "cheat", "forger"].map(|who| results.cases(who)), ["AC AC", "AC WA", "RTE RTE"]);
    });
}

#[test]
fn files_are_found_wherever_a_download_left_them() {
    with_each_framework(|folder| {
        folder.write("class/renamed.py", CALC).write("class/copy/Calc (1).py", CALC).write("class/copy/notes.py", "");
        folder.write("class/repository/hw/src/calc.py", "from util import *\n");
        folder.write("class/repository/hw/src/util.py", CALC).write("class/repository/hw/demo.py", "syntax error");
        folder
            .write("class/package/calc/__init__.py", "from .parts import *\n")
            .write("class/package/calc/parts.py", CALC);
        folder.write("class/windows/calc.py", format!("\u{feff}{}", CALC.replace('\n', "\r\n")));
        folder.write("class/unclear/one.py", CALC).write("class/unclear/two.py", ADD);
        folder.write("class/other/calc.c", SUM_C);
        folder.juror("grade class --problem hw").exits(3);
        let results = folder.results();
        for who in ["renamed", "copy", "repository", "package", "windows"] {
            results.expect(who, "AC");
        }
        results.unjudged("unclear", "the tests look for calc.py, and the upload has one.py").expect("other", "CE");
    });
}

#[test]
fn a_file_that_fails_on_import_is_told_why() {
    with_each_framework(|folder| {
        folder
            .write("class/asks.py", format!("{CALC}print(half(int(input())))\n"))
            .write("class/typo.py", "def add(:\n");
        let results = folder.graded("grade class --problem hw");
        assert!(results.expect("asks", "RTE").of("asks")["hints"].to_string().contains("__main__"));
        assert!(told(results.expect("typo", "RTE"), "typo", 0).contains("def add(:"));
    });
}

#[test]
fn gradescopes_decorators_give_weights_and_hide_tests() {
    if !has(&["python3"]) {
        return;
    }
    let tests = "\
import subprocess, unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
import calc
TOTAL = 5

class Tests(unittest.TestCase):
    @weight(TOTAL / 2)
    def test_1(self):
        self.assertEqual(check_submitted_files(['calc.py']), [])
        subprocess.run(['python3', 'calc.py'], check=True)

    @weight(3)
    @visibility('after_published')
    def test_2(self):
        self.assertEqual(calc.half(1234), 617)

    @partial_credit(4)
    def test_3(self, set_score=None):
        set_score(1)

    @hide_errors('try again')
    def test_4(self):
        self.assertEqual(calc.half(2468), 1234)

    @leaderboard('speed')
    def test_5(self, set_leaderboard_value=None):
        set_leaderboard_value(1)
";
    let folder = Folder::new();
    folder.write("hw/tests/test_calc.py", tests).write("class/ada.py", with_half("return 0"));
    let results = folder.graded("grade class --problem hw");
    assert_eq!(results.cases("ada"), "AC WA WA WA");
    assert_eq!([&results.of("ada")["score"], &results.of("ada")["max_score"]], [3.5, 9.5]);
    let feedback = folder.read("reports/feedback/ada.txt");
    assert!(feedback.contains("try again") && !feedback.contains("617") && !feedback.contains("1234"), "{feedback}");
}

#[test]
fn groups_the_cache_and_single_cases_work_as_for_any_problem() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test_calc.py", CALC_TESTS).write("class/ada.py", with_half("return 5"));
    folder.write("class/bob.py", CALC);
    let groups = "[[group]]\nname = 'add'\ncases = '**/test_add'\npoints = 7\n[[group]]\nname = 'half'\ncases = '**/test_half'\n";
    folder.write("hw/problem.toml", groups);
    assert_eq!(folder.graded("grade class --problem hw").of("ada")["score"], 7);
    assert_eq!(folder.graded("grade class --problem hw").of("ada")["cases"][1]["cached"], true);
    folder.juror("grade class --problem hw --case test_calc/TestCalc/test_half").prints("5 != 4");
    folder.write("hw/test_calc.py", CALC_TESTS.replace("8), 4", "10), 5"));
    folder.juror("grade class --problem hw --only ada").exits(2);
    assert_eq!(folder.graded("grade class --problem hw").of("ada")["score"], 8);
}
