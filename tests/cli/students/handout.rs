//! `juror handout`, and `juror check` on what it writes.

use crate::support::{Folder, Ran, SUM_C, SUM_SH, has};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;
use zip::ZipArchive;

/// Planted in every place that students must not see.
const SECRET: &str = "xyzzy";

const ICPC_CHECKER: &str = "read want < \"$2\"; read got; [ \"$got\" = \"$want$4\" ] && exit 42; exit 43\n";

fn open(folder: &Folder, zip: &str) -> ZipArchive<File> {
    ZipArchive::new(File::open(folder.path(zip)).unwrap()).unwrap()
}

/// Asserts that the zip has just these files in its folder, and the secret in no name and no content.
#[track_caller]
fn assert_holds(folder: &Folder, zip: &str, expected: &str) {
    let mut archive = open(folder, zip);
    let mut files = BTreeMap::new();
    for at in 0..archive.len() {
        let entry = archive.by_index(at).unwrap();
        let path = entry.enclosed_name().unwrap();
        let name = path.to_str().unwrap().split_once('/').unwrap().1.to_owned();
        files.insert(name, read_to_string(entry).unwrap());
    }
    assert!(!format!("{files:?}").contains(SECRET), "{files:#?}");
    assert_eq!(files.into_keys().collect::<Vec<_>>().join(" "), expected);
}

fn with_sample() -> Folder {
    let folder = Folder::new();
    folder.case("sum/sample/1", "1 2\n", "3\n").case("sum/secret/xyzzy", "5 7 xyzzy\n", "xyzzy\n");
    folder.write("right.sh", SUM_SH).write("wrong.sh", "echo 0\n");
    folder
}

#[test]
fn no_secret_gets_in() {
    let folder = with_sample();
    let settings = "# xyzzy\nreference = 'model.sh'\nvalidator = { program = 'valid.sh', protocol = 'testlib' }\n\
        [[generate]]\ncase = 'sample/made'\nrun = 'gen.sh xyzzy'\n[[rubric]]\nname = 'xyzzy'\npoints = 1\n";
    folder.write("sum/problem.toml", settings).write("sum/model.sh", format!("# xyzzy\n{SUM_SH}"));
    folder.write("sum/generators/gen.sh", "echo 20 22 # xyzzy\n").write("sum/valid.sh", "exit 0 # xyzzy\n");
    folder.write("sum/submissions/accepted/a.sh", format!("{SUM_SH}# xyzzy\n"));
    folder.write("sum/provided/model.c", format!("// xyzzy\n{SUM_C}")).write("sum/starter/sum.sh", "read a b\n");
    folder.write("sum/statement.md", "Add. ![](images/plus.png) <!-- ![](images/trick.png) -->\n");
    folder.write("sum/images/plus.png", "+").write("sum/sample/1.files/words.txt", "public\n");
    for place in ["images/trick.png", "README.md", "statement/solution.en.tex", "solution/a.c", "secret/xyzzy.files/a"]
    {
        folder.write(&format!("sum/{place}"), SECRET);
    }
    let config = "roster = 'sum/roster.csv'\n[problem.sum.deadline]\nzone = 'UTC'\npenalty = 1\ntime = '2030-01-01 12:00'\n\
        extensions = { xyzzy = '2030-02-01 12:00' }\n";
    folder.write("config.toml", config).write("sum/roster.csv", "name\nxyzzy\n").write("sum/marks.csv", SECRET);
    folder.juror("handout sum").exits(0).prints("sample/made.ans").warns("left out: model.c");
    let expected = "images/plus.png problem.toml sample/1.ans sample/1.files/words.txt sample/1.in sample/made.ans \
        sample/made.in starter/sum.sh statement.md";
    assert_holds(&folder, "sum.zip", expected);
    folder.juror("check right.sh -p sum.zip").exits(0).prints("2 of 2");
}

