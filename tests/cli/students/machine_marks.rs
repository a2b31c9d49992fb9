//! Rubric items that an inspection gives.

use super::{assert_not_told, assert_told};
use crate::coursework::unit_tests::has_junit;
use crate::support::{Folder, Ran, Results, SUM_C, SUM_SH, has};

const SUM_PY: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

/// The problem `sum` with one case, and the item `mark` of 2 points with this key.
fn with_item(key: &str) -> Folder {
    let folder = Folder::new();
    folder.case("sum/sample/1", "1 2\n", "3\n");
    folder.write("sum/problem.toml", format!("time_limit = 20\n[[rubric]]\nname = 'mark'\npoints = 2\n{key}\n"));
    folder
}

/// Each contestant's points for the item, as in `ada 2, bob pending`.
fn marks(results: &Results) -> String {
    let mut marks = Vec::new();
    for one in results.submissions() {
        let points = &one["marking"]["marks"][0]["points"];
        assert_eq!(points.is_null(), one["marking"]["pending"][0] == "mark");
        let points = if points.is_null() { "pending".to_owned() } else { points.to_string() };
        marks.push(format!("{} {points}", one["contestant"].as_str().unwrap()));
    }
    marks.join(", ")
}

#[test]
fn a_warning_costs_the_mark_and_its_line_is_named() {
    let folder = with_item("given_by = 'no-warnings'");
    folder.write("class/ada.c", SUM_C).write("class/bob.c", SUM_C.replace("long a, b;", "\nlong a, b, unused;"));
    folder.write("class/cyd.c", "oops").write("class/dan.sh", SUM_SH);
    folder.juror("grade class -p sum").exits(0).warns("`mark` is pending for dan: no compiler gives warnings");
    assert_eq!(marks(&folder.results()), "ada 2, bob 0, cyd 0, dan pending");
    assert_told(&folder, "bob", "What costs the points for mark:\n  bob.c, line 3: unused variable");
    assert!(folder.read("reports/feedback/bob.html").contains("<small class=\"remark\">unused variable"));

    // A person settles what is pending, and may overrule the rest.
    folder.write("marks.csv", "contestant,mark\nbob,2\ndan,1\n");
    assert_eq!(marks(&folder.graded("report reports --marks marks.csv")), "ada 2, bob 2, cyd 0, dan 1");
    assert_not_told(&folder, "bob", "What costs");
    assert!(folder.read("reports/marks.csv").lines().next().unwrap().contains("mark"));
}

#[test]
fn a_problems_own_warning_flags_decide_and_provided_code_does_not_count() {
    let folder = with_item("given_by = 'no-warnings'");
    folder.write("sum/problem.toml", format!("flags = '-Wshadow -Wunused-value'\n{}", folder.read("sum/problem.toml")));
    let main = "#include <stdio.h>\nint add(int, int);\nint main(void) { 1; printf(\"%d\\n\", add(1, 2)); }\n";
    folder.write("sum/provided/main.c", main).write("class/ada.c", "int add(int a, int b) { int c; return a + b; }");
    folder.write("class/bob.c", "int a;\nint add(int a, int b) { return a + b; }");
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0");
}

#[test]
fn a_warning_that_is_switched_off_leaves_the_others_on() {
    let folder = with_item("given_by = 'no-warnings'");
    folder
        .write("sum/problem.toml", format!("flags = '-Wno-unused-value -Werror'\n{}", folder.read("sum/problem.toml")));
    let with = |code: &str| format!("void f(void) {{ {code} }}\n{SUM_C}");
    folder.write("class/ada.c", with("1;")).write("class/bob.c", with("int unused;"));
    folder.write("class/cyd.c", format!("#line 1 \"other.c\"\n{}", with("int unused;")));
    folder.write("class/dan.c", with("char *gets(char *), line[9]; if (!gets(line)) return;"));
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0, cyd pending, dan pending");
}

#[test]
fn a_warning_in_a_python_module_counts() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_item("given_by = 'no-warnings'");
    for (name, test) in [("ada", "=="), ("bob", "is")] {
        folder.write(&format!("class/{name}/main.py"), format!("import helper\n{SUM_PY}"));
        folder.write(&format!("class/{name}/helper.py"), format!("def six(x): return x {test} 6\n"));
    }
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0");
}

