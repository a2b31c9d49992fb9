//! Plain folders, where work must neither vanish nor be someone else's.

use super::*;
use crate::support::*;
use std::os::unix::fs::symlink;

#[test]
fn a_folder_is_one_program_only_on_evidence() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("class/main.c", SUM_C).write("class/bob.c", "");
    folder.graded("grade class -p sum").expect("main", "AC").expect("bob", "CE");
    folder.write("ada/main.c", format!("#include \"util.h\"\n{SUM_C}")).write("ada/util.h", "").write("ada/util.c", "");
    folder.juror("grade ada -p sum").exits(0).warns("one contestant, ada");
    assert_eq!(folder.results().expect("ada", "AC").submissions().len(), 1);
}

#[test]
fn work_under_an_odd_name_is_never_a_silent_zero() {
    let folder = Folder::with_sum();
    folder.write("class/ada/#1.sh", SUM_SH).write("class/fay.txt", SUM_C).write("class/gil.pdf", "%PDF");
    folder.write("class/hal/a.c.bak", SUM_C).write("class/README.md", "Class 9b");
    folder.juror("grade class -p sum").exits(3).warns("gil handed in no program");
    let results = folder.results();
    results.expect("ada", "AC").unjudged("fay", "fay.txt").expect("gil", "MISSING").unjudged("hal", "a.c.bak");
    assert_eq!(results.submissions().len(), 4);
}

#[test]
fn a_stray_draft_does_not_break_the_build() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("class/ada/main.c", SUM_C).write("class/ada/draft.c", "not C");
    folder.write("class/bob/main.c", format!("#include \"zero.h\"\n{}", SUM_C.replace("a + b", "a + b + zero()")));
    folder.write("class/bob/zero.h", "int zero(void);").write("class/bob/zero.c", "int zero(void) { return 0; }");
    folder.write("class/bob/draft.c", "not C").graded("grade class -p sum").expect("ada", "AC").expect("bob", "AC");
}

#[test]
fn data_files_stay_beside_the_program() {
    let folder = Folder::with_sum();
    folder.write("class/ada/a.sh", "read a b; read c < \"${0%/*}/data/zero.txt\"; echo $((a + b + c - 5))\n");
    folder.write("class/ada/data/zero.txt", "5\n").graded("grade class -p sum").expect("ada", "AC");
}

#[test]
fn only_the_teachers_links_may_lead_elsewhere() {
    let folder = Folder::with_sum();
    folder.write("jury/a.sh", SUM_SH).write("class/ada/notes.md", "").write("class/di/code", SUM_SH);
    for (link, target) in
        [("ada/main.sh", "jury/a.sh"), ("bob", "jury"), ("cy.sh", "jury/a.sh"), ("di/a.sh", "class/di/code")]
    {
        symlink(folder.path(target).canonicalize().unwrap(), folder.path(&format!("class/{link}"))).unwrap();
    }
    folder.juror("grade class -p sum").exits(3);
    folder.results().unjudged("ada", "leads out").expect("bob", "AC").expect("cy", "AC").expect("di", "AC");
    folder.juror("grade class/ada -p sum").exits(3);
    folder.results().unjudged("ada", "leads out");
}

#[test]
fn rivals_of_one_name_are_told_apart() {
    let folder = Folder::with_sum();
    folder.write("early/ada.sh", SUM_SH).write("late/ada.sh", WRONG_SH).juror("grade early late -p sum").exits(3);
    folder.results().unjudged("ada", "early/ada.sh").unjudged("ada", "late/ada.sh");
}

#[test]
fn dates_in_names_do_not_merge_contestants() {
    let folder = Folder::with_sum();
    folder.write("class/ada_2024_10_a.sh", SUM_SH).write("class/bob_2024_11_a.sh", WRONG_SH);
    folder.graded("grade class -p sum").expect("ada", "AC").expect("bob", "WA");
}

#[test]
fn programs_of_one_stem_on_the_command_line_get_a_row_each() {
    if !has(&["gcc"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("sol.c", SUM_C).write("sol.sh", WRONG_SH);
    folder.graded("grade sol.c sol.sh -p sum").expect("sol.c", "AC").expect("sol.sh", "WA");
    folder.write("ada/main.c", SUM_C).write("bob/main.sh", WRONG_SH);
    folder.graded("grade ada/main.c bob/main.sh -p sum").expect("ada", "AC").expect("bob", "WA");
    folder.write("old/ada/main.c", "");
    let results = folder.graded("grade ada/main.c old/ada/main.c -p sum");
    results.expect("ada/main.c", "AC").expect("old/ada/main.c", "CE");
}

#[test]
fn one_persons_programs_for_two_problems_share_a_row() {
    let folder = Folder::with_sum();
    folder.case("echo/1", "x\n", "x\n").write("in/sum/ada.sh", SUM_SH).write("in/echo/ada.sh", "cat");
    folder.graded("grade in/sum/ada.sh in/echo/ada.sh -p sum -p echo");
    assert_eq!(folder.read("reports/grades.csv"), "contestant,sum,echo,total\nada,3,1,4\n");
}
