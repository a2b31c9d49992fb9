//! Arguments, and what is checked beside standard output.

use super::*;

#[test]
fn arguments_are_split_as_a_shell_would_with_or_without_an_input() {
    let folder = show(&[
        ("1.args", "\u{feff}a 'b c' \"\" \\* $x\r\n"),
        ("1.ans", "[a][b c][][*][$x]\n"),
        ("2.args", "x"),
        ("2.in", "text\n"),
        ("2.ans", "[x]\ntext\n"),
        ("problem.toml", "compare = 'exact'"),
    ]);
    folder.write("bob.sh", r#"printf '[%s]' "$@"; echo; cat"#);
    assert_eq!(folder.graded("grade bob.sh -p show").cases("bob"), "AC AC");
}

#[test]
fn the_message_names_each_result_that_differs() {
    let folder = show(&[("1.args", "gone"), ("1.ans", ""), ("1.rc", "\u{feff}1\r\n"), ("1.err", "no gone\r\n")]);
    folder.write("code.sh", "echo no gone >&2; exit 2").write("text.sh", "echo no luck >&2; exit 1");
    folder.write("stream.sh", "echo no gone").write("crash.sh", "echo no gone >&2; kill -SEGV $$");
    let results = folder.graded("grade ada.sh code.sh text.sh stream.sh crash.sh -p show");
    results.expect("ada", "AC").expect("code", "WA").expect("text", "WA").expect("crash", "RTE");
    assert_eq!(message(&results, "code", 0), "the exit code is 2, and should be 1");
    assert!(message(&results, "text", 0).starts_with("stderr differs"));
    assert!(results.of("text")["cases"][0]["detail"]["diff"].to_string().contains("no luck"));
    for part in ["stdout differs", "the exit code is 0", "stderr differs"] {
        assert!(message(&results, "stream", 0).contains(part), "{part}");
    }
    assert!(results.of("stream")["hints"].to_string().contains("belongs on standard error"));
}

#[test]
fn an_error_where_none_is_expected_is_a_run_time_error() {
    let folder = show(&[("1.args", "gone"), ("1.ans", ""), ("2.args", "lost"), ("2.ans", ""), ("2.rc", "0")]);
    assert_eq!(folder.graded("grade ada.sh -p show").cases("ada"), "RTE RTE");
}

#[test]
fn files_must_be_left_with_the_right_content_and_not_as_links() {
    let folder = show(&[("1.args", ""), ("1.ans", ""), ("1.outfiles/d/a.bak", "A\n"), ("1.outfiles/b", "\0 \n")]);
    let start = "mkdir d; printf '\\0 \\n' > b; ";
    folder.write("right.sh", format!("{start}echo A > d/a.bak")).write("wrong.sh", format!("{start}echo B > d/a.bak"));
    folder.write("link.sh", format!("{start}echo A > c; ln -s ../c d/a.bak"));
    folder.write("bytes.sh", format!("{start}echo A > d/a.bak; printf '\\0\\t\\n' > b"));
    let results = folder.graded("grade right.sh wrong.sh link.sh bytes.sh -p show");
    results.expect("right", "AC");
    assert!(message(&results, "wrong", 0).starts_with("the file d/a.bak differs"));
    assert_eq!(message(&results, "link", 0), "it did not leave the file d/a.bak");
    assert!(message(&results, "bytes", 0).starts_with("the file b differs"));
}

#[test]
fn every_file_of_a_case_is_in_the_cache_key_and_the_digest() {
    let right = [
        ("1.run", "./show a b tests/c gone; s=$?; echo D > d; exit $s"),
        ("1.ans", "A\nB\nC\n"),
        ("1.rc", "1"),
        ("1.err", "no gone"),
        ("1.outfiles/d", "D"),
        ("files/a", "A\n"),
        ("1.files/b", "B\n"),
        ("tests/c", "C\n"),
    ];
    let folder = show(&right);
    let first = digests(folder.graded("grade ada.sh -p show").expect("ada", "AC"));
    assert_eq!(folder.graded("grade ada.sh -p show").of("ada")["cases"][0]["cached"], true);
    for (name, content) in right {
        folder.write(&format!("show/{name}"), if name == "1.run" { "./show" } else { "2" });
        assert_ne!(digests(folder.graded("grade ada.sh -p show").expect("ada", "WA")), first, "{name}");
        folder.write(&format!("show/{name}"), content);
    }
}

#[test]
fn feedback_shows_the_command_of_a_public_case_only() {
    let folder = show(&[
        ("sample/1.run", "./show <open.txt"),
        ("sample/1.desc", "reads <b>nothing</b>\n"),
        ("sample/1.ans", "x"),
        ("secret/1.args", "--hidden-option"),
        ("secret/1.ans", "y"),
        ("files/open.txt", ""),
    ]);
    folder.graded("grade ada.sh -p show");
    let feedback = folder.read("reports/feedback/ada.txt");
    assert!(feedback.contains("| ./show <open.txt") && feedback.contains("reads <b>nothing"), "{feedback}");
    assert!(!feedback.contains("hidden-option") && !feedback.contains("input:"), "{feedback}");
    assert!(!folder.read("reports/feedback/ada.html").contains("<b>nothing"));
    assert!(folder.read("reports/index.html").contains("./show --hidden-option"));
    folder.juror("grade ada.sh -p show --case secret/1").prints("./show --hidden-option");
}

#[test]
fn logs_and_scripts_beside_plain_cases_change_nothing_unless_a_setting_says_so() {
    let folder = Folder::with_sum();
    let before = digests(&folder.write("ada.sh", SUM_SH).graded("grade ada.sh -p sum"));
    folder.write("sum/1.err", "debug: 3\n").write("sum/job.run", "make\n");
    folder.juror("grade ada.sh -p sum").exits(0).warns("command_files = true");
    assert_eq!(digests(folder.results().expect("ada", "AC")), before);
    std::fs::remove_file(folder.path("sum/job.run")).unwrap();
    folder.write("sum/problem.toml", "command_files = true");
    assert_eq!(folder.graded("grade ada.sh -p sum").cases("ada"), "WA AC AC");
    folder.write("sum/problem.toml", "command_files = false").write("sum/2.args", "'").write("sum/3.rc", "1");
    assert_eq!(digests(folder.graded("grade ada.sh -p sum").expect("ada", "AC")), before);
}

#[test]
fn a_usage_message_has_the_name_that_the_command_shows() {
    if !has(&["gcc", "python3"]) {
        return;
    }
    let folder = show(&[("1.args", "-h"), ("2.run", "./show")]);
    for name in ["1.ans", "1.err", "2.ans", "2.err"] {
        folder.write(&format!("show/{name}"), "usage: ./show FILE");
    }
    let c =
        "#include <stdio.h>\nint main(int c, char **v) { for (c = 1; c < 3; c++) dprintf(c, \"usage: %s FILE\", *v); }";
    let python = "import sys\nfor to in sys.stdout, sys.stderr:\n    print('usage:', sys.argv[0], 'FILE', file=to)\n";
    folder
        .write("c.c", c)
        .write("py.py", python)
        .graded("grade c.c py.py -p show")
        .expect("c", "AC")
        .expect("py", "AC");
}

#[test]
fn a_result_that_came_with_the_upload_does_not_count() {
    let folder = show(&[("1.run", "./show; cat report.txt"), ("1.ans", "A")]);
    for (who, program) in [("lazy", ": report.txt"), ("busy", "echo A >> report.txt")] {
        folder.write(&format!("class/{who}/show.sh"), program).write(&format!("class/{who}/report.txt"), "A\n");
    }
    folder.graded("grade class -p show").expect("lazy", "WA").expect("busy", "AC");
}

#[test]
fn a_part_of_a_case_that_does_not_exist_gets_a_warning() {
    let folder = show(&[("1.args", ""), ("1.ans", ""), ("01.outfiles/o", ""), ("02.files/d", ""), ("02.rc", "3")]);
    folder.juror("grade ada.sh -p show").exits(0).warns("no case has the name of 01.outfiles, 02.files and 02.rc");
}