#[test]
fn a_student_works_in_the_unpacked_folder_under_the_teachers_settings() {
    let folder = with_sample();
    folder.write("teacher.toml", "[defaults]\nlanguages = 'shell'\n[problem.sum]\nio = { input = '{name}.txt' }\n");
    folder.juror("handout sum --config teacher.toml --out hw1.zip").exits(0);
    open(&folder, "hw1.zip").extract(folder.path("home")).unwrap();
    folder.write("home/sum/sol.sh", "read a b < sum.txt; echo $((a + b))\n").write("home/sum/sol.c", SUM_C);
    folder.write("home/sum/mine.in", "a case without an answer\n");
    let check = |line: &str| Ran::of(folder.command(line).current_dir(folder.path("home/sum")));
    check("check sol.sh").exits(0).prints("1 of 1");
    check("check sol.c").exits(1).prints("takes only shell");
    folder.juror("check home/sum/sol.sh -p hw1.zip").exits(0);
}

#[test]
fn a_secret_in_a_public_place_is_refused() {
    let folder = with_sample();
    folder.write("sum/submissions/accepted/a.sh", SUM_SH).write("sum/starter/sum.sh", SUM_SH);
    folder.juror("handout sum").exits(2).warns("starter/sum.sh would be the solution");
    folder.write("sum/starter/sum.sh", "read a b\n");
    std::os::unix::fs::symlink("../secret/xyzzy.in", folder.path("sum/starter/data")).unwrap();
    folder.juror("handout sum").exits(2).warns("a file of the secret case");
    assert!(!folder.path("sum.zip").exists());
}

#[test]
fn what_cannot_be_handed_out_is_refused() {
    let folder = Folder::with_sum();
    folder.juror("handout sum").exits(2).warns("no public case");
    folder.case("sum/sample/1", "1 2\n", "3\n").write("own.toml", "[language.c]\ntime_factor = 3\n");
    folder.juror("handout sum --config own.toml").exits(2).warns("sets how c is built or run");
    folder.write("sum.zip", "the teacher's").juror("handout sum").exits(2).warns("is no handout");
    folder.juror("handout sum --out new.zip").exits(0);
    folder.juror("handout sum --out new.zip").exits(0);
}

#[test]
fn a_checker_is_handed_out_only_on_request() {
    let folder = with_sample();
    folder.write("sum/problem.toml", "checker = { program = 'check.sh', protocol = 'icpc' }\n");
    folder.write("sum/check.sh", ICPC_CHECKER).juror("handout sum").exits(2).warns("--with-tools");
    folder.juror("handout sum --with-tools").exits(0).prints("tools/checker/check.sh");
    folder.juror("check right.sh -p sum.zip").exits(0);
    folder.juror("check wrong.sh -p sum.zip").exits(1);
}

#[test]
fn a_missing_function_is_the_students_error_without_the_reference_too() {
    let folder = with_sample();
    let main = "#include <stdio.h>\nint add(int, int);\nint main(void) { printf(\"%d\\n\", add(1, 2)); }\n";
    let add = "int add(int a, int b) { return a + b; }\n";
    folder.write("sum/provided/main.c", main).write("sum/submissions/accepted/add.c", format!("// xyzzy\n{add}"));
    folder.write("add.c", add).write("plus.c", add.replace("add", "plus")).juror("handout sum").exits(0);
    assert_holds(&folder, "sum.zip", "problem.toml provided/main.c sample/1.ans sample/1.in");
    for problem in ["sum", "sum.zip"] {
        folder.juror(&format!("check add.c -p {problem}")).exits(0);
        folder.juror(&format!("check plus.c -p {problem}")).exits(1).prints("undefined reference");
    }
}

#[test]
fn command_tests_keep_their_files_and_effects() {
    let folder = Folder::new();
    folder.write("copy/sample/1.run", "./copy texts/a.txt b.txt\n").write("copy/texts/a.txt", "hello\n");
    folder.write("copy/sample/1.out", "").write("copy/sample/1.rc", "4\n");
    folder.write("copy/sample/1.outfiles/b.txt", "hello\n").write("copy/texts/other.txt", SECRET);
    folder.write("copy/secret/2.run", "./copy texts/other.txt xyzzy\n").write("copy/secret/2.out", "");
    folder.write("right.sh", "cp $1 $2; exit 4\n").write("wrong.sh", "touch $2; exit 4\n");
    folder.juror("handout copy --out renamed.zip").exits(0);
    let expected =
        "problem.toml sample/1.ans sample/1.files/texts/a.txt sample/1.outfiles/b.txt sample/1.rc sample/1.run";
    assert_holds(&folder, "renamed.zip", expected);
    folder.juror("check right.sh -p renamed.zip").exits(0);
    folder.juror("check wrong.sh -p renamed.zip").exits(1).prints("b.txt differs");
}

