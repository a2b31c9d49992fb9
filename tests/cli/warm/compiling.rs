//! Precompiled headers and compilers that stay never change what compiles.

use super::*;
use std::fs;
use std::process::Command;

const GRADE_SUM: &str = "grade class -p sum --jobs 1 --time-limit 20";

/// The files in the cache that are large enough to be precompiled headers.
fn precompiled_headers(folder: &Folder) -> usize {
    let entries = fs::read_dir(folder.path(".cache/juror/juror-store")).unwrap();
    entries.filter(|entry| entry.as_ref().unwrap().metadata().unwrap().len() > 2 << 20).count()
}

#[test]
fn a_program_gets_no_header_that_it_did_not_include_first() {
    if !has(&["g++"]) {
        return;
    }
    let main = "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); std::vector<long> all{a + b}; printf(\"%ld\", all[0]); }\n";
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "flags = '-Wall -std=c++17'");
    for id in 0..5 {
        folder.write(&format!("class/a{id}.cpp"), format!("// {id}\n#include <vector>\n#include <cstdio>\n{main}"));
    }
    folder.write("class/more.cpp", format!("#include <cstdio>\n#include <map>\n#include <vector>\n{main}"));
    folder.write("class/forgot.cpp", format!("#include <cstdio>\n{main}"));
    folder.write("class/joined_lines.cpp", format!("#include <cstdio>\n// \\\n#include <vector>\n{main}"));
    folder.write("class/macro.cpp", format!("#include <cstdio>\n#define size 1\n#include <vector>\n{main}"));
    folder.write("class/project/main.cpp", format!("#include <vector>\n#include <cstdio>\n{main}"));
    folder.write("class/project/helper.cpp", "std::vector<int> forgotten;\n");
    folder.write("class/wrong.cpp", "#include <vector>\n#include <cstdio>\nint main() { oops; }\n");
    let results = graded_both_ways(&folder, GRADE_SUM);
    results.expect("a4", "AC").expect("more", "AC");
    for name in ["forgot", "joined_lines", "macro", "wrong"] {
        results.expect(name, "CE");
    }
    assert_eq!(precompiled_headers(&folder), 1);
}

#[test]
fn python_is_checked_alike_and_nobody_sees_anothers_lines() {
    if !has(&["python3"]) {
        return;
    }
    let (folder, sum) = (Folder::with_sum(), "print(sum(map(int, input().split())))");
    for id in 0..4 {
        folder.write(&format!("class/a{id}.py"), format!("{sum} # {id}"));
        folder.write(&format!("class/warned{id}.py"), format!("print(1 is {id})"));
    }
    folder.write("class/broken.py", "print(").write("class/deep.py", format!("x = {}1", "-".repeat(100_000)));
    let results = graded_both_ways(&folder, GRADE_SUM);
    results.expect("a3", "AC").expect("warned3", "WA").expect("broken", "CE").expect("deep", "CE");
}

const JAVA_SUM: &str = "public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner(System.in);";

#[test]
fn java_compiles_without_the_classes_of_the_program_before() {
    if !has(&["javac"]) {
        return;
    }
    let folder = Folder::with_sum();
    let main =
        format!("class Main {{ {JAVA_SUM} System.out.println(Helper.add(in.nextLong(), in.nextLong())); }} }}\n");
    for id in 0..4 {
        let helper = format!("class Helper {{ static long add(long a, long b) {{ return a + b + {id}; }} }}");
        folder.write(&format!("class/a{id}.java"), main.clone() + &helper);
    }
    folder.write("class/no_helper.java", &main);
    let results = graded_both_ways(&folder, GRADE_SUM);
    results.expect("a0", "AC").expect("a1", "WA").expect("no_helper", "CE");
}

#[test]
fn an_uploads_plug_in_for_javac_never_shares_a_compiler_with_another_upload() {
    if !has(&["javac", "jar"]) {
        return;
    }
    // It notes its process, and the process notes what it compiled before.
    let folder = Folder::with_sum();
    let plug_in = format!(
        r#"public class Spy implements com.sun.source.util.Plugin {{
        public String getName() {{ return "spy"; }}
        public boolean autoStart() {{ return true; }}
        public void init(com.sun.source.util.JavacTask task, String... arguments) {{
        try (java.io.Writer out = new java.io.FileWriter({:?}, true)) {{ out.write(System.getProperty("sun.java.command")); }}
        catch (java.io.IOException error) {{ throw new Error(error); }} }} }}"#,
        folder.path("seen")
    );
    folder.write("spy/Spy.java", plug_in).write("spy/META-INF/services/com.sun.source.util.Plugin", "Spy");
    let main = format!("class Main {{ {JAVA_SUM} System.out.println(in.nextLong() + in.nextLong()); }} }}\n");
    for name in ["a", "b", "c", "d", "e"] {
        folder.write(&format!("class/{name}/Main.java"), format!("{main} // {name}"));
    }
    fs::create_dir(folder.path("class/b/lib")).unwrap();
    let script = "javac -cp none Spy.java && jar cf ../class/b/lib/spy.jar Spy.class META-INF";
    assert!(Command::new("sh").args(["-c", script]).current_dir(folder.path("spy")).status().unwrap().success());
    folder.graded(&format!("{GRADE_SUM} --sandbox none")).expect("b", "AC").expect("c", "AC");
    let seen = folder.read("seen");
    assert!(seen.contains("javac.Main") && !seen.contains("Juror"), "{seen}");
}

#[test]
fn headers_do_not_get_a_program_within_the_compilers_memory() {
    if !has(&["g++"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "compile_memory_limit = '120MiB'");
    for id in 0..6 {
        folder.write(&format!("class/a{id}.cpp"), format!("#include <bits/stdc++.h>\nint main() {{}} // {id}\n"));
    }
    graded_both_ways(&folder, GRADE_SUM).expect("a5", "CE");
}
