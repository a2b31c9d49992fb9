//! `verify` with `--only`, `--case` and `--fail-fast`.

use super::*;

fn solutions(folder: &Folder) -> Vec<String> {
    let results = folder.results();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    results.submissions().iter().map(|one| text(&one["problem"]) + "/" + &text(&one["contestant"])).collect()
}

#[test]
fn a_solution_is_chosen_by_name_folder_pattern_or_file() {
    let folder = contest();
    let (one, two) = ("one/accepted/right.sh", "two/accepted/right.sh");
    for (value, expected) in [
        ("right.sh", &[one, two][..]),
        ("accepted", &[one, two]),
        ("'two/*/r*'", &[two]),
        ("contest/one/submissions/accepted/right.sh", &[one]),
        ("one/accepted/ --only two/accepted/right.sh", &[one, two]),
    ] {
        folder.juror(&format!("verify contest --strict --only {value}")).exits(0).prints("\npartial: 0 errors");
        assert_eq!(solutions(&folder), expected, "{value}");
    }
    let ran = folder.juror("verify contest --only one/accepted").prints("--only left out 1 problem: two");
    ran.prints("--only left out 1 solution: wrong_answer/three.sh");
    assert!(folder.read("reports/summary.md").starts_with("## juror verify: partial"));
    assert!(folder.read("reports/summary.md").contains("left out 1 problem"));
    assert_eq!(folder.results().0["findings"][0]["about"]["left_out"][0], "two");
    folder.juror("verify contest --only '*.sh' --case '[1-3]'").exits(0).prints("\npassed: ");
}

#[test]
fn a_name_that_matches_nothing_is_refused_with_the_names() {
    let folder = contest();
    let ran = folder.juror("verify contest/one --only right.sh --only rihgt.sh").exits(2).warns("`rihgt.sh`");
    ran.warns("did you mean `accepted/right.sh`?");
    folder.juror("verify contest/one --only brute.sh").exits(2).warns("accepted/right.sh and wrong_answer/three.sh");
    folder.juror("verify contest --case 4").exits(2).warns("no case matches `4`").warns("one/1, one/2");
    folder.juror("verify contest --case ''").exits(2).warns("no case matches");
    folder.juror("verify contest --case one/1 --only two/accepted").exits(2).warns("no problem has both");
}

#[test]
fn some_cases_neither_fail_nor_confirm_what_the_others_could_change() {
    let folder = contest();
    folder.write("contest/one/submissions/time_limit_exceeded/three.sh", "echo 3");
    for case in ["1", "2", "contest/one/3.in"] {
        let ran = folder.juror(&format!("verify contest/one --strict --case {case}")).exits(0).prints("\npartial: ");
        let ran = ran.prints("--case left out 2 cases").prints("it takes the other cases to confirm");
        assert!(!ran.stdout.contains("unexpected"), "{}", ran.stdout);
    }
    folder.write("contest/two/submissions/accepted/three.sh", "echo 3");
    folder.juror("verify contest/two --case 1").exits(0);
    folder.juror("verify contest/two --case 2").exits(1).prints("accepted/three.sh: expected AC, got WA on 2");
    folder.write("contest/one/submissions/wrong_answer/broken.c", "?");
    folder.juror("verify contest/one --case 1").exits(1).prints("broken.c: expected WA, got CE");
}

#[test]
fn a_failure_that_the_package_forgives_fails_no_part_of_it() {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", "name: Sum\ntype: scoring\n").write("sum/.timelimit", "2");
    folder.write("sum/data/testdata.yaml", "grader_flags: ignore_sample\non_reject: continue\n");
    folder.case("sum/data/sample/1", "1 2\n", "3\n").case("sum/data/secret/1", "5 7\n", "12\n");
    folder.write("sum/submissions/accepted/twelve.sh", "echo 12");
    folder.juror("verify sum").exits(0);
    folder.juror("verify sum --case sample").exits(0).prints("it takes the other cases to confirm");
}

#[test]
fn a_rule_is_checked_once_all_its_cases_are_chosen() {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 2}\n");
    folder.case("sum/data/sample/1", "1 2\n", "3\n").case("sum/data/secret/1", "5 7\n", "12\n");
    folder.case("sum/data/secret/2", "6 6\n", "12\n").write("sum/submissions/accepted/right.sh", SUM_SH);
    folder.write("sum/submissions/wrong_answer/twelve.sh", "echo 12");
    folder.write("sum/submissions/submissions.yaml", "wrong_answer/twelve.sh:\n  secret:\n    required: [WA]\n");
    folder.juror("verify sum --case secret/2").exits(0);
    folder.juror("verify sum --case secret").exits(1).prints("but no one of secret/1 and secret/2 gives that");
}

