use super::{GRADE, MODERN, SMALL_SH, package, with_secrets};

#[test]
fn groups_are_scored_and_may_require_others() {
    let folder = with_secrets(&format!("{MODERN}type: scoring\n"));
    folder.write("sum/data/secret/a/test_group.yaml", "max_score: 20\n");
    folder.write("sum/data/secret/b/test_group.yaml", "max_score: 50\nscore_aggregation: sum\n");
    folder.case("sum/data/secret/c/1", "1 9\n", "10\n");
    folder.write("sum/data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: [sample, secret/b]\n");
    let results = folder.graded(GRADE);
    assert_eq!(results.of("right")["score"], 100);
    assert_eq!(results.of("small")["score"], 45);
    folder.write("sum/submissions/some/small.sh", SMALL_SH);
    folder.write("sum/submissions/submissions.yaml", "some:\n  score: [40, 50]\n  secret/b:\n    score: 25\n");
    folder.juror("verify sum").exits(0);
}

#[test]
fn submissions_yaml_adds_rules_for_some_cases() {
    let folder = with_secrets(MODERN);
    folder.write("sum/submissions/wrong_answer/small.sh", SMALL_SH);
    let rule = |cases| format!("wrong_answer/*.{{sh,c}}:\n  {cases}:\n    permitted: [AC]\n");
    folder.write("sum/submissions/submissions.yaml", rule("secret/a")).juror("verify sum").exits(0);
    folder.write("sum/submissions/submissions.yaml", rule("secret/b")).juror("verify sum").exits(1).prints("only AC");
    folder.write("sum/submissions/submissions.yaml", rule("secret/z")).juror("verify sum").exits(2).warns("secret/z");
}

#[test]
fn constants_arguments_and_files_reach_the_programs() {
    let folder = package(&format!("{MODERN}constants:\n  word: seven\n"));
    let solution = "read a b; echo $((a + b)) $1 $(cat extra {{word}} 2>/dev/null)\n";
    folder.write("sum/submissions/accepted/sum.sh", solution).case("sum/data/secret/1", "5 7\n", "12 seven x y\n");
    folder.write("sum/data/secret/1.yaml", "args: ['{{word.value}}']\n");
    folder.write("sum/data/secret/1.files/extra", "x\n").write("sum/data/secret/1.files/seven", "y\n");
    folder.juror("verify sum").exits(0);
    assert_eq!(folder.read("sum/submissions/accepted/sum.sh"), solution);
}

#[test]
fn self_tests_try_the_validators() {
    let folder = with_secrets(MODERN);
    folder.write("sum/input_validators/two.sh", "read a b; [ -n \"$b\" ] && exit 42\n");
    folder.write("sum/data/invalid_input/one.in", "1\n");
    folder.case("sum/data/invalid_output/1", "1 1\n", "2\n").write("sum/data/invalid_output/1.out", "3\n");
    folder.case("sum/data/valid_output/1", "1 1\n", "2\n").write("sum/data/valid_output/1.out", " 2");
    folder.juror("verify sum").exits(0);
    folder.write("sum/data/invalid_input/one.in", "1 1\n").write("sum/data/valid_output/1.out", "4");
    folder.juror("verify sum").exits(1).prints("no validator objects").prints("should be accepted");
}

#[test]
fn the_output_validator_can_interact() {
    let folder = with_secrets(&format!("{MODERN}type: [pass-fail, interactive]\n"));
    folder.write("sum/output_validator/talk.sh", "cat $1; read sum; [ $sum = $(cat $2) ] && exit 42; exit 43\n");
    folder.graded(GRADE).expect("right", "AC").expect("small", "WA");
}

#[test]
fn languages_and_the_code_limit_bind_submissions() {
    let folder = with_secrets(&format!("{MODERN}languages: [bash]\nlimits:\n  code: 1\n  time_limit: 5\n"));
    folder.write("class/long.sh", "#".repeat(2000)).write("class/other.py", "print(3)\n");
    folder.graded(GRADE).expect("right", "AC").expect("long", "CE").expect("other", "CE");
}
