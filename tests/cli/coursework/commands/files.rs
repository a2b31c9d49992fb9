//! What a program finds in its working folder.

use super::*;

#[test]
fn a_command_gets_what_it_names_by_the_path_that_it_uses() {
    let commands = [
        ("./show tests/a.in tests/b.in", "A B"),
        ("./show a.in", "A"),
        ("./show tests/[ab].in", "A B"),
        ("./show /dev/null 2>&-; cat < ./tests/../tests/b.in", "B"),
        ("for n in a b; do ./show \"tests/$n.in\"; done", "A B"),
        ("cd tests && ../show b.in", "B"),
        ("./show $(find texts -type f)", "C"),
        ("./show tests/a.in > tests/new; cat tests/new", "A"),
        ("./show tests/absent.in 2>&1; true", "no tests/absent.in"),
    ];
    let folder = show(&[("tests/a.in", "A\r\n"), ("tests/b.in", "B\n"), ("texts/deep/.c", "C\n"), ("show", "old")]);
    for (at, (command, answer)) in commands.iter().enumerate() {
        folder.write(&format!("show/tests/{at}.run"), command).write(&format!("show/tests/{at}.out"), answer);
    }
    folder.write("show/tests/9.args", "tests/b.in").write("show/tests/9.out", "B");
    assert_eq!(folder.graded("grade ada.sh -p show").cases("ada"), ["AC"; 10].join(" "));
}

#[test]
fn nothing_else_is_there_and_a_named_input_is_not_standard_input_too() {
    let folder = show(&[
        ("tests/1.run", "./show tests/1.in . * tests submissions tests/$x"),
        ("tests/1.in", "one\n"),
        ("tests/1.out", "./show ./tests/1.in"),
        ("tests/1.rc", "0"),
        ("submissions/accepted/a.sh", ""),
        ("notes.txt", ""),
        ("problem.toml", ""),
    ]);
    folder.write("list.sh", "cat; find . -type f -not -name '.*' | sort");
    folder.graded("grade list.sh -p show").expect("list", "AC");
}

#[test]
fn the_files_of_a_case_replace_those_of_the_problem_and_those_the_programs() {
    let folder = show(&[("files/a.txt", "all\r\n"), ("files/input.txt", ""), ("2.files/a.txt", "own\n")]);
    folder.case("show/1", "", "all\n").case("show/2", "", "own\n").write("show/problem.toml", "compare = 'exact'");
    folder.write("class/bob/show.sh", "cat a.txt input.txt; echo x >> a.txt").write("class/bob/a.txt", "bob\n");
    assert_eq!(folder.graded("grade class -p show").cases("bob"), "AC AC");
    assert_eq!(folder.read("show/2.files/a.txt"), "own\n");
}

#[test]
fn a_folder_called_files_that_holds_cases_stays_a_folder_of_cases() {
    let folder = Folder::with_sum();
    folder.case("sum/files/4", "2 2\n", "4\n").write("ada.sh", format!("ls; {SUM_SH}"));
    assert_eq!(folder.graded("grade ada.sh -p sum").cases("ada"), "AC AC AC AC");
}

#[test]
fn results_from_before_the_files_fit_with_a_warning_and_those_of_other_files_do_not() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", SUM_SH).graded("grade class -p sum");
    folder.write("sum/files/handout.txt", "Add them.\n");
    folder.juror("grade class -p sum --only ada").exits(0).warns("without the files");
    folder.graded("grade class -p sum");
    folder.write("sum/files/handout.txt", "Sum them.\n").juror("grade class -p sum --only ada").exits(2);
}

#[test]
fn an_absent_input_gets_a_warning_unless_the_case_expects_an_error() {
    let folder = show(&[("1.run", "./show lost.in"), ("1.out", "")]);
    folder.juror("grade ada.sh -p show").exits(0).warns("lost.in is absent");
    let ran = folder.write("show/1.rc", "1").juror("grade ada.sh -p show").exits(0);
    assert!(!ran.stderr.contains("lost.in"), "{}", ran.stderr);
}

#[test]
fn files_is_no_problem_of_its_own_unless_it_has_tests() {
    let folder = show(&[("week/1.args", "a.in"), ("week/1.ans", "A"), ("files/a.in", "A")]);
    folder.write("class/ada/show.sh", SHOW_SH).write("class/ada/files.sh", "echo A");
    assert_eq!(folder.graded("grade class -p show").0["problems"][0]["name"], "show");
    folder.write("tasks/files/1.args", "").write("tasks/files/1.ans", "A").case("tasks/show/1", "", "");
    folder.graded("grade class -p tasks").expect("ada:files", "AC").expect("ada:show", "AC");
}

#[test]
fn ordinary_words_and_patterns_bring_no_solution_and_nothing_of_a_secret_case() {
    let folder = show(&[
        (
            "sample/1.run",
            "./show 'red|[a-z]*' 'see notes' poem.txt solution secret 2.in *.c */*.in */*/*.txt s*/data.* solution/ <<END\nnotes\nEND",
        ),
        ("sample/1.ans", "./poem.txt ./show"),
        ("sample/2.args", "'this is the solution' solution starter 'my notes'"),
        ("sample/2.ans", ""),
        ("poem.txt", ""),
        ("notes", ""),
        ("model.c", ""),
        ("solution/data.txt", ""),
        ("starter/show.py", ""),
        ("secret/2.in", ""),
        ("secret/2.ans", ""),
        ("secret/2.files/data.txt", ""),
    ]);
    folder.write("list.sh", "find . -type f -not -name '.*' | sort");
    folder.juror("grade list.sh -p show").exits(0).warns("programs do not get model.c, secret/2.files/data.txt");
    assert_eq!(folder.results().cases("list"), "AC AC WA");
    folder.juror("grade list.sh -p show --case sample/1").prints("files  | poem.txt\n");
}

#[test]
fn a_source_comes_by_its_exact_name_and_verify_lists_it() {
    let folder =
        show(&[("1.args", "src/a.c"), ("1.ans", "A"), ("src/a.c", "A"), ("submissions/accepted/a.sh", SHOW_SH)]);
    folder.graded("grade ada.sh -p show").expect("ada", "AC");
    folder.juror("verify show").exits(0).prints("commands name: src/a.c");
}

#[test]
fn the_jurys_programs_in_files_stay_the_jurys() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", format!("ls; {SUM_SH}")).write("sum/model.sh", SUM_SH);
    let before = digests(&folder.write("sum/problem.toml", "reference = 'model.sh'").graded("grade ada.sh -p sum"));
    folder.write("sum/files/model.sh", SUM_SH).write("sum/files/answers.txt", "3");
    folder.write("sum/problem.toml", "reference = 'files/model.sh'");
    folder.juror("grade ada.sh -p sum").exits(0).warns("holds a program of the jury's");
    assert_eq!(digests(folder.results().expect("ada", "AC")), before);
    folder.write("sum/4.args", "").write("sum/4.ans", "answers.txt").write("list.sh", "ls");
    assert_eq!(folder.graded("grade list.sh -p sum").cases("list"), "WA WA WA AC");
}

#[test]
fn a_file_that_only_an_input_names_gets_a_warning_until_it_is_in_files() {
    let folder = show(&[("tests/1.run", "./show"), ("tests/1.in", "cd tests/texts\n"), ("tests/1.out", "")]);
    folder.write("show/tests/texts/a", "").juror("grade ada.sh -p show").warns("1.in").warns("do not get tests/texts");
    let ran = folder.write("show/files/tests/texts/a", "").juror("grade ada.sh -p show").exits(0);
    assert!(!ran.stderr.contains("do not get"), "{}", ran.stderr);
}
