use super::{all_pass, class_of, unjudged};
use crate::support::*;
use std::process::Command;

const CALC: &str = "package calc\nfunc Three() int { return 3 }\n";

fn importing(path: &str) -> String {
    format!("package main\nimport (\"fmt\"; \"{path}\")\nfunc main() {{ fmt.Println(calc.Three()) }}\n")
}

/// Right only where each turn of a loop has a variable of its own, as from `go 1.22` on.
const LOOP_VARIABLE: &str = "package main\nimport \"fmt\"\nfunc main() { var p []*int
    for _, v := range []int{1, 2} { p = append(p, &v) }\nfmt.Println(*p[0] + *p[1]) }\n";

#[test]
fn modules_build_with_their_packages_and_need_no_more_than_is_installed() {
    if !has(&["go"]) {
        return;
    }
    let folder = class_of(&[
        ("module/go.mod", "module hw\n\ngo 1.18.3\ntoolchain go1.99.0\n"),
        ("module/main.go", &importing("hw/calc")),
        ("module/calc/calc.go", CALC),
        ("module/calc/calc_test.go", "package calc\nimport \"github.com/stretchr/testify\"\n"),
        ("command/go.mod", "module example.org/hw\n\ngo 1.18\n"),
        ("command/cmd/hw/main.go", &importing("example.org/hw/internal/calc")),
        ("command/internal/calc/calc.go", CALC),
        ("gopath/main.go", &importing("example.org/ada/hw/calc")),
        ("gopath/calc/calc.go", CALC),
        ("below_src/src/app/main.go", &importing("calc")),
        ("below_src/src/calc/calc.go", CALC),
        ("second/main.go", "package main\nfunc main() { run() }\n"),
        ("second/run.go", &importing("hw/calc").replace("main()", "run()")),
        ("second/calc/calc.go", CALC),
        ("relative/main.go", &importing("./calc")),
        ("relative/calc/calc.go", CALC),
    ]);
    all_pass(&folder);
    folder.write("class/newer/go.mod", "module hw\n\ngo 1.99\n").write("class/newer/main.go", LOOP_VARIABLE);
    folder.write("class/library/go.mod", "module hw\n\ngo 1.18\n\nrequire example.org/calc v1.0.0\n");
    folder.write("class/library/main.go", importing("example.org/calc"));
    unjudged(&folder, &[("newer", "asks for go 1.99"), ("library", "example.org/calc")]);
}

/// `JUROR_TEST_GO` names a recent Go, where the one on the PATH is older.
#[test]
fn a_recent_go_builds_the_standard_library_once() {
    let go = std::env::var("JUROR_TEST_GO").unwrap_or("go".to_owned());
    let tags = Command::new(&go).args(["list", "-f", "{{context.ReleaseTags}}", "unsafe"]).output();
    if !tags.is_ok_and(|tags| String::from_utf8_lossy(&tags.stdout).contains("go1.22")) {
        return skip("Go 1.22 or later is not installed");
    }
    let folder = class_of(&[
        ("ada/go.mod", "module hw\n\ngo 1.22\n"),
        ("ada/main.go", LOOP_VARIABLE),
        ("bob/go.mod", "module hw\n\ngo 1.21\n"),
        ("bob/main.go", LOOP_VARIABLE),
        ("cyd.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(oops) }"),
    ]);
    // With -v, Go's messages name each package that it compiles.
    folder.write("config.toml", format!("[language.go]\ntool = '{go}'\nenv.GOFLAGS = '-v'"));
    let results = folder.graded("grade class -p sum");
    let messages = results.expect("ada", "AC").expect("bob", "WA").expect("cyd", "CE").of("cyd")["message"].to_string();
    assert!(messages.contains("command-line-arguments") && !messages.contains("runtime"), "{messages}");
}

#[test]
fn a_module_changes_nothing_about_drafts_and_folder_names() {
    if !has(&["go"]) {
        return;
    }
    let (module, three) = ("module hw\ngo 1.18\n", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }\n");
    all_pass(&class_of(&[
        ("draft/go.mod", module),
        ("draft/main.go", three),
        ("draft/draft.go", "package main\nfunc f() { x := 1 }\n"),
        ("spec/go.mod", module),
        ("spec/main.go", &importing("hw/build/spec")),
        ("spec/build/spec/calc.go", CALC),
    ]));
    super::none_fails(&class_of(&[("max.go", &three.replace('3', "max(1, 3)"))]));
}
