//! Files that version 0.1.0 wrote at commit ea04df4. They stay as they are: users have such files.

use super::*;
use std::fs;

/// That version spelled out Gábor's no-break space, and so never found his mark.
const TOTALS: &str =
    "Ada Lovelace: 6; Bob Ray: 2.4; Cyd Fox: 4; Eve Moss: 4 + pending; Kővári\u{a0}Gábor: 5.5; Dan Poe: 0";

fn released() -> Folder {
    let folder = Folder::with_sum();
    for (name, place) in [
        ("config.toml", ""),
        ("roster.csv", ""),
        ("problem.toml", "sum/"),
        ("marks.csv", "reports/"),
        ("results.json", "reports/"),
    ] {
        folder.write(&format!("{place}{name}"), fs::read(repository("tests/fixtures/released").join(name)).unwrap());
    }
    for (name, content) in [
        ("Ada Lovelace/sum.sh", SUM_SH),
        ("Ada Lovelace/about.txt", "It adds.\n"),
        ("Bob Ray/sum.sh", "echo 3\n"),
        ("Cyd Fox/first.sh", WRONG_SH),
        ("Cyd Fox/second.sh", SUM_SH),
        ("Eve Moss/sum.sh", SUM_SH),
        ("Kővári\u{a0}Gábor/sum.sh", "read a b; echo $((a + b)) # mine\n"),
    ] {
        folder.write(&format!("class/{name}"), content);
    }
    folder
}

/// Whether `new` has every field of `old`, with its value.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), _) => old.iter().for_each(|(key, value)| assert_keeps(value, &new[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn report_takes_the_released_files_whole() {
    let folder = released();
    let (old, sheet) = (folder.results(), folder.read("reports/marks.csv"));
    let ran = folder.juror(REPORT).exits(0);
    let mut warnings = ran.stderr.lines().filter(|line| line.starts_with("warning"));
    assert!(warnings.all(|line| line.contains("no case is public")), "{}", ran.stderr);
    assert_eq!(totals(&folder), TOTALS);
    let new = folder.results();
    for field in ["schema", "command", "sandbox", "batch", "problems", "contestants"] {
        assert_keeps(&old.0[field], &new.0[field]);
    }
    for name in ["Ada Lovelace", "Bob Ray", "Cyd Fox", "Eve Moss", "Dan Poe"] {
        assert_keeps(old.of(name), new.of(name));
    }
    assert_keeps(&old.0["findings"][0], &new.0["findings"][0]);
    let extended = folder.read("reports/marks.csv");
    assert_eq!(extended.lines().count(), sheet.lines().count());
    assert!(extended.lines().zip(sheet.lines()).all(|(new, old)| new.starts_with(old)), "{extended}");
}

#[test]
fn only_takes_the_released_files_whole() {
    let folder = released();
    let old = folder.results();
    folder.write("class/Eve Moss/sum.sh", "echo 3\n");
    let new = folder.graded("grade --only 'Eve Moss' --only 'Bob Ray'");
    assert_eq!(totals(&folder), TOTALS.replace("Eve Moss: 4", "Eve Moss: 2"));
    for name in ["Ada Lovelace", "Cyd Fox", "Dan Poe"] {
        assert_keeps(old.of(name), new.of(name));
    }
}

#[test]
fn released_marks_apply_and_from_then_on_remember_their_uploads() {
    let folder = released();
    folder.graded("grade");
    assert_eq!(totals(&folder), TOTALS);
    folder.write("class/Ada Lovelace/about.txt", "It sums.\n").graded("grade");
    assert_eq!(totals(&folder), TOTALS.replace("Lovelace: 6", "Lovelace: 4 + pending"));
}

#[test]
fn released_marks_are_pending_for_a_program_that_has_changed_since() {
    let folder = released();
    folder.write("class/Ada Lovelace/sum.sh", format!("# anew\n{SUM_SH}"));
    for command in ["grade", REPORT] {
        folder.juror(command).exits(0).warns("the upload of Ada Lovelace has changed");
        assert_eq!(totals(&folder), TOTALS.replace("Lovelace: 6", "Lovelace: 4 + pending"));
    }
}
