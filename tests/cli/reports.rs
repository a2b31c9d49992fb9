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

#[test]
fn the_summary_escapes_names_and_every_report_names_the_sandbox() {
    let folder = Folder::with_sum();
    folder.write("class/a|b <i>*c*.sh", SUM_SH);
    let tier = folder.graded("grade class -p sum").0["sandbox"].as_str().unwrap().to_owned();
    let summary = folder.read("reports/summary.md");
    assert!(summary.contains(r"| a\|b \<i\>\*c\* | AC 3 | 3 |"), "{summary}");
    for name in ["summary.md", "index.html", "feedback/a_b _i__c_.html", "feedback/a_b _i__c_.txt"] {
        assert!(folder.read(&format!("reports/{name}")).contains(&format!("andbox: {tier}")), "{name}");
    }
}

#[test]
fn verify_shows_the_gap_between_fast_and_slow_solutions() {
    let folder = Folder::new();
    folder.case("p/1", "1 2\n", "3\n").write("p/problem.toml", "time_limit = \"300ms\"");
    folder.write("p/submissions/accepted/a.sh", SUM_SH).write("p/submissions/time_limit_exceeded/b.sh", LOOP_SH);
    folder.juror("verify p").exits(0).prints("× or more");
    let summary = folder.read("reports/summary.md");
    assert!(summary.starts_with("## juror verify: passed") && summary.contains("a gap of"), "{summary}");
}

#[test]
fn completions_name_commands_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        Folder::new().juror(&format!("completions {shell}")).exits(0).prints("verify").prints("require-accepted");
    }
}
