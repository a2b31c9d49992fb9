//! Why a program failed: warnings, sanitizers, and hints that rest on evidence.

use super::{assert_not_told, assert_told};
use crate::support::{Folder, LOOP_SH, SUM_C, has};

/// A program in C that reads `a` and `b` on line 4, and has `body` on line 5.
fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n  int a, b; scanf(\"%d %d\", &a, &b);\n  {body}\n}}\n"
    )
}

#[test]
fn sanitizers_name_the_line_and_the_cause() {
    let folder = Folder::with_sum();
    let rows = [
        ("array", r#"int t[4] = {0}; t[a + 3] = b; printf("%d\n", t[0]);"#, "it reads or writes outside an array"),
        ("heap", r#"int *t = malloc(4); t[a] = b; printf("%d\n", t[a]);"#, "it reads or writes outside the memory"),
        ("freed", r#"int *t = malloc(4); free(t); *t = b; printf("%d\n", *t);"#, "it uses memory that it has freed"),
        ("zero", r#"printf("%d\n", b / (a - 1));"#, "it divides by zero"),
        ("wide", r#"int c = b * 2000000000; printf("%d\n", c);"#, "a result is too large"),
    ];
    for (name, body, _) in rows {
        folder.write(&format!("class/{name}.c"), in_c(body));
    }
    folder.write("class/plain.c", in_c(r#"printf("%d\n", a - b);"#));
    for _ in ["run", "from the cache"] {
        let results = folder.graded("grade class -p sum --time-limit 20");
        for (name, _, cause) in rows {
            assert_told(&folder, name, &format!("Hint: {name}.c, line 5: {cause}"));
        }
        results.expect("array", "WA").expect("zero", "RTE");
        assert_not_told(&folder, "plain", "Hint");
    }
}

#[test]
fn sanitizers_work_under_a_courses_flags_and_blame_no_line_of_the_teachers() {
    let folder = Folder::with_sum();
    let main = "#include <stdio.h>\nint add(int, int);\nint main(void) { int a, b, t[2] = {0, 0};\n\
        if (scanf(\"%d %d\", &a, &b) != 2) return 1;\nt[add(a, b) < 0 ? 2 : 0] = add(a, b); printf(\"%d\\n\", t[0]); return 0; }\n";
    folder.write("sum/provided/main.c", main).write("sum/problem.toml", "flags = '-Wall -Werror -ansi -pedantic'");
    folder.write("class/right.c", "int add(int a, int b) { return a + b; }\n");
    folder.write("class/negative.c", "int add(int a, int b) { return a - b; }\n");
    folder.write("class/own.c", "int t[2];\nint add(int a, int b) { return t[a + 1] + b; }\n");
    folder.graded("grade class -p sum --time-limit 20").expect("right", "AC");
    assert_told(&folder, "own", "own.c, line 2: it reads or writes outside an array");
    assert_not_told(&folder, "negative", "outside");
}

#[test]
fn a_missing_return_and_a_vectors_index_are_named() {
    if !has(&["g++"]) {
        return;
    }
    let folder = Folder::with_sum();
    let silent = "#include <cstdio>\nint total;\nint add(int n) { for (int i = 0; i < n; i++) total++; }\n\
        int main() { int a, b; scanf(\"%d %d\", &a, &b); add(a); add(b); printf(\"%d\\n\", total); }\n";
    let index = "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(1); v.reserve(9);\n\
        printf(\"%d\\n\", v[1] * 0); }\n";
    let throwing = silent.replace("add(a); add(b);", "throw 1;");
    folder.write("class/cyd.cpp", throwing);
    folder.write("class/ada.cpp", silent).write("class/bob.cpp", index).graded("grade class -p sum");
    assert_told(&folder, "ada", "ada.cpp, line 3: a function that is declared to return a value");
    assert_told(&folder, "ada", "The compiler warned:\n  ada.cpp, line 3:");
    assert_not_told(&folder, "ada", "index");
    assert_not_told(&folder, "cyd", "declared to return");
    assert_told(&folder, "bob", "bob.cpp, line 4: it asks a vector or a string for an item that is not there");
}

#[test]
fn warnings_are_shown_with_a_failure_and_only_then() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("class/ada.py", "a, b = map(int, input().split())\nprint(a + b if a is 1 else 0)\n");
    folder.write("class/bob.py", "a, b = map(int, input().split())\nprint(0 if a is 0 else a + b)\n");
    folder.write("class/cyd.rs", "fn main() {\n    let unused = 1;\n}\n");
    for _ in ["run", "from the cache"] {
        folder.graded("grade class -p sum --time-limit 20").expect("bob", "AC");
        assert_told(&folder, "ada", "The compiler warned:\n  ada.py, line 2: \"is\" with");
        assert_told(&folder, "cyd", "cyd.rs, line 2: unused variable");
        assert_not_told(&folder, "bob", "warned");
    }
}

#[test]
fn several_scanners_are_named_only_where_there_are_several() {
    if !has(&["javac"]) {
        return;
    }
    let folder = Folder::with_sum();
    let class = |members: &str, sum: &str| {
        format!(
            "import java.util.*;\npublic class Sum {{\n{members}\npublic static void main(String[] x) {{ System.out.println({sum}); }} }}\n"
        )
    };
    folder.write(
        "class/ada/Sum.java",
        class("static int read() { return new Scanner(System.in).nextInt(); }", "read() + read()"),
    );
    folder.write(
        "class/bob/Sum.java",
        class(
            "static Scanner in = new Scanner(System.in); static void unused() { new Scanner(System.in); }",
            "in.nextInt() + in.nextInt() + in.nextInt()",
        ),
    );
    folder.graded("grade class -p sum --time-limit 20");
    assert_told(&folder, "ada", "Sum.java, line 3: the program makes several Scanners");
    assert_told(&folder, "bob", "read past the end of the input");
    assert_not_told(&folder, "bob", "Scanners");
}

#[test]
fn a_hint_fits_the_language() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    let sum = "print(sum(map(int, input().split())))\n";
    folder.write("class/enter.py", format!("{sum}input()\n")).write("class/status.py", format!("{sum}exit(1)\n"));
    folder.write("class/c.c", SUM_C.replace("); }", "); return 1; }")).graded("grade class -p sum --time-limit 20");
    assert_told(&folder, "enter", "the output was right, but the program then read past the end of the input");
    assert_told(&folder, "status", "the exit status was not 0");
    assert_told(&folder, "c", "`return 0`");
    for name in ["enter", "status"] {
        assert_not_told(&folder, name, "return 0");
    }
}

#[test]
fn a_near_miss_is_named_for_what_it_is_and_for_the_cases_that_have_it() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.case("p/1", "1\n", "5\n").case("p/2", "2\n", "4294967297\n");
    folder.write("class/zeros.sh", "echo 05").write("class/steps.sh", "echo so far 5, and in all 6");
    folder
        .write("class/one.py", "print(1)")
        .write("class/shell.sh", "echo 1")
        .graded("grade class -p p --time-limit 20");
    assert_told(
        &folder,
        "zeros",
        "in 1 of 2 failed cases, the output differs only in how whole numbers are written; look at leading zeros",
    );
    assert_told(&folder, "shell", "overflowed");
    assert_not_told(&folder, "one", "Hint");
    assert_not_told(&folder, "steps", "Hint");
}

#[test]
fn answers_with_typed_input_are_the_teachers_business() {
    let folder = Folder::new();
    folder.case("p/sample/1", "Hugo\n7\n", "Name: Hugo\nAge: 7\nHi Hugo\n");
    folder.write("class/ada.sh", "printf 'Name: '; read n; printf 'Age: '; read a; echo Hi $n");
    folder.write("class/bob.sh", "printf 'Name: '; read n; printf 'Age: '; read a; echo Hi");
    folder
        .juror("grade class -p p")
        .exits(0)
        .warns("1 submission fails only because the answers hold the typed input: ada");
    assert_not_told(&folder, "ada", "Hint");
}

#[test]
fn an_answer_that_is_right_by_luck_is_no_evidence_of_a_file() {
    let folder = Folder::new();
    folder.case("p/1", "0\n", "0\n").case("p/2", "21\n", "42\n");
    folder.write("class/value.sh", "[ $# = 0 ] && exit 2; echo $((2 * $(printf %d \"$1\" 2>/dev/null)))");
    folder.write("class/file.sh", "[ $# = 0 ] && exit 2; read n < \"$1\"; echo $((2 * n))");
    folder.graded("grade class -p p");
    assert_not_told(&folder, "value", "Hint");
    assert_told(&folder, "file", "reads the file named by its first argument");
}

#[test]
fn a_limits_hint_states_the_limit() {
    let folder = Folder::new();
    folder.case("p/1", "1\n", "1\n");
    folder.write("p/problem.toml", "time_limit = '300ms'\nmemory_limit = '32MiB'\noutput_limit = '1KiB'");
    let hungry = "#include <stdlib.h>\nint main(void) { volatile char *p = malloc(1 << 26); for (int i = 0; i < 1 << 26; i += 4096) p[i] = 1; }";
    folder.write("class/loop.sh", LOOP_SH).write("class/loud.sh", "printf %5000s x").write("class/hungry.c", hungry);
    folder.graded("grade class -p p");
    assert_told(&folder, "loop", "the limit of 300 ms");
    assert_told(&folder, "loud", "the limit of 1 KiB");
    assert_told(&folder, "hungry", "the limit of 32 MiB");
}