#[test]
fn the_other_cases_are_neither_generated_nor_validated() {
    let folder = contest();
    let settings = "generator = 'make.sh'\nvalidator = { program = 'valid.sh', protocol = 'testlib' }\n\
                    [[generate]]\ncase = 'made'\nseed = 1\nsize = 1\n";
    folder.write("contest/one/problem.toml", settings).write("contest/one/make.sh", "echo broken >&2; exit 1");
    folder.write("contest/one/valid.sh", "read a b; [ $a -lt 100 ]");
    folder.juror("verify contest/one --case 1 --case 2 --strict").exits(0);
    folder.juror("verify contest/one --case 3").exits(1).prints("3.in");
    folder.juror("verify contest/one --case made").exits(1).prints("broken");
}

#[test]
fn a_derived_limit_rests_on_what_is_left_out_too() {
    let folder = Folder::new();
    folder.write("sum/problem.yaml", "name: Sum\n").write("sum/submissions/accepted/quick.sh", SUM_SH);
    folder.case("sum/data/sample/1", "1 2\n", "3\n").case("sum/data/secret/1", "5 7\n", "12\n");
    let slow = "#include <stdio.h>\n#include <time.h>\n\
                int main() { int a, b; scanf(\"%d%d\", &a, &b); while (a == 5 && clock() < 300000); \
                printf(\"%d\\n\", a + b); }";
    folder.write("sum/submissions/accepted/slow.c", slow);
    let limit = |options: &str| {
        folder.juror(&format!("verify sum {options}")).exits(0).prints("derived from accepted/slow.c");
        folder.results().0["problems"][0]["time_limit_us"].as_u64().unwrap()
    };
    let of_part = limit("--only quick.sh --case sample");
    assert_eq!([limit("--only quick.sh"), limit("")], [of_part; 2]);
}

#[test]
fn fail_fast_stops_at_the_first_failure_and_names_the_rest() {
    let folder = contest();
    folder.juror("verify contest --fail-fast").exits(0).prints("\npassed: ");
    folder.write("contest/one/submissions/accepted/s.sh", "echo 3");
    let ran = folder.juror("verify contest --fail-fast").exits(1).prints("\nfailed: 1 error");
    ran.prints("--fail-fast left out 1 solution: wrong_answer/three.sh").prints("--fail-fast left out 1 problem: two");
    assert_eq!(solutions(&folder), ["one/accepted/right.sh", "one/accepted/s.sh"]);

    folder.write("contest/one/submissions/stray.txt", "");
    folder.juror("verify contest --fail-fast --strict").exits(1).prints("--fail-fast left out 3 solutions");
}

#[test]
fn a_unit_test_that_needs_no_solution_can_be_chosen_alone() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    let tests = "import unittest\nclass Sum(unittest.TestCase):\n    def test_easy(self):\n        pass\n    \
                 def test_sum(self):\n        from sum import add\n        self.assertEqual(add(1, 2), 3)\n";
    folder.write("sum/test_sum.py", tests).write("sum/solution/sum.py", "def add(a, b):\n    return a + b\n");
    folder.juror("verify sum --case '*test_easy'").exits(0).prints("--case left out 1 case");
}

#[test]
fn a_groups_verdict_is_checked_on_its_own_cases_and_a_score_is_not() {
    let folder = contest();
    let groups = "[[group]]\nname = 'small'\ncases = ['1']\npoints = 30\n\
                  [[group]]\nname = 'large'\ncases = ['2', '3']\npoints = 70\nrequires = ['small']\n\
                  [solution.'part.sh']\nscore = 30\n";
    folder.write("contest/one/submissions/partially_accepted/part.sh", "echo 3");
    folder.write("contest/one/problem.toml", format!("{groups}groups = {{ small = 'AC', large = 'WA' }}"));
    for cases in ["1", "2", "'[23]'"] {
        let ran = folder.juror(&format!("verify contest/one --strict --case {cases}")).exits(0);
        assert!(!ran.stdout.contains("unexpected"), "{}", ran.stdout);
    }
    folder.write("contest/one/problem.toml", format!("{groups}groups = {{ large = 'TLE' }}"));
    folder.juror("verify contest/one --case 3").exits(0);
    folder.juror("verify contest/one --case '[23]'").exits(1).prints("expected TLE in group large, but got WA on 2");
}
