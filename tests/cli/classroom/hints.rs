//! Right answer, zero points: each cause is named, and no verdict changes.

use crate::support::{Folder, SUM_C, has};

/// Each row is a file, its source, its verdict and a piece of its hint.
#[track_caller]
fn expect_hints(folder: &Folder, problem: &str, rows: &[(&str, &str, &str, &str)]) {
    for (file, source, ..) in rows {
        folder.write(&format!("class/{file}"), source);
    }
    let results = folder.graded(&format!("grade class -p {problem} --time-limit 20"));
    for (file, _, verdict, piece) in rows {
        let name = file.split('.').next().unwrap();
        let hints = results.expect(name, verdict).of(name)["hints"].as_array().unwrap();
        assert!(hints.iter().any(|hint| hint.as_str().unwrap().contains(piece)), "{name}: {hints:?}");
    }
}

#[test]
fn near_misses_name_the_difference_and_the_setting_that_forgives_it() {
    let folder = Folder::new();
    folder.case("p/1", "\n", "Yes 3.14159\n7\n").write("p/problem.toml", "compare = 'lines'");
    let rows = [
        ("spacing.sh", "echo Yes 3.14159 7", "WA", "only in spacing"),
        ("case.sh", "echo YES 3.14159; echo 7", "WA", "only in letter case"),
        ("both.sh", "echo YES 3.14159 7", "WA", "only in letter case"),
        ("comma.sh", "echo Yes 3,14159; echo 7", "WA", "decimal comma"),
        ("rounding.sh", "echo Yes 3.1416; echo 7", "WA", "rounding"),
    ];
    expect_hints(&folder, "p", &rows);
    let results = folder.results();
    for (file, ..) in rows {
        let named = results.of(file.trim_end_matches(".sh"))["forgiven"][0]["setting"].as_str().unwrap();
        let mut settings = named.replace('`', "").replace(" and ", "\n");
        if !settings.contains("compare") {
            settings += "\ncompare = 'lines'";
        }
        folder.write("p/problem.toml", settings).juror(&format!("grade class/{file} -p p --require-accepted")).exits(0);
    }
}

#[test]
fn prompts_exit_statuses_overflows_and_signals_are_explained() {
    let folder = Folder::new();
    folder.case("p/1", "2000000000 2000000000\n", "4000000000\n");
    let prompt = SUM_C.replace("scanf", "printf(\"Enter 2 numbers:\"); scanf");
    let status = SUM_C.replace("); }", "); return 1; }");
    let narrow = SUM_C.replace("\"%ld\\n\", a + b", "\"%d\\n\", (int)(a + b)");
    let rows = [
        ("prompt.c", prompt.as_str(), "WA", "extra text"),
        ("status.c", &status, "RTE", "the output was right"),
        ("narrow.c", &narrow, "WA", "modulo 2^32"),
        (
            "null.c",
            "int main(void) { *(volatile int *)8 = 1; }",
            "RTE",
            "null.c, line 1: it uses an address that is not its own",
        ),
        (
            "panic.rs",
            "fn main() { let none: Vec<u8> = vec![]; none[std::env::args().count()]; }",
            "RTE",
            "index out of bounds",
        ),
        ("mute.c", "int main(void) {}", "WA", "printed nothing"),
    ];
    expect_hints(&folder, "p", &rows);
}

#[test]
fn an_uncaught_exception_is_quoted() {
    if has(&["python3", "javac", "g++", "node"]) {
        let rows = [
            ("snake.py", "print(1 // 0)", "RTE", "ZeroDivisionError: integer division"),
            (
                "cup.java",
                "class A { public static void main(String[] a) { a[5] = null; } }",
                "RTE",
                "Index 5 out of bounds",
            ),
            ("plus.cpp", "#include <vector>\nint main() { return std::vector<int>().at(1); }", "RTE", "out_of_range"),
            ("script.js", "null.x", "RTE", "TypeError: Cannot read"),
        ];
        expect_hints(&Folder::with_sum(), "sum", &rows);
    }
}

#[test]
fn reading_or_writing_in_the_wrong_place_is_named() {
    let by_name = "read a b <\"be.txt\"; echo $((a + b)) >\"ki.txt\"";
    let by_argument = "read a b <\"$1\"; echo $((a + b)) >\"$2\"";
    let rows = [
        ("named.sh", by_name, "WA", "reads the file be.txt instead of standard input, and writes the file ki.txt"),
        ("argued.sh", by_argument, "RTE", "first argument instead of standard input"),
    ];
    expect_hints(&Folder::with_sum(), "sum", &rows);
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", "io = 'args'");
    let rows = [
        ("streams.c", SUM_C, "WA", "reads standard input instead of the file named by its first argument"),
        ("half.sh", "read a b <\"$1\"; echo $((a + b))", "WA", "the program writes standard output instead of"),
    ];
    expect_hints(&folder, "sum", &rows);
    assert_eq!(folder.results().of("half")["keeps_convention"], false);
}

#[test]
fn a_plainly_wrong_answer_gets_no_hint_and_equal_sources_are_listed() {
    let folder = Folder::with_sum();
    folder
        .write("class/ada.c", SUM_C)
        .write("class/bob/sum.c", SUM_C.replace('\n', "\r\n"))
        .write("class/cy.sh", "echo 1 2 3 4");
    folder.juror("grade class -p sum").exits(0).warns("identical sources: ada and bob\n");
    let results = folder.results();
    assert_eq!(results.expect("cy", "WA").of("cy")["hints"], serde_json::json!([]));
    assert_eq!(results.of("cy")["keeps_convention"], true);
}
