//! Marks that the page enters.

use super::*;
use std::thread;

#[test]
fn a_mark_is_in_the_sheet_when_it_is_answered_and_all_else_keeps_its_bytes() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let sheet = "Marks;;;\r\ncontestant;description;comment;seen\r\n\"ada\";;;yes\r\nbob;1,0;\"Fine\";\r\n";
    folder.write("mine.csv", sheet);
    let served = Served::start(&folder, "--marks mine.csv");
    assert_eq!(served.save(0, &description("", "1.50"))["score"], 4.5);
    served.save(0, &cell("comment", "", "=1+1; \"so\""));
    drop(served);
    let digest = folder.results().0["contestants"][0]["upload"].as_str().unwrap().to_owned();
    assert_eq!(
        folder.read("mine.csv"),
        format!(
            "Marks;;;\r\ncontestant;description;comment;seen;problem;upload\r\n\
             \"ada\";1,5;\"'=1+1; \"\"so\"\"\";yes;;{digest}\r\nbob;1,0;\"Fine\";;;\r\n"
        )
    );
    reported(&folder, "--marks mine.csv");
    assert_eq!(folder.results().of("ada")["marking"]["comment"], "=1+1; \"so\"");
}

#[test]
fn an_edit_made_meanwhile_is_kept() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let served = Served::start(&folder, "");
    served.save(1, &description("", "2"));
    folder.write("reports/marks.csv", "contestant,description,comment\nada,0.5,\nbob,2,Mine\n");
    served.refuses(0, &description("", "2"), "was changed elsewhere, and is now \\\"0.5\\\"");
    served.save(1, &description("2", "1"));
    assert_eq!(served.stop(), Some(0));
    assert_eq!(totals(&folder), "ada: 3.5; bob: 4");
    assert_eq!(column(&folder, "reports/marks.csv", "comment"), ",Mine");
}

#[test]
fn two_servers_on_one_sheet_lose_no_mark_that_either_answered_as_saved() {
    let names: Vec<String> = (10..34).map(|number| format!("s{number}")).collect();
    let folder = graded(&names.iter().map(String::as_str).collect::<Vec<_>>(), RUBRIC);
    thread::scope(|scope| {
        for (first, points) in [(0, "1"), (1, "2")] {
            let served = Served::start(&folder, "");
            scope.spawn(move || {
                for at in (first..24).step_by(2) {
                    while served.post(at, &description("", points)).body.contains("saved by someone else") {}
                }
            });
        }
    });
    assert_eq!(column(&folder, "reports/marks.csv", "description"), ["1,2"; 12].join(","));
}

#[test]
fn what_is_no_mark_is_refused_and_a_broken_sheet_is_left_alone() {
    let folder = graded(&["ada"], RUBRIC);
    let served = Served::start(&folder, "");
    for typed in ["3", "-1", "two", "1e400"] {
        served.refuses(0, &description("", typed), "is not a number from 0 to 2");
    }
    served.refuses(0, &cell("comment", "", &"x".repeat(10_001)), "longer than 10000");
    for (sheet, reason) in [
        (&b"contestant,description\nada,good\n"[..], "line 2"),
        (b"contestant,description\nada,1\nada,2\n", "lines 2 and 3 all have marks"),
        (b"contestant,description,seen\nada,,d\xe9j\xe0\n", "not in UTF-8"),
    ] {
        folder.write("mine.csv", "contestant\n");
        let served = Served::start(&folder, "--marks mine.csv");
        folder.write("mine.csv", sheet);
        served.refuses(0, &cell("comment", "", "Très bien"), reason);
        assert_eq!(std::fs::read(folder.path("mine.csv")).unwrap(), sheet);
    }
}

#[test]
fn an_override_settles_a_je() {
    let folder = Folder::with_sum();
    folder.write("class/ada/first.sh", WRONG_SH).write("class/ada/second.sh", SUM_SH).write("class/bob/sum.sh", SUM_SH);
    folder.juror(GRADE).exits(3);
    let served = Served::start(&folder, "");
    assert_eq!(served.read(0, "marks")["open"], json!([true, false]));
    assert_eq!(served.read(0, "work")["documents"][1]["content"], json!([SUM_SH]));
    assert_eq!(served.save(0, &cell("override", "", "2"))["open"], json!([false, false]));
    assert_eq!(served.stop(), Some(0));
    assert_eq!(totals(&folder), "ada: 2; bob: 3");
}

#[test]
fn a_page_from_before_a_new_upload_enters_nothing_and_old_marks_wait_for_confirming() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let mut served = Served::start(&folder, "");
    served.save(0, &description("", "2"));
    folder.graded(GRADE);
    served.save(0, &cell("comment", "", "Good"));
    folder.write("class/ada.sh", format!("{SUM_SH}# again\n")).graded(GRADE);
    assert_eq!(served.post(0, &description("2", "1")).status, 410);

    served.reload();
    let standing = served.save(0, &description("2", "1"));
    assert_eq!((&standing["entered"]["is_stale"], &standing["score"]), (&json!(true), &json!(3)));
    let standing = served.save(0, &json!({"kind": "confirm"}));
    assert_eq!((&standing["pending"], &standing["score"]), (&json!([]), &json!(4)));
}

#[test]
fn a_source_comes_highlighted_and_whole() {
    let folder = Folder::with_sum();
    let source = format!("// Adds.\n{SUM_C}");
    folder.write("class/ada.c", &source).write("class/bob.c", "int main( { return 0; }\n").graded(GRADE);
    let served = Served::start(&folder, "");
    let pieces = served.read(0, "work")["sources"][0]["pieces"].as_array().unwrap().clone();
    assert_eq!(pieces.iter().map(|piece| piece[1].as_str().unwrap()).collect::<String>(), source);
    for piece in [
        ["comment", "// Adds."],
        ["keyword", "#include"],
        ["type", "int"],
        ["function", "main"],
        ["string", "\"%ld %ld\""],
    ] {
        assert!(pieces.contains(&json!(piece)), "{piece:?} is not in {pieces:?}");
    }
    let with_error = served.read(1, "work")["sources"][0]["pieces"].clone();
    assert_eq!(with_error[0], json!(["type", "int"]));
}
