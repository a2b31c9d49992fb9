//! Uploads that can be read in more than one way.

use super::{all_pass, class_of, unjudged};
use crate::support::*;

const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

#[test]
fn a_failing_program_is_unjudged_if_another_in_its_upload_passes() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("ada/sum.py", "def add(): pass"),
        ("ada/sum_test.py", SUM_PY),
        ("bob/sum.py", "def add(): pass"),
        ("bob/draft.py", "print(input())"),
        ("cyd/sum.py", SUM_PY),
        ("cyd/draft.py", "print(input())"),
    ]);
    unjudged(&folder, &[("ada", "but sum_test.py passes 1")]).expect("bob", "WA").expect("cyd", "AC");
}

#[test]
fn another_program_counts_if_a_helper_reads_for_it_or_it_is_one_of_many() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("module/main.py", "print('Hi')"),
        ("module/task.py", "from helper import numbers\nprint(sum(numbers()))"),
        ("module/helper.py", "def numbers(): return map(int, input().split())"),
        ("header/main.c", "int main(void) { return 0; }"),
        ("header/task.c", "#include \"io.h\"\nint main(void) { printf(\"%d\\n\", next() + next()); }"),
        ("header/io.h", "#include <stdio.h>\nstatic int next(void) { int n; scanf(\"%d\", &n); return n; }"),
        ("many/main.py", "print(input())"),
        ("many/ex1.py", "print(input() * 2)"),
        ("many/ex2.py", "print(input() * 3)"),
        ("many/ex3.py", "print(input() * 4)"),
        ("many/ex4.py", SUM_PY),
    ]);
    unjudged(
        &folder,
        &[("module", "but task.py passes"), ("header", "but task.c passes"), ("many", "but ex4.py passes")],
    );
}

#[test]
fn pascal_may_name_the_judges_macro_in_lower_case() {
    if !has(&["fpc"]) {
        return;
    }
    let opening = "{$ifdef online_judge} assign(input, 'x.dat'); reset(input); {$endif}";
    all_pass(&class_of(&[(
        "ada.pas",
        &format!("var a, b: longint; begin {opening} readln(a, b); writeln(a + b) end."),
    )]));
}

#[test]
fn a_script_that_tries_the_program_out_is_not_the_program() {
    all_pass(&class_of(&[("ada/main.sh", SUM_SH), ("ada/test.sh", "bash main.sh <<< '2 2'")]));
}

#[test]
fn main_may_lie_in_a_header() {
    all_pass(&class_of(&[
        ("ada/main.c", "#include \"all.h\"\n"),
        ("ada/all.h", SUM_C),
        ("ada/test_x.c", "int main(void) { return 0; }"),
    ]));
}

#[test]
fn a_program_that_opens_files_only_for_a_judge_is_built_as_its_author_built_it() {
    let with = |code: &str| SUM_C.replace("long a, b;", &format!("long a = 0, b = 0;\n{code}\n"));
    let folder = class_of(&[
        ("ada.c", &with("#ifdef ONLINE_JUDGE\nfreopen(\"sum.in\", \"r\", stdin);\n#endif")),
        ("bob.c", &with("#ifdef ONLINE_JUDGE\n#include <judge.h>\n#endif")),
        ("cyd.c", &with("#ifdef ONLINE_JUDGE\n#endif\nfreopen(\"sum.in\", \"r\", stdin);")),
    ]);
    let results = folder.graded("grade class -p sum");
    results.expect("ada", "AC").expect("bob", "AC").expect("cyd", "WA");
    assert!(results.of("ada")["hints"].to_string().contains("without ONLINE_JUDGE"));
}

#[test]
fn a_data_file_may_be_named_like_a_test_but_a_sample_earns_nothing() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("ada/main.py", &format!("open('test.txt')\n{SUM_PY}")),
        ("ada/test.txt", "0"),
        ("bob/main.py", "open('test.txt')\nprint(input())"),
        ("bob/test.txt", "0"),
        ("cyd/main.py", "print(sum(map(int, open('input.txt').read().split())))"),
        ("cyd/input.txt", "1 2\n"),
        ("dan/main.py", &format!("open('data\\\\words.txt')\n{SUM_PY}")),
        ("dan/data/words.txt", "0"),
    ]);
    let results = folder.graded("grade class -p sum");
    results.expect("ada", "AC").expect("bob", "WA").expect("cyd", "RTE").expect("dan", "AC");
}

#[test]
fn the_links_of_a_python_environment_are_no_reason_for_doubt() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[("ada/app.py", SUM_PY), ("ada/env/pyvenv.cfg", ""), ("ada/env/bin/activate", "")]);
    std::os::unix::fs::symlink("/usr/bin/python3", folder.path("class/ada/env/bin/python")).unwrap();
    all_pass(&folder);
}
