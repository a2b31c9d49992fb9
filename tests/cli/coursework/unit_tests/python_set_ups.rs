//! How teachers lay out tests in Python, and what becomes of their slips.

use super::*;

fn with_class() -> Option<Folder> {
    let folder = Folder::new();
    folder.write("class/ada/calc.py", CALC);
    if has(&["python3"]) { Some(folder) } else { None }
}

#[track_caller]
fn expect_unjudged(folder: &Folder, reason: &str) {
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", reason);
}

#[test]
fn a_test_file_that_does_not_load_is_no_zero() {
    let Some(folder) = with_class() else { return };
    let slips = [
        (CALC_TESTS.replace("(self):", "(self)"), "hw/test_calc.py:5: the tests do not load: SyntaxError"),
        (CALC_TESTS.replace("unittest.TestCase", "unittest.Testcase"), "hw/test_calc.py:4: the tests do not load"),
        (format!("import timeout_decorator\n{CALC_TESTS}"), "pip install --target lib timeout_decorator"),
        (format!("import some_library\n{CALC_TESTS}"), "imports some_library, which is neither in the upload nor"),
        (CALC_TESTS.replace("half(8)", "halve(8)"), "test_calc.py:9: NameError"),
        (CALC_TESTS.replace("def test_", "def check_"), "there is no test to run in test_calc.py"),
    ];
    for (tests, reason) in slips {
        folder.write("hw/test_calc.py", tests);
        expect_unjudged(&folder, reason);
    }
}

#[test]
fn a_solution_among_the_teachers_files_is_never_graded_in_a_students_place() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/tests/test_calc.py", CALC_TESTS).write("hw/calc.py", CALC).write("class/bob/calc.py", ADD);
    folder.graded("grade class --problem hw").expect("ada", "AC").expect("bob", "RTE");
    folder.write("hw/tests/calc.py", CALC).graded("grade class --problem hw").expect("bob", "RTE");
    folder.write("hw/provided/calc.py", CALC);
    folder.write("class/cyd.py", ADD).juror("grade class --problem hw").exits(3);
    folder.results().unjudged("cyd", "every test passes with no student's work").unjudged("ada", "the problem's own");
}

#[test]
fn helpers_libraries_and_data_join_the_tests() {
    let Some(folder) = with_class() else { return };
    let tests = "import helper, library, os\nexpected = int(open('four.txt').read()) * int(open('one').read())\n";
    folder.write("hw/test_calc.py", format!("{tests}{}", CALC_TESTS.replace("8), 4", "helper.EIGHT), expected")));
    folder.write("hw/four.txt", "4").write("hw/files/one", "1").write("hw/lib/library/__init__.py", "");
    folder.write("hw/helper.py", "EIGHT = 8\n");
    expect_unjudged(&folder, "put helper.py in provided/");
    std::fs::remove_file(folder.path("hw/helper.py")).unwrap();
    folder.write("hw/provided/helper.py", "EIGHT = 8\n").write("class/ada/helper.py", "EIGHT = 0\n");
    folder.write("class/ada/library.py", "raise SystemExit\n").write("class/ada/four.txt", "0");
    folder.graded("grade class --problem hw").expect("ada", "AC");
}

#[test]
fn an_assignment_may_have_the_name_of_a_standard_module() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_string.py", CALC_TESTS.replace("calc", "string")).write("class/bob/string.py", ADD);
    folder.graded("grade class --problem hw").expect("ada", "AC").expect("bob", "RTE");
}

#[test]
fn a_module_that_the_starter_has_and_the_upload_lacks_costs_its_own_tests() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS).write("hw/test_more.py", CALC_TESTS.replace("calc", "more"));
    folder.write("hw/starter/calc.py", "").write("hw/starter/more.py", "");
    assert_eq!(folder.graded("grade class --problem hw").cases("ada"), "AC AC RTE RTE");
}

#[test]
fn inherited_and_generated_tests_count_and_disabled_ones_when_asked() {
    let Some(folder) = with_class() else { return };
    let tests = "\
import unittest, calc
class Checks:
    def test_add(self): self.assertEqual(calc.add(self.n, 0), self.n)
class TestOne(Checks, unittest.TestCase):
    n = 1
    @unittest.skip('later')
    def test_later(self): self.fail('run')
for n in (2, 4):
    setattr(TestOne, f'test_half_{n}', lambda self, n=n: self.assertEqual(calc.half(n) * 2, n))
";
    folder.write("hw/test_calc.py", tests);
    folder.juror("grade class --problem hw").exits(0).warns("leaves out 1 disabled test");
    assert_eq!(folder.results().cases("ada"), "AC AC AC");
    folder.write("hw/problem.toml", "unit_tests.run_disabled = true\n");
    assert_eq!(folder.graded("grade class --problem hw").cases("ada"), "AC AC AC WA");
}

#[test]
fn a_test_that_nobody_passes_is_held_against_the_reference() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS.replace("8), 4", "8), 3"));
    folder.write("class/bob.py", format!("{CALC}\n")).write("class/cyd.py", ADD);
    folder.juror("grade class --problem hw").exits(0).warns("no program passes test_calc/TestCalc/test_half");
    folder.write("hw/solution/calc.py", CALC);
    expect_unjudged(&folder, "not even the reference passes the test test_calc/TestCalc/test_half: 4 != 3");
}

