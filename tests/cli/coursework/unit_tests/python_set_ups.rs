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
    folder.write("hw/tests/calc.py", CALC);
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
