//! The settings that decide whether an output is right.

use crate::support::*;

/// Each row is an answer, an output and its verdict.
#[track_caller]
fn check(settings: &str, rows: &[(&str, &str, &str)]) {
    let folder = Folder::new();
    folder.write("echo/problem.toml", settings).write("ada.sh", "cat");
    for (at, (answer, output, _)) in rows.iter().enumerate() {
        folder.case(&format!("echo/{at}"), output, answer);
    }
    let verdicts: Vec<_> = rows.iter().map(|row| row.2).collect();
    assert_eq!(folder.graded("grade ada.sh -p echo").cases("ada"), verdicts.join(" "));
}

#[test]
fn tokens_lines_and_bytes_are_ever_stricter() {
    check("", &[("1 2\n", " 1\n2 \n", "AC"), ("a\n", "A\n", "WA"), ("1\n", "1 1\n", "WA"), ("1\n", "", "WA")]);
    check("compare = 'lines'", &[("1 2\n", "1 2 \n", "AC"), ("1 2\n", "1\n2\n", "WA")]);
    check("compare = 'exact'", &[("1 2\n", "1 2\n", "AC"), ("1 2\n", "1 2 \n", "WA")]);
    check("ignore_case = true", &[("yes\n", "YES\n", "AC")]);
}

#[test]
fn a_tolerance_covers_neither_nan_nor_integers() {
    let rows = [("0.5", "0.5001", "AC"), ("0.5", "0.51", "WA"), ("0.5", "nan", "WA"), ("100000", "100001", "WA")];
    check("float_tolerance = 1e-3", &rows);
}

#[test]
fn a_mismatch_names_its_place_and_shows_what_is_invisible() {
    let folder = Folder::new();
    folder.case("echo/1", "a\nb c\u{200b}\n", "a\nb c\n").write("ada.sh", "cat");
    let ran = folder.juror("grade ada.sh -p echo").exits(0).prints("line 2").prints("token 2");
    assert!(!ran.stdout.contains('\u{200b}') && ran.stdout.to_lowercase().contains("200b"), "{}", ran.stdout);
}
