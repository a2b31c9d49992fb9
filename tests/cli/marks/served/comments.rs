//! Comments that the page enters.

use super::*;

fn typed(text: &str, deduction: &str) -> Value {
    json!({"text": text, "item": "description", "deduction": deduction})
}

fn addition(file: &str, text: &str, deduction: &str) -> Value {
    json!({"kind": "add_comment", "place": {"file": file, "line": 1}, "wording": typed(text, deduction)})
}

#[test]
fn a_comment_is_reused_changed_for_everyone_and_removed_for_one() {
    let folder = graded(&["ada", "bob", "cyd"], RUBRIC);
    let served = Served::start(&folder, "");
    for (at, name) in ["ada", "bob", "cyd"].into_iter().enumerate() {
        served.save(at, &description("", "2"));
        assert_eq!(served.save(at, &addition(&format!("{name}.sh"), "- Vague,\nand short", "0,5"))["score"], 4.5);
    }
    let standing = served.read(2, "marks");
    let (wording, comment) = (&standing["reusable"][0][0], &standing["comments"][0]);
    assert_eq!(standing["reusable"][0][1], 3);
    served.save(2, &json!({"kind": "remove_comment", "comment": comment}));
    let revision = json!({"kind": "revise_comment", "was": wording, "now": typed("Vague", "1.25")});
    served.save(0, &revision);
    served.refuses(1, &revision, "changed or removed elsewhere");
    served.refuses(2, &json!({"kind": "remove_comment", "comment": comment}), "changed or removed elsewhere");
    assert_eq!(served.stop(), Some(0));
    assert_eq!(totals(&folder), "ada: 3.75; bob: 3.75; cyd: 5");
    assert_eq!(column(&folder, "reports/comments.csv", "comment"), "Vague,Vague");
}

#[test]
fn a_comment_that_would_count_twice_or_unequally_is_refused() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let served = Served::start(&folder, "");
    served.save(0, &addition("ada.sh", "Vague", "1"));
    served.refuses(0, &addition("ada.sh", " Vague ", "1.0"), "there already");
    served.refuses(1, &addition("bob.sh", "Vague", "2"), "in use with another deduction (1 off description)");
    served.refuses(1, &addition("bob.sh", "Harsh", "3"), "not a number from 0 to 2");
    served.refuses(1, &addition("bob.sh", " ", ""), "has no text");
    assert_eq!(column(&folder, "reports/comments.csv", "contestant"), "ada");
}

#[test]
fn changes_that_the_sheets_have_lost_are_listed_with_their_values() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let served = Served::start(&folder, "");
    served.save(0, &description("", "2"));
    served.save(1, &cell("override", "", "4"));
    let older = folder.read("reports/marks.csv");
    served.save(0, &description("2", "1"));
    served.save(1, &cell("override", "4", ""));
    served.save(0, &addition("ada.sh", "Vague", "1"));
    let wording = &served.read(0, "marks")["reusable"][0][0];
    let revision = json!({"kind": "revise_comment", "was": wording, "now": typed("Terse", "0.5")});
    assert_eq!(served.save(0, &revision)["undone"], json!([]));

    folder.write("reports/marks.csv", older);
    std::fs::remove_file(folder.path("reports/comments.csv")).unwrap();
    let undone = [
        "ada, sum: `description` was \"1\", and is now \"2\"",
        "ada, sum: the comment \"ada.sh, line 1: Terse\" was 0.5 off description, and is gone",
        "bob, sum: `override` was removed, and is back",
    ];
    assert_eq!(served.read(1, "marks")["undone"], json!(undone));
    assert_eq!(served.save(0, &description("2", "1"))["undone"], json!(undone[1..]));
    let warnings = served.stop_and_read_warnings();
    assert!(warnings.contains("the sheets lack 2 changes") && warnings.contains(undone[1]), "{warnings}");
}

#[test]
fn another_class_undoes_no_change_but_a_lost_confirmation_is_one() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    let mut served = Served::start(&folder, "");
    served.save(0, &description("", "2"));
    served.save(1, &description("", "1"));
    std::fs::remove_file(folder.path("class/bob.sh")).unwrap();
    folder.write("class/ada.sh", format!("{SUM_SH}# again\n")).juror(GRADE).exits(0);
    served.reload();
    let older = folder.read("reports/marks.csv");
    assert_eq!(served.save(0, &json!({"kind": "confirm"}))["undone"], json!([]));
    folder.write("reports/marks.csv", older);
    let undone = ["ada, sum: the question about the new upload was removed, and is back"];
    assert_eq!(served.read(0, "marks")["undone"], json!(undone));
}

#[test]
fn feedback_under_an_override_has_the_comments_and_no_marks() {
    let folder = graded(&["ada"], RUBRIC);
    let served = Served::start(&folder, "");
    served.save(0, &description("", "2"));
    served.save(0, &addition("ada.sh", "Vague", "1"));
    served.save(0, &cell("override", "", "5"));
    assert_eq!(served.stop(), Some(0));
    let feedback = folder.read("reports/feedback/ada.txt");
    assert!(feedback.contains("Vague") && !feedback.contains("description"), "{feedback}");
}

#[test]
fn a_comment_is_about_one_problem() {
    let folder = graded(&["ada"], RUBRIC);
    folder.write("two/problem.toml", RUBRIC).case("two/1", "1 1\n", "2\n");
    folder.write("work/ada/sum.sh", SUM_SH).write("work/ada/two.sh", SUM_SH);
    folder.write("work/bob/sum.sh", SUM_SH).graded("grade work -p sum -p two");
    let served = Served::start(&folder, "");
    let wording = served.save(0, &addition("sum.sh", "Vague", "1"))["reusable"][0][0].clone();
    served.save(1, &addition("two.sh", "Vague", "1"));
    served.save(2, &addition("sum.sh", "Vague", "1"));
    served.save(2, &json!({"kind": "revise_comment", "was": wording, "now": typed("Vague", "2")}));
    assert_eq!(column(&folder, "reports/comments.csv", "deduction"), "2,1,2");
    assert_eq!(column(&folder, "reports/comments.csv", "contestant"), "ada,ada,bob");
}
