//! `provided/`, and the settings `languages`, `flags` and `build`.

mod command;
mod hand_outs;
mod provided;
mod settings;

use crate::support::*;

const ADD: &str = "long add(long a, long b) { return a + b; }\n";
const WRONG_ADD: &str = "long add(long a, long b) { return a - b; }\n";
const BROKEN_ADD: &str = "long add(long a, long b) { return a + b }\n";
const HEADER: &str = "long add(long, long);\n";
const OWN_MAIN: &str = "int main(void) { add(1, 2); }\n";
const MAIN: &str = "#include <stdio.h>\n#include \"add.h\"\n\
    int main(void) { long a, b; return scanf(\"%ld %ld\", &a, &b) != 2 || printf(\"%ld\\n\", add(a, b)) < 0; }\n";

const GRADE: &str = "grade class -p sum";

/// A folder with these files, and a problem `sum` with these settings and one case, 1 + 2.
fn assignment(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.case("sum/1", "1 2\n", "3\n");
    set(&folder, settings);
    for (path, content) in files {
        folder.write(path, content);
    }
    folder
}

fn set(folder: &Folder, settings: &str) {
    folder.write("sum/problem.toml", format!("time_limit = 20\n{settings}\n"));
}

fn provide_main(folder: &Folder) {
    folder.write("sum/provided/main.c", MAIN).write("sum/provided/add.h", HEADER);
}

#[track_caller]
fn grade(folder: &Folder, exit_code: i32) -> Results {
    folder.juror(GRADE).exits(exit_code);
    folder.results()
}

#[track_caller]
fn expect_all(results: &Results, contestants: &str, verdict: &str) {
    for contestant in contestants.split(' ') {
        results.expect(contestant, verdict);
    }
}

fn message<'a>(results: &'a Results, contestant: &str) -> &'a str {
    results.of(contestant)["message"].as_str().unwrap()
}