#[test]
fn verify_checks_that_the_reference_passes_and_the_starter_does_not() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS);
    folder.juror("verify --strict hw").exits(1).prints("nothing confirms the tests");
    folder.write("hw/solution/calc.py", CALC).write("hw/starter/calc.py", ADD);
    folder.juror("verify --strict hw").exits(0);
    folder.write("hw/starter/calc.py", CALC);
    folder.juror("verify hw").exits(1).prints("the starter passes every test");
    folder.write("hw/starter/calc.py", "").write("other.py", ADD);
    folder.juror("verify hw --reference other.py").exits(1).prints("expected AC, got RTE");
    folder.juror("regen hw").exits(2).warns("unit tests have no inputs or answers");
}

#[test]
fn bad_settings_name_their_place_and_cure() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS);
    let slips = [
        ("[unit_tests]\ncommand = 'true'", "`command` needs a `report`"),
        ("[unit_tests]\nreport = 'r.xml'", "`report` needs the `command`"),
        ("[unit_tests]\ncommand = 'true'\nreport = '../r.xml'", "within the command's working folder"),
        ("[unit_tests]\ncommand = 'true'\nreport = 'r.xml'", "put a solution in solution/"),
        ("build = 'make'", "juror builds tests in Python and Java itself"),
        ("generator = 'make.py'", "no use for `generator`"),
    ];
    for (settings, reason) in slips {
        folder.write("hw/problem.toml", settings).juror("grade class --problem hw").exits(2).warns(reason);
    }
}

#[test]
fn a_fault_of_the_set_up_that_shows_only_when_a_test_runs_is_no_zero() {
    let Some(folder) = with_class().filter(|_| has_pytest()) else { return };
    folder.write("class/bob/calc.py", ADD);
    let slips = [
        ("def test_it(no_such): assert calc.add(1, 2) == 3", "no installed plugin has the fixture no_such"),
        ("def test_it(): assert calc.add(1, 2) == pytest.aprox(3)", "test_calc.py:2: AttributeError"),
        ("async def test_it(): assert calc.add(1, 2) == 3", "it is an async function"),
        ("def test_it(): assert open('sums.txt')", "runs for nobody: FileNotFoundError"),
        ("def test_it(): pytest.skip('next week')", "runs for nobody: the test was skipped"),
    ];
    for (test, reason) in slips {
        folder.write("hw/test_calc.py", format!("import calc, pytest\n{test}\n"));
        expect_unjudged(&folder, reason);
    }
}

#[test]
fn only_the_teachers_enabled_tests_count_however_they_import_the_work() {
    let Some(folder) = with_class().filter(|_| has_pytest()) else { return };
    let with_own_test = format!("{CALC}def test_mine(): assert False\n");
    folder.write("hw/solution/calc.py", &with_own_test).write("class/bob.py", CALC);
    let disabled = "@pytest.mark.skipif('sys.maxsize > 0', reason='')\ndef test_off(): assert False\n";
    let imports = ["from calc import *", "add = pytest.importorskip('calc').add", "add = __import__('calc').add"];
    for import in imports {
        let tests = format!("import pytest\n{import}\n{disabled}def test_add(): assert add(1, 2) == 3\n");
        let results = folder.write("hw/test_calc.py", tests).graded("grade class --problem hw");
        assert_eq!([results.cases("ada"), results.cases("bob")], ["AC", "AC"], "{import}");
    }
}

#[test]
fn a_test_that_the_reference_fails_is_named_even_if_someone_passes_it() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS.replace("8), 4", "8), 5")).write("hw/solution/calc.py", CALC);
    folder.write("class/bob/calc.py", CALC.replace("n // 2", "5"));
    folder.juror("grade class --problem hw").exits(0).warns("not even the reference passes");
}

#[test]
fn settings_for_other_kinds_of_cases_are_refused() {
    let Some(folder) = with_class() else { return };
    folder.write("hw/test_calc.py", CALC_TESTS);
    for (setting, reason) in [("io = 'call'", "no use for `io`"), ("languages = ['c']", "its tests are for python")] {
        folder.write("hw/problem.toml", setting).juror("grade class --problem hw").exits(2).warns(reason);
    }
}

#[test]
fn the_frameworks_own_ways_to_end_or_extend_a_run_earn_nothing() {
    let Some(folder) = with_class().filter(|_| has_pytest()) else { return };
    folder.write("class/bob/calc.py", "import unittest\ndef add(*_): raise unittest.case._ShouldStop\nhalf = add\n");
    folder.write("class/cyd/calc.py", "add = half = lambda *_: 0\n");
    folder.write("class/cyd/__init__.py", "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n");
    for first_line in ["", "import pytest\n"] {
        folder.write("hw/test_calc.py", format!("{first_line}{CALC_TESTS}"));
        let results = folder.graded("grade class --problem hw");
        assert_eq!(["ada", "bob", "cyd"].map(|who| results.cases(who)), ["AC AC", "RTE RTE", "WA WA"]);
    }
}

#[test]
fn an_exception_keeps_a_score_that_was_set_and_stays_hidden_where_errors_are() {
    let Some(folder) = with_class() else { return };
    let tests = "\
import calc, unittest
from gradescope_utils.autograder_utils.decorators import hide_errors, partial_credit, weight
class Calc(unittest.TestCase):
    @weight(1)
    @hide_errors('not yet')
    def test_hidden(self): calc.add(12345, None)
    @partial_credit(4)
    def test_partial(self, set_score=None):
        set_score(3)
        calc.half(None)
";
    let results = folder.write("hw/test_calc.py", tests).graded("grade class --problem hw");
    assert_eq!(told(&results, "ada", 0), "not yet\n");
    assert_eq!(results.of("ada")["score"], 3);
}
