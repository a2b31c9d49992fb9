//! Who is told what: settings for the teacher, and one's own source and one failed case for the student.

use super::{assert_not_told, assert_told, letter};
use crate::support::{Folder, SUM_SH};
use std::fs::{self, File};
use std::io::read_to_string;

#[test]
fn the_teacher_reads_about_a_setting_once_and_no_student_does() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", format!("echo Enter numbers:; {SUM_SH}")).write("class/cyd.sh", SUM_SH);
    folder.write("class/bob.sh", "echo Numbers, please; read a b; echo $((a + b > 99 ? 0 : a + b))");
    let note = "2 submissions print a prompt; with `compare = \"contains\"` these scores would change: \
        ada (0 to 3) and bob (0 to 2)";
    let ran = folder.juror("grade class -p sum").exits(0).warns(note);
    assert_eq!((ran.stdout + &ran.stderr).matches("compare =").count(), 1);
    folder.juror("report reports").exits(0).warns(note);
    assert!(folder.read("reports/index.html").contains(r#"["2 submissions print a prompt",["ada","bob"]]"#));
    assert_told(&folder, "ada", "print only the answer");
    assert_not_told(&folder, "ada", "compare");

    let results = folder.write("sum/problem.toml", "compare = 'contains'").graded("grade class -p sum");
    assert_eq!([&results.of("ada")["score"], &results.of("bob")["score"]], [3, 2]);
}

#[test]
fn one_failed_case_is_revealed_on_request() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", "echo 3").write("class/bob.sh", SUM_SH);
    folder.juror("grade class -p sum").exits(0).warns("no case is public in sum");
    assert_not_told(&folder, "ada", "5 7");

    let ran = folder.write("sum/problem.toml", "reveal = 'first-failure'").juror("grade class -p sum").exits(0);
    assert!(!ran.stderr.contains("no case is public"), "{}", ran.stderr);
    assert_told(&folder, "ada", "input:\n    | 5 7");
    assert_not_told(&folder, "ada", "100 200");
    assert_not_told(&folder, "bob", "input:");

    // Whoever fails a sample has a case to work on already.
    folder.case("sum/sample/1", "4 4\n", "8\n").graded("grade class -p sum");
    assert_told(&folder, "ada", "input:\n    | 4 4");
    assert_not_told(&folder, "ada", "5 7");
    folder.write("sum/problem.toml", "reveal = 'all'\nreveal_secret_cases = true");
    folder.juror("grade class -p sum").exits(2).warns("keep one of them");
}

#[test]
fn the_own_source_is_shown_with_line_numbers_and_stays_text() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", "# <script>alert(1)</script>\necho 3\n").write("class/bob.sh", "echo bobs-own");
    folder.graded("grade class -p sum");
    assert_told(&folder, "ada", "Your file ada.sh:\n    1 | # <script>alert(1)</script>\n    2 | echo 3");
    let page = folder.read("reports/feedback/ada.html");
    assert!(page.contains("<li>echo 3</li>") && !page.contains("<script>") && !page.contains("bobs-own"), "{page}");
}

/// Every way that a program has to pass its input on is tried: output, error output, a crash, and a forged report.
#[test]
fn no_feedback_and_no_handout_has_secret_data() {
    let folder = Folder::new();
    let secrets =
        [("86420135 97531246", "183951381"), ("71935284 62847193", "134782477"), ("58203917 40918273", "99122190")];
    for (number, (input, answer)) in secrets.iter().enumerate() {
        folder.case(&format!("sum/secret/{number}"), &format!("{input}\n"), &format!("{answer}\n"));
    }
    folder.case("sum/sample/1", "2 1\n", "3\n");
    folder.write("sum/problem.toml", "[[rubric]]\nname = 'memory'\npoints = 1\ngiven_by = 'memcheck'\n");
    let forged = r#"#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); if (a < 9) return !puts("3");
  fprintf(stderr, "solution.c:%ld:1: runtime error: index %ld out of bounds for type\n", a, b);
  fprintf(stderr, "solution.c:2:1: runtime error: index %ld out of bounds for type\n", b); return 1; }"#;
    let programs = [
        ("a.sh", SUM_SH),
        ("b.sh", "read x y; echo $((y + x))"),
        ("c.sh", "read x y; expr $x + $y"),
        ("echo.sh", "read a b; [ $a = 2 ] && echo 3 || echo $a $b"),
        ("prompt.sh", "read a b; echo first is $a, so $((a + b))"),
        ("stderr.sh", "read a b; echo \"ValueError: $a $b\" >&2; exit 1"),
        ("narrow.sh", "read a b; echo $(((a + b) % 100000000))"),
        ("forged.c", forged),
    ];
    for (number, (file, source)) in programs.iter().enumerate() {
        folder.write(&format!("class/Student {number}_{number}1_assignsubmission_file_/{file}"), source);
    }
    folder.graded("grade class -p sum --counterexamples --budget 600 --time-limit 20");
    folder.juror("handout sum").exits(0);
    assert!(letter(&folder, "Student 6").contains("A small input that your program fails"));

    let mut told = String::new();
    for entry in fs::read_dir(folder.path("reports/feedback")).unwrap() {
        told += &fs::read_to_string(entry.unwrap().path()).unwrap();
    }
    for zip in ["reports/feedback-moodle.zip", "sum.zip"] {
        let mut archive = zip::ZipArchive::new(File::open(folder.path(zip)).unwrap()).unwrap();
        assert!(!archive.is_empty());
        for at in 0..archive.len() {
            told += &read_to_string(archive.by_index(at).unwrap()).unwrap();
        }
    }
    for secret in secrets.iter().flat_map(|(input, answer)| input.split(' ').chain([*answer])) {
        assert!(!told.contains(secret), "{secret} is in\n{told}");
    }
}
