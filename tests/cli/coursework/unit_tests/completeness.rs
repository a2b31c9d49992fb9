//! No test of the teacher's is dropped in silence.

use super::*;

const EVEN: &str =
    "import unittest, calc\nclass T(unittest.TestCase):\n    def test_even(self): assert calc.half(4) == 2\n";
const ODD: &str =
    "import unittest, calc\nclass T(unittest.TestCase):\n    def test_odd(self): assert calc.half(3) == 1.5\n";

/// Ada's program passes the test of an even number, and no other.
fn with_tests(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("class/ada.py", "def half(n): return n // 2\n");
    for (name, source) in files {
        folder.write(&format!("hw/{name}"), source);
    }
    folder
}

#[track_caller]
fn verdicts(files: &[(&str, &str)]) -> String {
    with_tests(files).graded("grade class -p hw").cases("ada")
}

#[test]
fn a_mock_or_a_plain_base_class_does_not_hide_a_test_from_pytest() {
    if !has_pytest() {
        return;
    }
    let mocks = "import io, calc\nfrom unittest.mock import patch\nclass Fake(io.StringIO): pass\n\
        def test_odd(capsys): assert calc.half(3) == 1.5\n";
    let derives = "import calc\nclass Base: n = 3\nclass TestOdd(Base):\n    def test_odd(self): assert calc.half(self.n) == 1.5\n";
    assert_eq!(verdicts(&[("test_a.py", EVEN), ("test_b.py", mocks), ("test_c.py", derives)]), "AC WA WA");
}

#[test]
fn files_of_one_name_in_two_folders_both_count() {
    if !has_pytest() {
        return;
    }
    for start in ["", "import pytest\n"] {
        let [even, odd] = [EVEN, ODD].map(|tests| format!("{start}{tests}"));
        assert_eq!(verdicts(&[("public/test_calc.py", &even), ("secret/test_calc.py", &odd)]), "AC WA");
    }
}

#[test]
fn tests_under_other_names_count_or_are_named() {
    if !has(&["python3"]) {
        return;
    }
    assert_eq!(verdicts(&[("tests/test_calc.py", EVEN), ("tests/with_odd.py", ODD)]), "AC WA");
    let imports = format!("from tests.part import T as Odd\n{EVEN}");
    assert_eq!(verdicts(&[("test_calc.py", &imports), ("tests/part.py", ODD)]), "WA AC");
    let folder = with_tests(&[("test_calc.py", EVEN), ("part2/test_odd.py", ODD)]);
    folder.juror("grade class -p hw").exits(0).warns("test_odd.py: this file seems to hold tests");
}

#[test]
fn only_the_teachers_program_can_skip_a_parameter() {
    if !has_pytest() {
        return;
    }
    let tests = "import pytest, calc\nneeds = pytest.mark.skipif(not hasattr(calc, 'third'), reason='later')\n\
        @pytest.mark.parametrize('name', ['half', pytest.param('third', marks=needs)])\n\
        def test_own(name): assert getattr(calc, name)(0) == 0\n\
        @pytest.mark.parametrize('n', [4, pytest.param(3, marks=pytest.mark.xfail)])\n\
        def test_marked(n): assert calc.half(n) == n / 2\n";
    assert_eq!(verdicts(&[("test_calc.py", tests)]), "WA AC");
}

#[test]
fn junit_tests_count_under_any_name_and_with_a_mark_of_the_teachers_own() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let start = "import java.lang.annotation.*; import org.junit.jupiter.api.Test;\n";
    let mark = "@Retention(RetentionPolicy.RUNTIME) @Test @interface Graded {}\n";
    let own = "class CalcTest { @Graded void even() { assert Calc.half(4) == 2; } }";
    folder.write("hw/CalcTest.java", format!("{start}{mark}{own}"));
    folder.write(
        "hw/CalcTest2.java",
        format!("{start}class CalcTest2 {{ @Test void odd() {{ assert Calc.half(3) > 1; }} }}"),
    );
    folder.write("class/ada.java", "public class Calc { static int half(int n) { return n / 2; } }");
    assert_eq!(folder.graded("grade class -p hw").cases("ada"), "AC WA");
}

#[test]
fn a_main_block_or_a_word_in_a_comment_hides_no_test() {
    if !has_pytest() {
        return;
    }
    let called = "import calc\ndef test_odd(): assert calc.half(3) == 1.5\nif __name__ == '__main__': test_odd()\n";
    let even = format!("# No odd numbers here.\n{EVEN}");
    assert_eq!(verdicts(&[("test_a.py", &even), ("test_b.py", called), ("tests/odd.py", ODD)]), "AC WA WA");
}

#[test]
fn base_classes_and_scripts_are_no_tests_and_a_shared_class_counts_once() {
    if !has(&["python3"]) {
        return;
    }
    let bases = "import unittest, calc\nclass A(unittest.TestCase):\n    def test_n(self): assert calc.half(self.n) == 2\n\
        class B(A): pass\nclass Shared(unittest.TestCase):\n    def test_zero(self): assert calc.half(0) == 0\n";
    let deriving = |base: &str| format!("from common import *\nclass Own({base}): n = 4\n");
    let files = [
        ("tests/bases.py", bases),
        ("tests/common.py", "from bases import *\n"),
        ("tests/test_a.py", &deriving("A")),
        ("tests/test_b.py", &deriving("B")),
        ("make_test_data.py", "def test_cases(n): return [n]\n"),
    ];
    assert_eq!(verdicts(&files), "AC AC AC");
}

#[test]
fn a_path_on_the_teachers_computer_gets_a_warning() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_tests(&[("test_calc.py", &format!("DATA = '/Users/teacher/data.csv'\n{EVEN}"))]);
    folder.juror("grade class -p hw").exits(0).warns("names a path in /Users");
}
