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

/// Two cases ask whether a number is even.
fn parity_class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.case("parity/1", "2\n", "even\n").case("parity/2", "3\n", "odd\n");
    for (name, content) in files {
        folder.write(&format!("class/{name}"), content);
    }
    folder
}

#[test]
fn a_students_own_sample_passes_no_case() {
    if !has(&["python3"]) {
        return;
    }
    let reads_sample = "print(['even', 'odd'][int(open('input.txt').read()) % 2])\n";
    let folder = parity_class(&[
        ("reads/main.py", reads_sample),
        ("reads/input.txt", "2\n"),
        ("pauses/main.py", &format!("{reads_sample}input()")),
        ("pauses/input.txt", "2\n"),
        ("echoes/main.py", "input()\nprint(open('output.txt').read())"),
        ("echoes/output.txt", "even\n"),
    ]);
    folder.juror("grade class -p parity").exits(3);
    let results = folder.results();
    results.unjudged("echoes", "its own file output.txt");
    for name in ["reads", "pauses"] {
        assert_eq!(results.of(name)["score"], 0, "{name}");
    }
}

#[test]
fn a_program_gets_the_data_that_it_needs_however_the_file_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let program = |path: &str| format!("print(open({path}).read().split()[int(input()) % 2])");
    let folder = parity_class(&[
        ("input/main.py", &program("'input.txt'")),
        ("input/input.txt", "even odd"),
        ("raw/main.py", &program(r"r'.\data\words.txt'")),
        ("raw/data/words.txt", "even odd"),
        ("capitals/main.py", &program(r"'Data\\Words.txt'")),
        ("capitals/data/words.txt", "even odd"),
    ]);
    folder.graded("grade class -p parity").expect("input", "AC").expect("raw", "AC").expect("capitals", "AC");
}

#[test]
fn what_the_sandbox_lacks_is_no_zero() {
    if !has(&["python3"]) {
        return;
    }
    let folder = class_of(&[
        ("log.py", &format!("import os\nopen(os.path.join(os.path.dirname(__file__), 'log'), 'w')\n{SUM_PY}")),
        ("locale.py", &format!("import locale\nlocale.setlocale(locale.LC_ALL, 'hu_HU.ISO8859-2')\n{SUM_PY}")),
    ]);
    unjudged(&folder, &[("log", "beside"), ("locale", "locale")]);
}
