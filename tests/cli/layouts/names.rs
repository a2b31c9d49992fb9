//! Which files are a case, and which folders a problem.

use crate::support::*;

/// The input, the answer and the case's name, with `#` for its number.
const FAMILIES: [(&str, &str, &str); 18] = [
    ("x#.in", "x#.ans", "x#"),
    ("x#.in", "x#.out", "x#"),
    ("x#.in", "x#.sol", "x#"),
    ("x#.in", "x#.expected", "x#"),
    ("x#.IN", "x#.OUT", "x#"),
    ("#.in.txt", "#.ans.txt", "#.in"),
    ("input/input#.txt", "output/output#.txt", "input/input#"),
    ("in/x#.txt", "out/x#.txt", "in/x#"),
    ("In/#.in", "Out/#.out", "In/#"),
    ("case#/input.txt", "case#/output.txt", "case#/input"),
    ("case#/input.txt", "case#/expected.txt", "case#/input"),
    ("0#", "0#.a", "0#"),
    ("task.in.#a", "task.out.#a", "task.in.#a"),
    ("task.in#", "task.ou#", "task.in#"),
    ("in.#", "out.#", "in.#"),
    ("be#.txt", "ki#.txt", "be#"),
    ("#.dat", "#.ans", "#"),
    ("in#", "out#", "in#"),
];

fn case_names(results: &Results) -> Vec<String> {
    let cases = results.of("ada")["cases"].as_array().unwrap();
    cases.iter().map(|case| case["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_family_is_graded_in_natural_order_and_regenerated_under_its_own_names() {
    for (input, answer, name) in FAMILIES {
        let folder = Folder::new();
        // A collection's name tempts juror to take subfolders for problems.
        let file = |pattern: &str, number: &str| format!("tasks/{}", pattern.replace('#', number));
        folder.write(&file(input, "2"), "1 2\n").write(&file(answer, "2"), "3\n").write(&file(input, "10"), "5 7\n");
        folder.write("ada.sh", SUM_SH).juror("regen tasks --reference ada.sh").exits(0);
        assert_eq!(folder.read(&file(answer, "10")), "12\n");
        let results = folder.graded("grade ada.sh -p tasks");
        assert_eq!(case_names(results.expect("ada:tasks", "AC")), ["2", "10"].map(|number| name.replace('#', number)));
    }
}

#[test]
fn inputs_alone_get_the_first_answer_name_of_their_family() {
    for (input, answer) in [("input/input0.txt", "output/output0.txt"), ("01", "01.a"), ("be1.txt", "ki1.txt")] {
        let folder = Folder::new();
        folder.write(&format!("sum/{input}"), "1 2\n").write("ada.sh", SUM_SH);
        folder.graded("grade ada.sh -p sum --reference ada.sh").expect("ada", "AC");
        folder.juror("regen sum --reference ada.sh").exits(0);
        assert_eq!(folder.read(&format!("sum/{answer}")), "3\n");
    }
}

#[test]
fn a_tidy_folder_is_quiet_and_a_mixed_one_is_described() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("sum/statement.pdf", "").write("sum/problem.toml", "");
    assert!(!folder.juror("grade ada.sh -p sum").exits(0).stderr.contains("paired"));
    folder.write("sum/t.dummy.in.1", "2 2\n").write("sum/t.dummy.out.1", "4\n").write("sum/notes.txt", "");
    folder.write("sum/1.dat", "3 3\n").write("sum/data/2.in", "4 4\n").write("sum/data/2.ans", "8\n");
    let ran = folder.juror("grade ada.sh -p sum").exits(0);
    ran.warns("paired 5 cases: 4 like 1.in + 1.ans and 1 like t.dummy.in.1").warns("left over: 1.dat and notes.txt");
    assert_eq!(case_names(&folder.results()), ["t.dummy.in.1", "1", "2.in", "3", "data/2.in"]);
    assert_eq!(folder.results().of("ada")["max_score"], 4);
}

#[test]
fn a_pattern_pairs_what_verify_would_refuse_to_ignore() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("sum/4_input.txt", "2 2\n").write("sum/4_result.txt", "4\n");
    folder.juror("verify sum").exits(1).prints("4_input.txt: this looks like a test file");
    folder.write("sum/problem.toml", "case_files = { input = '*_input.txt', answer = '*_result.txt' }");
    assert_eq!(folder.graded("grade ada.sh -p sum").cases("ada"), "AC AC AC AC");
    folder.write("sum/problem.toml", "case_files = { input = '*.q', answer = '../*.a' }");
    folder.juror("verify sum").exits(2).warns("within the problem's folder");
}

#[test]
fn ans_wins_over_out_and_verify_minds_a_contradiction() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH).write("sum/1.out", "3\r\n").juror("verify sum").exits(0);
    folder.write("sum/1.out", "4\n").graded("grade ada.sh -p sum").expect("ada", "AC");
    folder.juror("verify sum").exits(1).prints("sum/1.out: it contradicts sum/1.ans");
}

#[test]
fn bare_problems_merge_only_with_a_note() {
    let folder = Folder::new();
    folder.case("hw/add/1", "1 2\n", "3\n").case("hw/inc/1", "1\n", "2\n").write("ada.sh", SUM_SH);
    folder.juror("grade ada.sh -p hw").exits(0).warns("add and inc are taken for parts of one problem");
    folder.write("hw/problem.toml", "");
    assert!(!folder.juror("grade ada.sh -p hw").exits(0).stderr.contains("one problem"));
}