#[test]
fn with_unit_tests_warnings_count_in_the_files_that_they_use() {
    if !has_junit() {
        return;
    }
    let folder = Folder::new();
    let test = "public class SumTest { @org.junit.Test public void adds() { org.junit.Assert.assertEquals(3, Sum.of(1, 2)); } }";
    folder.write("sum/SumTest.java", test);
    folder
        .write("sum/problem.toml", "time_limit = 20\n[[rubric]]\nname = 'mark'\npoints = 2\ngiven_by = 'no-warnings'");
    let class = |name: &str, code: &str| {
        format!("public class {name} {{ static int of(int a, int b) {{ {code} return a + b; }} }}")
    };
    let unchecked = "new java.util.ArrayList().add(a);";
    folder.write("class/ada/Sum.java", class("Sum", "")).write("class/bob/Sum.java", class("Sum", unchecked));
    folder.write("class/cyd/Sum.java", class("Sum", "")).write("class/cyd/Draft.java", class("Draft", unchecked));
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0, cyd pending");
}

#[test]
fn javas_notes_count_as_warnings() {
    if !has(&["javac"]) {
        return;
    }
    let folder = with_item("given_by = 'no-warnings'");
    let class = |list: &str| {
        format!("class Sum {{ public static void main(String[] x) {{ new java.util.{list}().add(3); }} }}")
    };
    folder.write("class/ada/Sum.java", class("ArrayList<Integer>")).write("class/bob/Sum.java", class("ArrayList"));
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0");
}

#[test]
fn memory_errors_and_leaks_cost_the_mark() {
    if !has(&["valgrind"]) {
        return;
    }
    let folder = with_item("given_by = 'memcheck'");
    let with = |line: &str| {
        SUM_C.replace("int main(void) {", &format!("#include <stdlib.h>\nint main(int n, char **v) {{\n{line}\n"))
    };
    folder.write("class/clean.c", with("int *p = malloc(4); *p = 2147483647; *p += n; free(p);"));
    folder.write("class/leak.c", with("int *p = malloc(4); p = 0;"));
    folder.write("class/stack.c", with("int t[1] = {0}; volatile int x = t[n];"));
    folder
        .write("class/unset.c", with("int *p = malloc(4); if (*p == 7) n++; free(p);"))
        .write("class/shell.sh", SUM_SH);
    for _ in ["run", "from the cache"] {
        assert_eq!(marks(&folder.graded("grade class -p sum")), "clean 2, leak 0, shell pending, stack 0, unset 0");
        assert_told(&folder, "leak", "leak.c, line 4: the memory that is allocated here is never freed");
        assert_told(&folder, "stack", "stack.c, line 4: it reads or writes outside an array");
        assert_told(&folder, "unset", "unset.c, line 4: it uses a variable or memory that it never gave a value");
    }
}

#[test]
fn a_large_local_array_is_no_memory_error_and_a_large_case_is_checked() {
    if !has(&["valgrind"]) {
        return;
    }
    let folder = with_item("given_by = 'memcheck'");
    for number in 10..31 {
        folder.case(&format!("sum/{number}"), &format!("{number} 0\n"), &format!("{number}\n"));
    }
    folder.case("sum/large", "1000 0\n", "1000\n");
    let with = |size: u32| SUM_C.replace("printf(", &format!("volatile long t[{size}]; t[a] = a; a = t[a]; printf("));
    folder.write("class/large.c", with(3_000_000)).write("class/small.c", with(1000));
    folder.write("class/silent.c", with(1000).replace("volatile", "freopen(\"/dev/null\", \"w\", stderr); volatile"));
    assert_eq!(marks(&folder.graded("grade class -p sum")), "large 2, silent pending, small 0");
}

