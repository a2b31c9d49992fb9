//! comments.csv, as a teacher types it.

use super::*;

const HEADINGS: &str = "contestant,file,line,comment,item,deduction\n";

/// Ada and Bob have 2 points for the description.
fn marked() -> Folder {
    let folder = graded(&["ada", "bob"], RUBRIC);
    enter(&folder, "ada", "description", "2");
    enter(&folder, "bob", "description", "2");
    folder
}

fn comment(folder: &Folder, rows: &str) {
    folder.write("reports/comments.csv", format!("{HEADINGS}{rows}"));
}

#[test]
fn a_deduction_comes_off_its_item_and_stands_beside_its_line() {
    let folder = marked();
    comment(
        &folder,
        "ada,ada.sh,1,Quote <b>it</b>,description,0.5\nada,,,Tidy,,\nada,ada.sh,1,Name it,Description,-0.25\n",
    );
    folder.juror(REPORT).exits(0);
    assert_eq!(totals(&folder), "ada: 4.25; bob: 5");
    let text = folder.read("reports/feedback/ada.txt");
    assert!(text.contains("description: 1.25 of 2, after 0.75 off in comments"), "{text}");
    assert!(text.contains("The teacher's comments:\n  Tidy\n  ada.sh, line 1: Quote"), "{text}");
    assert!(text.contains("b))\n      ^ Quote <b>it</b> (0.5 off description)\n      ^ Name it (0.25 off"), "{text}");
    let page = folder.read("reports/feedback/ada.html");
    assert!(page.contains("b))<small class=\"remark\">Quote &#60;b&#62;it"), "{page}");
    assert!(!folder.read("reports/feedback/bob.txt").contains("Tidy"));
}

#[test]
fn deductions_take_no_more_than_was_given_and_settle_nothing() {
    let folder = graded(&["ada", "bob"], RUBRIC);
    enter(&folder, "ada", "description", "1");
    comment(&folder, "ada,,,One,description,1\nada,,,Two,description,2\nbob,,,One,description,1\n");
    folder.juror(REPORT).exits(0);
    assert_eq!(totals(&folder), "ada: 3; bob: 3 + pending");
}

#[test]
fn a_teams_comment_counts_once_for_each_author() {
    let folder = graded(&["ada", "cyd"], RUBRIC);
    folder.write("roster.csv", "name,team\nada,red\nbob,red\ncyd,\n");
    enter(&folder, "ada", "description", "2");
    enter(&folder, "cyd", "description", "2");
    comment(&folder, "ada,,,Vague,description,1\nbob,,,Vague,description,1\nred,,,Long,description,0.5\n");
    reported(&folder, "--roster roster.csv");
    assert_eq!(totals(&folder), "ada: 3.5; bob: 3.5; cyd: 5");
}

#[test]
fn comments_do_not_pass_to_a_new_upload_until_they_are_confirmed() {
    let folder = graded(&["ada", "bob"], "[[rubric]]\nname = \"style\"\npoints = 2\ngiven_by = \"convention\"\n");
    comment(&folder, "ada,ada.sh,1,Cramped,style,1\nbob,bob.sh,1,Neat,,\n");
    folder.write("class/ada.sh", format!("{SUM_SH}# a\n")).write("class/bob.sh", format!("{SUM_SH}# b\n"));
    for _ in 0..2 {
        folder.juror(GRADE).exits(0).warns("the upload of bob has changed since these comments were made");
        assert_eq!(totals(&folder), "ada: 5 + pending; bob: 5");
        assert!(!folder.read("reports/feedback/bob.txt").contains("Neat"));
    }
    folder.write(
        "reports/comments.csv",
        "contestant,file,line,comment,item,deduction,upload\nada,ada.sh,1,Cramped,style,1,\n",
    );
    folder.juror(REPORT).exits(0);
    assert_eq!(totals(&folder), "ada: 4; bob: 5");
}

#[test]
fn a_wrong_row_stops_the_run_and_names_its_line() {
    let folder = marked();
    for (row, error) in [
        ("ada,,,Bad,,1", "line 2: a deduction needs an item of the rubric of sum"),
        ("ada,,,Bad,style,1", "the `item` column takes description"),
        ("ada,,,Bad,description,3", "\"3\" under `deduction` is not a number from 0 to 2"),
        ("ada,,,,description,1", "line 2: the comment has no text"),
        ("ada,ada.sh,0,Bad,,", "\"0\" under `line` is not a line's number"),
        ("ada,,3,Bad,,", "the `file` is missing"),
        ("ada,,,Bad,description,0,5", "7 cells stand under 6 headings"),
    ] {
        comment(&folder, row);
        folder.juror(REPORT).exits(2).warns("reports/comments.csv").warns(error);
    }
}

#[test]
fn doubtful_rows_are_reported() {
    let folder = marked();
    comment(&folder, "ada,ada.sh,9.0,Vague,description,1\nbob,,,Vague,description,0.5\nzed,,,Lost,description,\n");
    let ran = folder.juror(REPORT).exits(0).warns("line 4: this row has an `item` but no `deduction`");
    let ran = ran.warns("these lines are not in the programs: ada.sh:9 of ada");
    ran.warns("line 3: this comment has another deduction in line 2").warns("\"zed\" matches no single contestant");
    assert_eq!(totals(&folder), "ada: 4; bob: 4.5");
}

#[test]
fn a_teachers_own_file_of_that_name_is_left_alone() {
    let folder = marked();
    folder.write("reports/comments.csv", "name,remark\nada,good\n");
    folder.juror(REPORT).exits(0).warns("it lacks the headings `contestant`, `line` and `comment`");
    assert_eq!(folder.read("reports/comments.csv"), "name,remark\nada,good\n");
}

#[test]
fn comments_that_stay_behind_in_another_folder_are_named() {
    let folder = marked();
    comment(&folder, "ada,,,Vague,description,1\n");
    folder
        .juror(&format!("{REPORT} --marks reports/marks.csv --out other"))
        .exits(0)
        .warns("these comments do not count");
}
