//! What a contestant is told, and what not.

use crate::support::{Folder, SUM_C, SUM_SH};

fn with_secrets() -> Folder {
    let folder = Folder::new();
    folder.case("p/sample/1", "11 22\n", "33\n").case("p/secret/1", "70707 80808\n", "151515\n");
    folder.write("class/echo.sh", "read line; echo $line; echo $line >&2");
    folder.write(
        "class/thrower.sh",
        "read a b; echo 'Traceback (most recent call last):' >&2; echo Leak${a}Error: $b >&2; exit 1",
    );
    folder.write("class/namer.sh", "read a b; echo $((a + b)) >$a.txt");
    folder
}

/// The text and the page together.
fn letters(folder: &Folder, name: &str) -> String {
    ["txt", "html"].map(|extension| folder.read(&format!("reports/feedback/{name}.{extension}"))).concat()
}

#[test]
fn public_cases_are_shown_and_nothing_of_secret_ones() {
    let folder = with_secrets();
    folder.graded("grade class -p p");
    let letter = folder.read("reports/feedback/echo.txt");
    for part in
        ["input:\n    | 11 22", "expected output:\n    | 33", "your output:\n    | 11 22", "secret/1: wrong answer"]
    {
        assert!(letter.contains(part), "{part} is not in {letter}");
    }
    std::fs::remove_dir_all(folder.path("p/sample")).unwrap();
    assert!(folder.graded("grade class -p p").of("thrower")["hints"].to_string().contains("80808"));
    for name in ["echo", "thrower", "namer"] {
        let letter = letters(&folder, name);
        assert!(!["70707", "80808", "151515", "juror grade"].iter().any(|secret| letter.contains(secret)), "{letter}");
    }
}

#[test]
fn a_zero_beside_passed_cases_is_explained() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", "echo 3");
    for (settings, is_said) in [("scoring = 'all-or-nothing'", true), ("", false)] {
        folder.write("sum/problem.toml", settings).graded("grade ada.sh -p sum");
        assert_eq!(folder.read("reports/feedback/ada.txt").contains("only if every case passes"), is_said);
    }
}

#[test]
fn a_setting_reveals_secret_cases() {
    let folder = with_secrets();
    folder.write("p/problem.toml", "reveal_secret_cases = true").graded("grade class -p p");
    assert!(folder.read("reports/feedback/echo.txt").contains("| 151515"));
}

#[test]
fn compiler_errors_name_the_own_file_even_when_another_contestant_has_the_same_source() {
    let folder = Folder::with_sum();
    folder.write("class/ada.c", "int main(void) { oops }").write("class/bob.c", "int main(void) { oops }");
    folder.graded("grade class -p sum");
    let letter = letters(&folder, "bob");
    assert!(letter.contains("bob.c:1") && letter.contains("oops") && !letter.contains("ada"), "{letter}");
}

#[test]
fn the_reason_for_a_judge_error_stays_with_the_teacher() {
    let folder = Folder::new();
    folder.case("p/1", "abc\ncba\n", "987\n").write("ada.c", SUM_C);
    folder.juror("grade ada.c -p p --reference builtin:beer-can-game").exits(3).warns("987");
    let letter = letters(&folder, "ada");
    assert!(letter.contains("not a zero") && !letter.contains("987"), "{letter}");
}

#[test]
fn letters_of_an_earlier_class_go_but_the_teachers_own_files_stay() {
    let folder = Folder::with_sum();
    folder.write("ada.c", SUM_C).write("bob.c", SUM_C).graded("grade ada.c -p sum");
    folder.write("reports/feedback/notes.txt", "mine").graded("grade bob.c -p sum");
    let exists = |name: &str| folder.path("reports/feedback").join(name).exists();
    assert_eq!([exists("ada.txt"), exists("bob.txt"), exists("notes.txt")], [false, true, true]);
    assert_eq!([exists("ada.html"), exists("bob.html")], [false, true]);
}

#[test]
fn a_counterexample_is_shown_unless_the_program_was_accepted() {
    let folder = Folder::with_sum();
    folder.write("class/right.sh", SUM_SH).write("class/wrong.sh", "echo 0");
    let mut record = folder.graded("grade class -p sum").0;
    for submission in record["submissions"].as_array_mut().unwrap() {
        submission["counterexample"] = serde_json::json!({
            "verdict": "WA", "message": "", "input": "60606 1", "answer": "60607", "output": "0", "stderr": "",
        });
    }
    folder.write("edited.json", record.to_string()).juror("report edited.json --out reports").exits(0);
    assert_eq!(letters(&folder, "wrong").matches("60606 1").count(), 2);
    assert!(!letters(&folder, "right").contains("60606"));
}
