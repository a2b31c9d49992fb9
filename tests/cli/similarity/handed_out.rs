//! `starter/` and `provided/`.

use super::*;

/// ada and bob each add their own code to much of the teacher's, which lies at `path`.
fn expect_left_out(path: &str) {
    let folder = Folder::with_sum();
    let given = (50..56).map(functions).collect::<String>();
    folder.write("class/ada.sh", given.clone() + &program(1)).write("class/bob.sh", given.clone() + &program(2));
    folder.juror(GRADE).exits(0).warns(NOTE);
    assert!(!folder.write(path, &given).juror(GRADE).exits(0).stderr.contains(NOTE));
    assert_eq!(alike(&folder), "");
    folder.write("class/cy.sh", given + &copy_of(1)).juror(GRADE).exits(0);
    assert_eq!(alike(&folder), "ada cy");
}

#[test]
fn starter_code_is_left_out() {
    expect_left_out("sum/starter/sum.sh");
}

#[test]
fn provided_code_is_left_out() {
    expect_left_out("sum/provided/library.sh");
}

#[test]
fn untouched_starter_code_is_not_attempted_and_keeps_its_score() {
    let folder = Folder::with_sum();
    let starter = functions(50) + "echo 3 # TODO\n";
    folder.write("class/ada.sh", &starter).write("class/bob.sh", &starter);
    folder.write("class/cy.sh", format!("# cy\n\n{}", starter.replace("  ", "\t").replace("TODO", "")));
    folder
        .write("class/dan.sh", starter.replace("echo 3", "echo 12"))
        .write("class/eve.sh", starter.replace("total", "t"));
    folder.juror(GRADE).exits(0).warns("identical sources: ada and bob");
    let grades = folder.read("reports/grades.csv");
    let ran = folder.write("sum/starter/sum.sh", &starter).juror(GRADE).exits(0).prints("ada, sum: not attempted");
    assert!(!ran.stderr.contains("identical") && !ran.stderr.contains(NOTE), "{}", ran.stderr);
    let flags = ["ada", "bob", "cy", "dan", "eve"].map(|who| folder.results().of(who)["not_attempted"] == true);
    assert_eq!(flags, [true, true, true, false, false]);
    assert_eq!(folder.read("reports/grades.csv"), grades);
    assert_eq!(folder.read("reports/summary.md").matches("not attempted").count(), 3);
    assert_eq!(pairs(&folder), []);
}

#[test]
fn indentation_that_changes_a_python_program_is_an_attempt() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::with_sum();
    let starter = "total = 0\nfor word in input().split():\n    total += int(word)\n    print(total)\n";
    folder.write("sum/starter/sum.py", starter).write("class/ada.py", starter.replace("    print", "print"));
    let results =
        folder.write("class/bob.py", format!("\"\"\"By Bob.\"\"\"\n{}", starter.replace("    ", "  "))).graded(GRADE);
    assert!(results.expect("ada", "AC").of("ada")["not_attempted"].is_null());
    assert_eq!(results.of("bob")["not_attempted"], true);
}

#[test]
fn unit_tests_calls_and_packages_have_starters_too() {
    if !has(&["python3"]) {
        return;
    }
    let stub = "def add(a, b):\n    return 0\n";
    let unit_test = "import unittest\nfrom add import add\n\nclass T(unittest.TestCase):\n    \
        def test_add(self):\n        self.assertEqual(add(1, 2), 3)\n";
    let kinds: [&[(&str, &str)]; 3] = [
        &[("test_add.py", unit_test)],
        &[("problem.toml", "io = \"call\"\n"), ("1.in", "add(1, 2)\n"), ("1.ans", "3\n")],
        &[("problem.yaml", "name: Add\n"), ("data/secret/1.in", "1 2\n"), ("data/secret/1.ans", "3\n")],
    ];
    for files in kinds {
        let folder = Folder::new();
        for (name, content) in files {
            folder.write(&format!("add/{name}"), content);
        }
        folder.write("add/starter/add.py", stub).write("class/ada/add.py", format!("# ada\n{stub}"));
        folder.write("class/bob/add.py", stub.replace('0', "a + b"));
        let results = folder.graded("grade class -p add --time-limit 2s");
        assert_eq!(results.of("ada")["not_attempted"], true, "{files:?}");
        assert!(results.of("bob")["not_attempted"].is_null(), "{files:?}");
    }
}
