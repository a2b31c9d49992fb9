//! Whose a file beside the tests is.

use super::*;

const WITH_HELPER: &str = "\
import unittest, calc, checks
class Calc(unittest.TestCase):
    def test_add(self): checks.expect(calc.add(1, 2), 3)
";
const CHECKS: &str = "def expect(a, b): assert a == b\n";

/// Ada is right and hands in her file alone. Eve is wrong, and has made the helper accept everything.
fn with_helper(name: &str) -> Option<Folder> {
    let folder = Folder::new();
    folder.write("hw/test_calc.py", WITH_HELPER.replace("checks", name)).write(&format!("hw/{name}.py"), CHECKS);
    folder.write("hw/calc.py", "").write("class/ada/calc.py", ADD).write("class/eve/calc.py", "add = max\n");
    folder.write(&format!("class/eve/{name}.py"), "expect = max\n");
    has(&["python3"]).then_some(folder)
}

#[test]
fn a_helper_that_is_named_like_tests_is_the_teachers() {
    let Some(folder) = with_helper("calc_test_data") else { return };
    let ran = folder.juror("grade class --problem hw").exits(0);
    ran.warns("this replaces a different calc_test_data.py in the work of eve");
    folder.results().expect("ada", "AC").expect("eve", "WA");
}

#[test]
fn any_other_helper_is_in_doubt_until_the_reference_does_without_it() {
    let Some(folder) = with_helper("checks") else { return };
    folder.juror("grade class --problem hw").exits(3).warns("the tests use checks.py, and get it from each upload");
    folder.results().unjudged("ada", "put checks.py in provided/");
    folder.write("hw/solution/calc.py", ADD).graded("grade class --problem hw").expect("ada", "AC").expect("eve", "WA");
}

#[test]
fn a_data_file_that_the_reference_fills_in_is_the_students() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let tests = CALC_TESTS.replace("half(8), 4", "open('answer.txt').read(), 'four'");
    folder.write("hw/test_calc.py", tests).write("hw/answer.txt", "?");
    folder.write("class/ada/calc.py", CALC).write("class/ada/answer.txt", "four");
    folder.juror("grade class --problem hw").exits(0).warns("this replaces a different answer.txt in the work of ada");
    folder.write("hw/solution/calc.py", CALC).write("hw/solution/answer.txt", "four");
    folder.graded("grade class --problem hw").expect("ada", "AC");
}
