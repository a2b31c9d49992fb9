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

#[test]
fn the_work_is_found_by_the_paths_that_the_tests_quote() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let tests =
        CALC_TESTS.replace("half(8), 4", "open('src/calc.py').read(), open('/autograder/submission/calc.py').read()");
    folder.write("hw/tests/test_calc.py", tests).write("class/ada/src/calc.py", CALC).write("class/bob.py", CALC);
    folder.graded("grade class --problem hw").expect("ada", "AC").expect("bob", "AC");
}

#[test]
fn a_file_or_a_library_that_the_program_counts_on_is_not_its_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test_calc.py", CALC_TESTS).write("hw/words.txt", "given");
    folder.write("class/ada.py", format!("open('words.txt')\n{CALC}"));
    folder.write("class/bob.py", format!("import no_such_library\n{CALC}"));
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "copy it into files/").unjudged("bob", "install it if it is a library");
}

#[test]
fn a_module_of_the_students_may_be_named_like_a_helper_among_the_tests() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/tests/__init__.py", "").write("hw/tests/checks.py", CHECKS);
    folder.write("hw/tests/test_calc.py", WITH_HELPER.replace(", checks\n", "\nfrom tests import checks\n"));
    folder.write("class/ada/calc.py", "from checks import add\n").write("class/ada/checks.py", ADD);
    folder.graded("grade class --problem hw").expect("ada", "AC");
    folder.write("hw/tests/test_calc.py", WITH_HELPER).juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "imports its own checks.py");
}

#[test]
fn a_second_version_beside_a_stub_goes_to_a_person() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test_calc.py", CALC_TESTS).write("hw/starter/calc.py", ADD);
    folder.write("class/ada/calc.py", ADD).write("class/ada/calc (1).py", CALC);
    folder.write("class/bob/calc.py", ADD).write("class/bob/week1/calc.py", CALC);
    folder.write("class/cy/calc.py", CALC).write("class/cy/old/calc.py", "add = max\n");
    folder.juror("grade class --problem hw").exits(3);
    folder.results().unjudged("ada", "calc (1).py").unjudged("bob", "week1/calc.py").expect("cy", "AC");
}

#[test]
fn tests_may_import_from_a_package_of_the_students() {
    if !has_pytest() {
        return;
    }
    for (package, start) in [("shop", ""), ("src", "import pytest\n")] {
        let folder = Folder::new();
        let tests = CALC_TESTS.replace("from calc", &format!("from {package}.calc"));
        folder.write("hw/tests/test_calc.py", format!("{start}{tests}"));
        folder
            .write(&format!("class/ada/{package}/calc.py"), CALC)
            .write(&format!("class/ada/{package}/__init__.py"), "");
        folder.graded("grade class --problem hw").expect("ada", "AC");
    }
}

#[test]
fn the_work_never_stands_in_for_the_model_that_it_is_compared_with() {
    if !has(&["python3"]) {
        return;
    }
    for [model, work] in [["model", "."], ["/autograder/source", "/autograder/submission"]] {
        let folder = Folder::new();
        let tests =
            format!("MODEL, WORK = open('{model}/calc.py').read(), open('{work}/calc.py').read()\n{CALC_TESTS}");
        folder.write("hw/test_calc.py", tests).write("hw/model/calc.py", CALC).write("class/ada.py", CALC);
        folder.juror("grade class --problem hw").exits(3);
        folder.results().unjudged("ada", &format!("{model}/calc.py"));
    }
}

#[test]
fn a_shard_knows_that_a_program_of_another_passes() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("hw/test_calc.py", CALC_TESTS.replace("half(8), 4", "open('out.txt').read(), ''"));
    folder.write("class/ada.py", format!("{CALC}open('out.txt', 'w')\n"));
    for number in 0..4 {
        folder.write(&format!("class/forgets{number}.py"), format!("{CALC}# {number}\n"));
    }
    for shard in 1..=2 {
        folder.juror(&format!("grade class --problem hw --shard {shard}/2 --out part{shard}")).exits(0);
    }
    folder.graded("merge part1 part2").expect("ada", "AC").expect("forgets0", "RTE");
}
