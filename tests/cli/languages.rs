//! Every language as one file, as a folder and with a syntax error.

use crate::support::*;

/// `deep` recurses a million levels where the language can. `parts` are a program of several files.
fn check(tools: &[&str], config: &str, extension: &str, deep: &str, parts: [(&str, &str); 2]) {
    if !has(tools) {
        return;
    }
    let folder = Folder::new();
    folder.case("next/1", "1000000\n", "1000001\n");
    folder.write("config.toml", format!("[defaults]\ntime_limit = 20\nmemory_limit = 1024\n{config}"));
    folder.write(&format!("class/file.{extension}"), deep).write(&format!("class/broken.{extension}"), "} ) (\n");
    for (name, source) in parts {
        folder.write(&format!("class/folder/{name}"), source);
    }
    folder.graded("grade class -p next").expect("file", "AC").expect("folder", "AC").expect("broken", "CE");
}

#[test]
fn c_and_cpp() {
    let deep = r#"#include <stdio.h>
        int f(int n) { volatile char pad[64]; pad[0] = 1; if (!n) return 1; int r = f(n - 1); return r + pad[0]; }
        int main() { int n; scanf("%d", &n); printf("%d\n", f(n)); }"#;
    let main = "#include <stdio.h>\nint f(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", f(n)); }";
    let helper = "int f(int n) { return n + 1; }";
    check(&["gcc"], "", "c", deep, [("a.c", main), ("b.c", helper)]);
    check(&["g++"], "", "cpp", deep, [("a.cpp", main), ("b.cc", helper)]);
}

#[test]
fn rust() {
    let main =
        r#"fn main() { println!("{}", f(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap())); }"#;
    let deep =
        format!("fn f(n: u32) -> u32 {{ if n == 0 {{ 1 }} else {{ std::hint::black_box(f(n - 1)) + 1 }} }} {main}");
    let main = format!("mod b; use b::f; {main}");
    check(&["rustc"], "", "rs", &deep, [("a.rs", &main), ("b.rs", "pub fn f(n: u32) -> u32 { n + 1 }")]);
}

#[test]
fn java() {
    let main = "public class A { public static void main(String[] a) {
        System.out.println(B.f(new java.util.Scanner(System.in).nextInt())); } }";
    let helper = "class B { static int f(int n) { return n == 0 ? 1 : f(n - 1) + 1; } }";
    check(&["javac"], "", "java", &format!("{main}{helper}"), [("A.java", main), ("B.java", helper)]);
}

#[test]
fn python() {
    let deep =
        "import sys\nsys.setrecursionlimit(2000000)\nf = lambda n: f(n - 1) + 1 if n else 1\nprint(f(int(input())))";
    check(
        &["python3"],
        "",
        "py",
        deep,
        [("a.py", "import b\nprint(b.f(int(input())))"), ("b.py", "f = lambda n: n + 1")],
    );
}

#[test]
fn pypy() {
    let source = "import __pypy__\nprint(int(input()) + 1)";
    check(&["pypy3"], "[language.python]\ntool = 'pypy3'", "py", source, [("a.py", "import b"), ("b.py", source)]);
}

#[test]
fn pascal() {
    let f = "function f(n: longint): longint; begin if n = 0 then f := 1 else f := f(n - 1) + 1 end;";
    let main = "var n: longint; begin readln(n); writeln(f(n)) end.";
    let unit = format!("unit b; interface function f(n: longint): longint; implementation {f} end.");
    check(&["fpc"], "", "pas", &format!("{f} {main}"), [("a.pas", &format!("uses b; {main}")), ("b.pas", &unit)]);
}

#[test]
fn csharp() {
    let main =
        "class A { static void Main() { System.Console.WriteLine(B.F(int.Parse(System.Console.ReadLine()))); } }";
    let helper = "class B { public static int F(int n) { return n == 0 ? 1 : F(n - 1) + 1; } }";
    for tool in ["mcs", "dotnet"] {
        let config = format!("[language.csharp]\ntool = '{tool}'");
        check(&[tool], &config, "cs", &format!("{main}{helper}"), [("A.cs", main), ("B.cs", helper)]);
    }
}

#[test]
fn go() {
    let main = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(f(n)) }\n";
    let f = "func f(n int) int { if n == 0 { return 1 }; return f(n-1) + 1 }\n";
    check(&["go"], "", "go", &format!("{main}{f}"), [("a.go", main), ("b.go", &format!("package main\n{f}"))]);
}

#[test]
fn javascript() {
    let main = "console.log(f(Number(require('fs').readFileSync(0, 'utf8'))));";
    let deep = format!("const f = n => n ? f(n - 1) + 1 : 1; {main}");
    let main = format!("const f = require('./b'); {main}");
    check(&["node"], "", "js", &deep, [("a.js", &main), ("b.js", "module.exports = n => n + 1;")]);
}

#[test]
fn a_language_can_be_added_and_a_built_in_one_changed() {
    let folder = Folder::with_sum();
    let config = "[language.awk]\nextensions = ['awk']\nrun = 'awk -f {program}/{entry}'
        [language.c]\ncompile = '{tool} -DSTART=main -o solution {sources}'";
    folder.write("config.toml", config).write("class/ada.awk", "{ print $1 + $2 }");
    folder.write("class/bob.c", SUM_C.replace("main", "START"));
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "AC");
}

#[test]
fn a_ready_executable_runs_even_without_its_mode() {
    let folder = Folder::with_sum();
    folder.write("sum.c", SUM_C);
    Ran::of(&mut folder.command_of("cc".as_ref(), "-o ada sum.c")).exits(0);
    let results = folder.chmod("ada", 0o644).graded("grade ada -p sum");
    assert_eq!(results.expect("ada", "AC").of("ada")["language"], "executable");
}

#[test]
fn a_shell_script_keeps_the_scripts_that_it_calls() {
    let folder = Folder::with_sum();
    folder.write("class/ada/main.sh", ". ${0%/*}/add.sh").write("class/ada/add.sh", SUM_SH);
    folder.graded("grade class -p sum").expect("ada", "AC");
}
