//! Command tests whose own tools fail, or that the sandbox cannot run. Neither is a contestant's zero.

use super::*;

#[test]
fn a_tool_that_fails_of_itself_is_no_zero() {
    if !has(&["python3"]) {
        return;
    }
    for (command, reason) in [
        ("cat dta.txt | ./show /dev/stdin", "dta.txt"),
        ("./show a.txt | sort --nosuch", "--nosuch"),
        ("./show a.txt | python3 norm.py", "norm.py: ModuleNotFoundError"),
        ("./show a.txt | python3 nrm.py", "nrm.py"),
        ("./show a.txt | sh -c no-such-tool | cat", "no-such-tool"),
    ] {
        let files = [("1.run", command), ("1.ans", "A"), ("files/a.txt", "A"), ("files/norm.py", "import no_such\n")];
        let folder = show(&files);
        folder.juror("grade ada.sh -p show").exits(3);
        folder.results().unjudged("ada", reason).unjudged("ada", "1.run");
    }
}

#[test]
fn a_file_that_the_program_was_to_make_is_its_own_failure_until_everyone_fails_alike() {
    let folder =
        show(&[("1.run", "./show; cat made.txt"), ("1.ans", "x"), ("2.run", "./show; ./made"), ("2.ans", "x")]);
    let results = folder.graded("grade ada.sh -p show");
    assert_eq!(results.cases("ada"), "WA WA");
    assert!(message(&results, "ada", 1).starts_with("the program ended well"));
    folder.write("bob.sh", "true").write("cy.sh", ":").juror("grade ada.sh bob.sh cy.sh -p show").exits(3);
    folder.results().unjudged("cy", "made.txt");
    folder.write("show/ref.sh", "echo x > made.txt; cp /bin/true made").write("show/2.ans", "");
    folder.write("show/problem.toml", "reference = 'ref.sh'");
    assert_eq!(folder.graded("grade ada.sh bob.sh cy.sh -p show").cases("cy"), "WA WA");
}

#[test]
fn a_case_that_nobody_passes_is_tried_on_the_reference() {
    let folder = show(&[("1.run", "./show | false"), ("1.ans", ""), ("ref.sh", SHOW_SH)]);
    folder.write("show/problem.toml", "reference = 'ref.sh'").juror("grade ada.sh -p show").exits(3);
    folder.results().unjudged("ada", "not even the reference");
}

#[test]
fn regen_stores_nothing_from_a_reference_or_a_tool_that_failed() {
    if !has(&["python3"]) {
        return;
    }
    let folder = show(&[("1.run", "./show typo.txt | cat"), ("2.run", "./show; cat oo.txt; echo end")]);
    folder.write("show/3.args", "typo.txt").write("show/3.rc", "1");
    folder.write("ref.py", "import sys\nprint([open(name) for name in sys.argv[1:]])\n");
    folder.juror("regen show --reference ref.py").exits(3).warns("1.run").warns("oo.txt").warns("3.args");
    assert!((1..=3).all(|case| !folder.path(&format!("show/{case}.ans")).exists()));
}

#[test]
fn a_test_that_needs_more_than_landlock_has_is_no_zero() {
    if !crate::sandbox::lab::has_tier("landlock") {
        return;
    }
    let folder = show(&[("1.ans", "x")]);
    folder.write("ada.sh", "echo > made; chmod +x made");
    for command in ["./show > /tmp/o", "echo > f; chmod 000 f; ./show f", "./show; ./made"] {
        folder.write("show/1.run", command).juror("grade ada.sh -p show --sandbox landlock").exits(3);
        folder.results().unjudged("ada", "`namespaces` sandbox");
    }
}
