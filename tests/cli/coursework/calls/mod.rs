//! `io = "call"`: inputs call a program's functions, and answers are values.

mod authoring;
mod javascript;
mod python;

use crate::support::*;

const DOUBLE_PY: &str = "def double(xs):\n    return [2 * x for x in xs]\n";
const DOUBLE_JS: &str = "function double(xs) { return xs.map((x) => 2 * x); }\n";

/// The problem `lists`, whose one case is a sample that calls `double`, and these files in `class/`.
fn class_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("lists/problem.toml", "io = 'call'\n").case("lists/sample/1", "double([1, 2])\n", "[2, 4]\n");
    for (name, source) in files {
        folder.write(&format!("class/{name}"), source);
    }
    folder
}

#[track_caller]
fn all_pass(folder: &Folder) {
    for submission in folder.graded("grade class -p lists").submissions() {
        assert_eq!(submission["verdict"], "AC", "{submission:#}");
    }
}

/// Asserts the verdict, and a part of the hints that the contestant gets.
#[track_caller]
fn told(results: &Results, who: &str, verdict: &str, hint: &str) {
    let submission = results.expect(who, verdict).of(who);
    assert!(submission["public_hints"].to_string().contains(hint), "{hint:?} is not in {submission:#}");
}

fn stderr_of<'a>(results: &'a Results, who: &str) -> &'a str {
    results.of(who)["cases"][0]["detail"]["stderr"].as_str().unwrap()
}

/// Grades `source` on cases that each have an input, an answer and the verdict that is due.
#[track_caller]
fn judges(name: &str, source: &str, cases: &[(&str, &str, &str)]) {
    let folder = Folder::new();
    folder.write("values/problem.toml", "io = 'call'\n").write(&format!("class/{name}"), source);
    for (at, (input, answer, _)) in cases.iter().enumerate() {
        folder.case(&format!("values/{at}"), input, answer);
    }
    folder.juror("grade class -p values");
    let results = folder.results();
    for (at, (input, _, verdict)) in cases.iter().enumerate() {
        let case = &results.submissions()[0]["cases"][at];
        assert_eq!(case["verdict"], *verdict, "{input}: {case:#}");
    }
}