#[test]
fn a_memory_checker_that_crashes_leaves_the_mark_pending() {
    let folder = with_item("given_by = 'memcheck'");
    folder.write("tools/bin/valgrind", "#!/bin/sh\necho 'valgrind: the impossible happened' >&2; exit 1\n");
    folder.chmod("tools/bin/valgrind", 0o755).write("class/ada.c", SUM_C);
    let path = format!("{}:{}", folder.path("tools/bin").display(), std::env::var("PATH").unwrap());
    Ran::of(folder.command("grade class -p sum").env("PATH", path)).exits(0).warns("`mark` is pending for ada");
    assert_eq!(marks(&folder.results()), "ada pending");
}

#[test]
fn forbidden_names_are_found_in_code_alone() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_item("forbid = ['sorted', 'goto', '.sort', 'string.h']");
    let rows = [
        ("call.py", "x = sorted([2, 1])", "0"),
        ("comment.py", "x = 'sorted(y)'  # not sorted, no goto", "2"),
        ("flag.py", "sorted = False\nif sorted: pass", "2"),
        ("inside.py", "x = f'{sorted([1])}'", "0"),
        ("longer.py", "is_sorted = [1].count(1)", "2"),
        ("method.py", "[2, 1] . sort()", "0"),
        ("own.py", "def sorted(x): return x\nsorted([1])", "pending"),
        ("x-header.c", "#include <string.h>", "0"),
        ("x-jump.c", "void f(void) { goto end; end:; }", "0"),
        ("x-macro.c", "#define JUMP goto", "0"),
        ("x-text.c", "const char *s = \"goto\"; /* goto */\n#define S \"goto\" // goto", "2"),
        ("x-unparsed.c", "#define B {\nvoid f(void) B goto end; end:; }", "pending"),
    ];
    let mut expected = Vec::new();
    for (file, code, points) in rows {
        let (name, extension) = file.split_once('.').unwrap();
        folder.write(&format!("class/{file}"), format!("\n{code}\n{}", if extension == "c" { SUM_C } else { SUM_PY }));
        expected.push(format!("{name} {points}"));
    }
    assert_eq!(marks(&folder.graded("grade class -p sum")), expected.join(", "));
    assert_told(&folder, "call", "call.py, line 2: `sorted` is not allowed here");

    folder.juror("handout sum").exits(0);
    folder.juror("check class/call.py -p sum.zip").exits(0).prints("call.py, line 2: `sorted` is not allowed here");
    folder.juror("check class/own.py -p sum.zip").exits(0).prints("Could not be checked here: mark");
    folder.write("sum/problem.toml", folder.read("sum/problem.toml").replace("'goto', ", ""));
    folder.juror("grade class -p sum --only call").exits(2).warns("settings of sum changed");
}

#[test]
fn a_forbidden_name_costs_nothing_as_ones_own_and_never_passes_unseen() {
    let rows = [
        ("py", "class A:\n  def f(self): self.sorted = 1; return self.sorted", "2"),
        ("py", "def f(**k): pass\nf(sorted=1)", "2"),
        ("py", "if (sorted := 1): print(sorted)", "2"),
        ("py", "(a, sorted) = 1, 2\nprint(sorted)", "2"),
        ("py", "def f(sorted: bool): return sorted", "2"),
        ("py", "for mat in []: pass", "2"),
        ("py", "def f(): sorted = 1\nprint(list(map(sorted, [])))", "pending"),
        ("py", "f = sorted\nsorted = None", "pending"),
        ("py", "from math import *\nsqrt(4)", "pending"),
        ("py", "print(list(map(sorted, [])))", "0"),
        ("py", "x = {sorted: 1}", "0"),
        ("js", "const {sorted} = {sorted: 1}; console.log(sorted)", "2"),
        ("go", "package main\nfunc main() { sorted := 1; println(sorted) }", "2"),
        ("cpp", "void f(int& sorted) { sorted = 1; }\nint main() {}", "2"),
        ("cpp", "#include <algorithm>\nusing namespace std;\nint t[2];\nint main() { sort(t, t + 2); }", "pending"),
        ("c", "int main(void) {\n#if 0\ngoto end;\n#endif\nreturn 0; }", "2"),
        ("c", "int main(void) {\n#if 0\n#else\ngoto end;\n#endif\nend: return 0; }", "0"),
        ("cpp", "#include <vector>\nusing namespace std;\nvector<int> v;\nint main() {}", "pending"),
        ("c", "#pragma region no goto\nint main(void) {}", "2"),
        ("py", "class A:\n  def reverse(self): pass\nA().reverse()", "pending"),
        ("py", "class A: sorted = 0\nf = sorted", "pending"),
        ("py", "import sys\nsys.flags.sorted", "pending"),
        ("py", "import os, heapq", "pending"),
        ("js", "[1]?.reverse()", "0"),
        ("sh", "echo tac", "pending"),
        ("sh", "\\tac", "0"),
        ("sh", "/usr/bin/tac", "0"),
        ("sh", "tac=1; echo | tac", "pending"),
    ];
    if !has(&["python3", "node", "go", "g++"]) {
        return;
    }
    let folder = with_item(
        "forbid = ['sorted', 'goto', 'format', 'std::sort', 'std::vector', 'math.sqrt', 'import heapq', '.reverse', 'tac']",
    );
    let mut expected = Vec::new();
    for ((extension, code, points), number) in rows.iter().zip(10..) {
        folder.write(&format!("class/s{number}.{extension}"), format!("{code}\n"));
        expected.push(format!("s{number} {points}"));
    }
    assert_eq!(marks(&folder.graded("grade class -p sum")), expected.join(", "));
}