#[test]
fn function_calls_keep_their_prelude() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.case("half/sample/1", "half(ONE)\n", "0.5\n").write("half/setup.py", "ONE = 1\n");
    folder.write("half/problem.toml", "io = 'call'\nprelude = 'setup.py'\nfloat_tolerance = 0.01\n");
    folder.write("near.py", "def half(x):\n    return x / 2.001\n").juror("handout half").exits(0);
    folder.juror("check near.py -p half.zip").exits(0);
}

#[test]
fn unit_tests_come_with_what_the_public_ones_use() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let test = |class: &str, helper: &str| {
        format!(
            "import unittest, {helper}\nfrom calc import add\nclass {class}(unittest.TestCase):\n    \
             def test_add(self):\n        self.assertEqual(add(1, 2), {helper}.SUM)\n"
        )
    };
    folder.write("calc/test_calc.py", test("TestAdd", "known")).write("calc/known.py", "SUM = 3\n");
    folder.write("calc/test_calc_hidden.py", test("TestMore", "model")).write("calc/model.py", "SUM = 3 # xyzzy\n");
    folder.write("calc/solution/calc.py", "def add(a, b):\n    return a + b # xyzzy\n");
    folder.write("right.py", "def add(a, b):\n    return b + a\n").write("wrong.py", "def add(a, b):\n    return 0\n");
    folder.juror("handout calc").exits(0).warns("left out: model.py");
    assert_holds(&folder, "calc.zip", "problem.toml provided/known.py test_calc.py");
    for problem in ["calc", "calc.zip"] {
        folder.juror(&format!("check right.py -p {problem}")).exits(0).prints("1 of 1");
        folder.juror(&format!("check wrong.py -p {problem}")).exits(1).prints("0 != 3");
    }
    // A student's folder of this name is no reference.
    open(&folder, "calc.zip").extract(folder.path("home")).unwrap();
    folder.write("home/calc/solution/calc.py", folder.read("wrong.py"));
    folder.juror("check home/calc/solution -p home/calc").exits(1);

    folder.write("calc/test_calc.py", test("TestAdd", "known") + &test("HiddenTest", "known"));
    folder.juror("handout calc").exits(2).warns("a file of their own");
}

#[test]
fn a_package_keeps_its_flags_and_gets_its_derived_limit() {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", "author: xyzzy\nvalidator_flags: float_absolute_tolerance 0.5\n");
    folder.case("sum/data/sample/1", "1 2\n", "3\n").case("sum/data/secret/xyzzy", "5 7\n", "12\n");
    folder.write("sum/submissions/accepted/a.sh", format!("{SUM_SH}# xyzzy\n"));
    folder.write("sum/problem_statement/problem.en.tex", "\\includegraphics{plus}\n");
    folder.write("sum/problem_statement/plus.png", "+").write("sum/problem_statement/solution.en.tex", SECRET);
    folder.write("near.sh", "echo 3.4\n").write("far.sh", "echo 3.6\n").juror("handout sum").exits(0);
    let expected = "data/sample/1.ans data/sample/1.in problem.toml problem.yaml problem_statement/plus.png \
        problem_statement/problem.en.tex";
    assert_holds(&folder, "sum.zip", expected);
    for problem in ["sum", "sum.zip"] {
        folder.juror(&format!("check near.sh -p {problem}")).exits(0);
        folder.juror(&format!("check far.sh -p {problem}")).exits(1);
    }
}

#[test]
fn a_copy_of_a_secret_input_is_warned_of() {
    let folder = Folder::new();
    folder.case("p/sample/1", "1 2\n", "3\n").case("p/secret/1", "1 2\n", "3\n").case("p/secret/2", "40 2\n", "42\n");
    folder.write("p/starter/sample.txt", "1 2\n").write("p/starter/try.txt", "40 2\r\n");
    let ran = folder.juror("handout p").exits(0).warns("starter/try.txt has the input of the secret case secret/2");
    assert!(!ran.stderr.contains("sample.txt"), "{}", ran.stderr);
}
