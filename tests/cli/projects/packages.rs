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