#[test]
fn a_command_gets_provided_code_and_the_problems_settings_for_it() {
    let folder = with_item("command = 'test -f sum.h && ! grep -Hn -f .fl*'");
    folder.write("sum/provided/sum.h", "#define TODO\n").write("sum/.flake8", "TODO\n");
    folder.write("class/ada.c", SUM_C).write("class/bob.c", format!("{SUM_C}// TODO\n"));
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0");
    folder.juror("handout sum").exits(0);
    folder.juror("check class/bob.c -p sum.zip").exits(0).prints("bob.c, line 3: // TODO");
    folder.write("sum/.flake8", "main\n").juror("grade class -p sum").exits(0).warns("no program earns `mark`");
}

#[test]
fn a_command_judges_the_sources_in_the_sandbox() {
    let folder = with_item("command = 'sh style.sh rules.txt'");
    let script = format!(
        "cat {} 2>/dev/null && exit 3\nwords=$1; shift\n! grep -Hn -f $words \"$@\"\n",
        folder.path("sum/sample/1.ans").display()
    );
    folder.write("sum/style.sh", script).write("sum/rules.txt", "TODO\n");
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", format!("{SUM_SH}# TODO\n"));
    folder.write("class/cyd/sum.sh", format!("# TODO\n{SUM_SH}")).write("class/cyd/rules.txt", "nothing\n");
    assert_eq!(marks(&folder.graded("grade class -p sum")), "ada 2, bob 0, cyd 0");
    assert_told(&folder, "bob", "bob.sh, line 2: # TODO");
}

#[test]
fn a_command_that_is_absent_or_crashes_leaves_the_mark_pending() {
    let commands = [
        "no-such-linter",
        "no-such-linter {files} | cat",
        "! no-such-linter",
        "echo ada.sh:1: E999; false flake8",
        "kill -SEGV $$ #",
        "echo no such option; false",
        "printf \"Traceback (most recent call last):\\nada.sh:1: x\"; false",
    ];
    for command in commands {
        let folder = with_item(&format!("command = '{command}'"));
        folder.write("class/ada.sh", SUM_SH).juror("grade class -p sum").exits(0).warns("`mark` is pending for ada");
        assert_eq!(marks(&folder.results()), "ada pending");
    }
}

#[test]
fn an_item_has_one_way_to_be_earned() {
    let rows = [
        ("forbid = 'goto'\ngiven_by = 'memcheck'", "only one of"),
        ("forbid = []", "is empty"),
        ("forbid = 'sorted, goto'", "is a list"),
        ("command = ' '", "is empty"),
    ];
    for (keys, error) in rows {
        with_item(keys).write("ada.sh", SUM_SH).juror("grade ada.sh -p sum").exits(2).warns(error);
    }
}
