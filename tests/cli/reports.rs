//! Reports stay well-formed and inert, whatever programs print and people are called.

use crate::support::*;

#[test]
fn hostile_output_reaches_no_report_or_terminal() {
    let folder = Folder::with_sum();
    let hostile = r"printf '\377\0\033[2J]]><a>&\357\277\276\357\277\277\n::error::x\n'";
    folder.write("class/ada.sh", format!("{hostile}; {hostile} >&2"));
    folder.write("class/bob.c", "#error \x1b[2J]]><a>\u{ffff}\n");
    let ran = folder.juror("grade class -p sum").exits(0);
    folder.results().expect("ada", "WA").expect("bob", "CE");
    for text in [ran.stdout, ran.stderr, folder.read("reports/junit.xml")] {
        assert!(!text.contains(['\0', '\x1b']), "{text:?}");
        assert!(text.lines().all(|line| !line.trim_start().starts_with("::")), "{text}");
    }
    if has(&["python3"]) {
        let count =
            "import xml.etree.ElementTree as x; print(len(x.parse(\"reports/junit.xml\").findall(\".//failure\")))";
        assert_eq!(
            Ran::of(&mut folder.command_of("python3".as_ref(), &format!("-c '{count}'"))).exits(0).stdout,
            "4\n"
        );
    }
}

#[test]
fn names_are_intact_and_text_to_a_spreadsheet() {
    let folder = Folder::with_sum();
    let names = ["=1+1", "Doe, Jane", "Kővári Gábor"];
    for name in names {
        folder.write(&format!("class/{name}.sh"), SUM_SH);
    }
    let mut ran = folder.juror("grade class -p sum").exits(0);
    for name in names {
        ran = ran.prints(name);
        folder.results().expect(name, "AC");
        assert!(folder.read("reports/junit.xml").contains(name));
    }
    let rows = "contestant,sum,total\n'=1+1,3,3\n\"Doe, Jane\",3,3\nKővári Gábor,3,3\n";
    assert_eq!(folder.read("reports/grades.csv"), rows);
}
