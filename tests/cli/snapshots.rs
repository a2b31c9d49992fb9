//! The whole text of the terminal, the feedback and summary.md, as stored in `snapshots/`.
//!
//! After a change of wording, run these tests with `INSTA_UPDATE=always` and review the stored files.

use crate::support::{Folder, Ran, SUM_SH};
use insta::assert_snapshot;
use regex_lite::Regex;

/// What differs between runs or machines, and what stands in its place.
const MASKS: [(&str, &str); 3] = [
    (r"\([0-9.]+ [mµ]?s, [0-9.]+ \w*B\)", "([time], [memory])"),
    (r"(?m)(   |\| )[0-9.]+ [mµ]?s( \|)?$", "${1}[time]${2}"),
    (r"([Ss]andbox: )(namespaces|landlock)", "${1}[tier]"),
];

/// Keeps only the last digit of the sum.
const LAST_DIGIT_SH: &str = "read a b; echo $(((a + b) % 10))\n";

const CRASH_SH: &str = "echo 'out of cheese' >&2; exit 3\n";

/// A compiler that is a script, so that its wording is the same on every machine.
const TOY_COMPILER: &str = "#!/bin/sh\nif grep -q oops \"$1\"; then echo \"$1:1: error: oops\" >&2; exit 1; fi\n";

const TOY_LANGUAGE: &str = r#"
[language.toy]
extensions = ["toy"]
tool = "tools/toyc"
compile = "{tool} {entry}"
run = "sh {program}/{entry}"
trial = "read n; echo $((n + 1))"
"#;

fn masked(text: &str) -> String {
    let mut text = text.to_owned();
    for (pattern, mask) in MASKS {
        text = Regex::new(pattern).unwrap().replace_all(&text, mask).into_owned();
    }
    text
}

fn terminal(ran: &Ran) -> String {
    masked(&format!("-- stdout --\n{}-- stderr --\n{}", ran.stdout, ran.stderr))
}

/// A folder with the problem `sum`, whose time limit is far from anything that a busy machine measures.
fn with_problem() -> Folder {
    let folder = Folder::new();
    folder.case("sum/sample/1", "1 2\n", "3\n").case("sum/sample/2", "5 7\n", "12\n");
    folder.case("sum/secret/3", "2 2\n", "4\n").case("sum/secret/4", "100 200\n", "300\n");
    folder.write("sum/problem.toml", "time_limit = 20");
    folder
}

#[test]
fn grading_a_class() {
    let folder = with_problem();
    folder.write("config.toml", TOY_LANGUAGE).write("tools/toyc", TOY_COMPILER).chmod("tools/toyc", 0o755);
    folder.write("roster.csv", "name\nada\nbob\ncyd\ndan\neve\nfay\n");
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", LAST_DIGIT_SH).write("class/cyd.sh", CRASH_SH);
    folder.write("class/dan.toy", "oops\n").write("class/eve/one.sh", SUM_SH).write("class/eve/two.sh", CRASH_SH);

    let ran = folder.juror("grade class -p sum --roster roster.csv").exits(3);

    let results = folder.results();
    let mut feedback = String::new();
    let class = [("ada", "AC"), ("bob", "WA"), ("cyd", "RTE"), ("dan", "CE"), ("eve", "JE"), ("fay", "MISSING")];
    for (name, verdict) in class {
        results.expect(name, verdict);
        feedback += &format!("-- {name}.txt --\n{}", folder.read(&format!("reports/feedback/{name}.txt")));
    }
    assert_snapshot!("grade_terminal", terminal(&ran));
    assert_snapshot!("grade_feedback", masked(&feedback));
    assert_snapshot!("grade_summary", masked(&folder.read("reports/summary.md")));
}

#[test]
fn verifying_a_problem() {
    let folder = with_problem();
    folder.write("sum/submissions/accepted/sum.sh", SUM_SH);
    folder.write("sum/submissions/run_time_error/crash.sh", CRASH_SH);
    folder.write("sum/submissions/wrong_answer/last_digit.sh", LAST_DIGIT_SH);
    folder.write("sum/submissions/wrong_answer/swapped.sh", "read b a; echo $((a + b))\n");

    let ran = folder.juror("verify sum").exits(1);

    assert_snapshot!("verify_terminal", terminal(&ran));
    assert_snapshot!("verify_summary", masked(&folder.read("reports/summary.md")));
}
