//! Command tests that are at fault themselves, which stops the command before anyone is graded.

use super::*;
use std::fs::hard_link;
use std::os::unix::fs::symlink;

#[test]
fn no_way_to_name_an_answer_gets_it() {
    let folder = show(&[
        ("tests/1.out", "secret"),
        ("tests/2.args", "x"),
        ("tests/2.ans", "secret"),
        ("tests/2.err", "secret"),
        ("tests/2.rc", "1"),
        ("tests/2.outfiles/made", "secret"),
    ]);
    symlink("tests/1.out", folder.path("show/soft")).unwrap();
    hard_link(folder.path("show/tests/2.ans"), folder.path("show/hard")).unwrap();
    let absolute = folder.path("show/tests/1.out");
    for word in [
        "tests/1.out",
        "1.out",
        "<tests/2.err",
        "--file=tests/2.rc",
        "\"$(cat tests/2.ans)\"",
        "tests/2.outfiles/made",
        "tests/2.outfiles",
        "tests/*.out",
        "tests/../tests/1.out",
        "../show/tests/1.out",
        "soft",
        "hard",
        absolute.to_str().unwrap(),
    ] {
        folder.write("show/tests/1.run", format!("./show {word}"));
        folder.juror("grade ada.sh -p show").exits(2).warns("1.run").warns("is an answer").warns("1.files");
    }
    folder.write("show/tests/1.run", "./show").write("show/files/data", "");
    symlink("../tests/1.out", folder.path("show/files/link")).unwrap();
    folder.juror("grade ada.sh -p show").exits(2).warns("a link to an answer");
}

#[test]
fn a_copy_among_the_files_of_the_case_is_the_cure() {
    let folder = show(&[("1.run", "./show 1.ans"), ("1.ans", "open"), ("1.files/1.ans", "open")]);
    folder.graded("grade ada.sh -p show").expect("ada", "AC");
}

#[test]
fn a_bad_file_is_named_with_its_cure() {
    let table: [(&[(&str, &str)], &str); 15] = [
        (&[("1.run", "./show"), ("1.pre", "true > 1.ans")], "1.pre: the command names 1.ans"),
        (&[("a/input", ""), ("a/output", ""), ("a/run.sh", "./show 1")], "as input.run"),
        (&[("1.args", "'open")], "1.args: a quote is not closed"),
        (&[("1.args", "a < b")], ".run file"),
        (&[("1.args", "a"), ("1.run", "./show")], "has a .run file too"),
        (&[("1.run", " \n")], "1.run: this command is empty"),
        (&[("1.args", "a"), ("1.rc", "-1")], "from 0 to 255"),
        (&[("1.args", "a"), ("1.pre", "true")], "1.pre: only a case with a .run file"),
        (&[("1.run", "./show"), ("pre", "make")], "pre: juror runs no set-up"),
        (&[("1.args", "a"), ("1.outfiles/.gitkeep", "")], "names no file"),
        (&[("1.args", "made"), ("1.outfiles/made", "x"), ("made", "x")], "is there already"),
        (&[("1.args", "../ada.sh")], "a file of the jury's"),
        (&[("1.run", "./show"), ("problem.toml", "io = 'args'")], "remove the setting `io`"),
        (&[("1.run", "./show"), ("problem.toml", "program = 'bin/show'")], "not a file name"),
        (&[("1.args", "ref.sh"), ("ref.sh", ""), ("problem.toml", "reference = 'ref.sh'")], "a file of the jury's"),
    ];
    for (files, reason) in table {
        show(files).write("show/1.ans", "").juror("grade ada.sh -p show --dry-run").exits(2).warns(reason);
    }
}

#[test]
fn a_case_needs_an_answer_for_standard_output() {
    let folder = show(&[("1.run", "./show"), ("1.rc", "0")]);
    folder.juror("grade ada.sh -p show").exits(3).warns("add 1.ans, empty if");
}
