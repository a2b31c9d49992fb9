//! `--past`.

use super::*;
use crate::uploads::zip;

#[test]
fn earlier_years_are_folders_archives_or_reports_and_no_pairs_among_themselves() {
    let folder = class();
    folder.write("years/2024/old.sh", copy_of(2)).write("years/2024/older.sh", program(2));
    folder.write("years/2025.zip", zip(&[("x.sh", copy_of(3).as_bytes()), ("y.sh", program(4).as_bytes())]));
    folder.write("class/dan.sh", program(3));
    let grades = |options: &str| {
        folder.juror(&format!("{GRADE} {options}")).exits(0);
        folder.read("reports/grades.csv")
    };
    let without = grades("");
    for options in ["--past years/2024/ --past years/2025.zip", "--past years"] {
        assert_eq!(grades(options), without);
        assert_eq!(alike(&folder), "ada bob, cy years/2024/old, cy years/2024/older, dan years/2025.zip/x");
    }
    folder.juror("grade years/2025.zip -p sum --out earlier").exits(0);
    assert_eq!(grades("--past earlier"), without);
    assert_eq!(alike(&folder), "ada bob, dan earlier/x");
    folder.juror(&format!("{GRADE} --only cy")).exits(0).warns("no longer covers earlier years");
}

#[test]
fn an_absent_year_is_refused_and_a_damaged_one_changes_no_grade() {
    let folder = class();
    folder.juror(&format!("{GRADE} --past gone")).exits(2).warns("gone").warns("give --past a folder");
    folder.juror("merge s1 --past gone").exits(2).warns("give --past a folder");
    assert!(!folder.path("reports").exists());
    folder.write("damaged/results.json", "{").write("empty/notes.txt", "nothing\n");
    let ran = folder.juror(&format!("{GRADE} --past damaged --past empty")).exits(0);
    assert_eq!(ran.stderr.matches("an earlier year was not compared").count(), 2, "{}", ran.stderr);
    assert_eq!(folder.read("reports/grades.csv"), "contestant,sum,total\nada,3,3\nbob,3,3\ncy,3,3\n");
    assert_eq!(alike(&folder), "ada bob");
}

#[test]
fn gradescope_hears_nothing_of_an_earlier_year() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", program(1)).write("2025/old.sh", copy_of(1)).juror(GRADE).exits(0);
    let alone = folder.read("reports/gradescope.json");
    folder.juror(&format!("{GRADE} --past 2025")).exits(0).warns(NOTE);
    assert_eq!(folder.read("reports/gradescope.json"), alone);
}

#[test]
fn an_earlier_year_does_not_make_this_years_skeleton_rare() {
    let folder = Folder::with_sum();
    let skeleton: String = (100..110).map(functions).collect();
    for seed in 0..6 {
        folder.write(&format!("class/s{seed}.sh"), format!("{skeleton}{}", program(seed)));
    }
    for seed in 10..30 {
        folder.write(&format!("2025/old{seed}.sh"), program(seed));
    }
    assert!(!folder.juror(&format!("{GRADE} --past 2025")).exits(0).stderr.contains(NOTE));
    assert_eq!(alike(&folder), "");
}

#[test]
fn the_class_is_never_its_own_earlier_year() {
    let folder = Folder::with_sum();
    folder.write("years/2027/ada.sh", program(1)).write("years/2027/bob.sh", program(2));
    folder.write("years/2026/old.sh", copy_of(2));
    let grade = |past: &str| folder.juror(&format!("grade years/2027 -p sum --past {past}"));
    grade("years").exits(0);
    assert_eq!(alike(&folder), "bob years/2026/old");
    for past in ["years/2027", ".", "reports", "reports/results.json"] {
        grade(past).exits(2).warns("would compare this class with itself");
    }
}
