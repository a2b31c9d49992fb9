//! What problem packages promise their programs.

use crate::support::*;

fn package(limits: &str) -> Folder {
    let folder = Folder::new();
    let metadata = format!("problem_format_version: 2025-09\nname: Next\nuuid: 1\nlimits:\n  time_limit: 20\n{limits}");
    folder.write("p/problem.yaml", metadata).case("p/data/secret/1", "1\n", "2\n");
    folder.write("p/input_validators/v.sh", "exit 42").write("p/submissions/accepted/a.sh", "echo 2");
    folder
}

#[test]
fn included_files_and_a_tools_own_are_in_the_working_folder() {
    let folder = package("");
    let reads_step = "#include <stdio.h>\nint main() { printf(\"%c\\n\", fgetc(fopen(\"step.in\", \"r\"))); }";
    folder.write("p/include/default/step.in", "2").write("p/submissions/accepted/b.c", reads_step);
    folder.write("p/submissions/accepted/c.sh", "cat step.in");
    folder.write("p/input_validators/w/run", "#!/bin/sh\nexec sh check").write("p/input_validators/w/check", "exit 42");
    folder.juror("verify p").exits(0).prints("0 errors");
}

#[test]
fn the_output_limit_covers_standard_error_from_2025_on() {
    let folder = package("  output: 1");
    folder.write("loud.sh", "yes | head -c 3000000 >&2; echo 2").graded("grade loud.sh -p p").expect("loud", "OLE");
    folder.write("p/problem.yaml", "limits:\n  output: 1").write("p/.timelimit", "20");
    folder.graded("grade loud.sh -p p").expect("loud", "AC");
}

#[test]
fn a_polygon_source_type_names_the_dialect() {
    let delphi = "function two: integer; begin result := 131072 div 65536 end;\nbegin writeln(two) end.";
    let solutions = [
        (
            "g++",
            "a.cpp",
            "cpp.gcc14-64-msys2-g++23",
            "#include <cstdio>\n#include <string>\nint main() { printf(\"%d\", 1 + std::string(\"a\").contains('a')); }",
        ),
        ("g++", "a.cpp", "cpp.g++17", "#include <cstdio>\nint main() { int concept = 2; printf(\"%d\", concept); }"),
        ("fpc", "a.dpr", "pas.dpr", delphi),
    ];
    for (_, name, kind, source) in solutions.into_iter().filter(|(tool, ..)| has(&[tool])) {
        let folder = Folder::new();
        let xml = format!(
            r#"<problem><judging><testset name="tests"><time-limit>20000</time-limit><memory-limit>268435456</memory-limit>
            <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test method="manual"/></tests></testset></judging>
            <assets><solutions><solution tag="main"><source path="{name}" type="{kind}"/></solution></solutions></assets></problem>"#
        );
        folder.write("p/problem.xml", xml).write("p/tests/01", "1\n").write("p/tests/01.a", "2\n");
        folder.write(&format!("p/{name}"), source).juror("verify p").exits(0);
    }
}

#[test]
fn the_jurys_files_win_over_copies_in_any_folder_and_its_driver_runs() {
    if !has(&["node", "go"]) {
        return;
    }
    let folder = package("");
    let driver = "#include <stdio.h>\nint next(void);\nint main() { printf(\"%d\\n\", next()); }";
    folder.write("p/include/c/grader.c", driver).write("p/include/c/step.h", "#define STEP 0");
    folder.write("class/copy/src/main.c", "#include \"step.h\"\nint next(void) { return 1 + STEP; }");
    folder.write("class/copy/src/step.h", "#define STEP 1").write("class/copy/include/other.h", "");
    folder.write("class/local/next.c", "int next(void) { return 2; }").write("class/local/main.c", driver);
    folder.write("p/include/javascript/grader.js", "console.log(require('./next').next());");
    folder.write("class/script/next.js", "exports.next = () => 2;");
    folder.write("p/include/go/grader.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(next()) }");
    folder.write("class/module/go.mod", "module hw\ngo 1.18\n");
    folder.write("class/module/cmd/hw/next.go", "package main\nfunc next() int { return 2 }");
    let results = folder.graded("grade class -p p");
    results.expect("copy", "WA").expect("local", "AC").expect("script", "AC").expect("module", "AC");
}
