//! Finding the answer among prompts: `compare = "contains"`, `"numbers"` and `"regex"`, and `extract`.

use crate::support::*;

const CONTAINS: &str = "compare = 'contains'\n";
const REGEX: &str = "compare = 'regex'\n";
const PROMPTING_SH: &str = "read a b; echo \"Numbers? Sum=$((a + b)).\"\n";

/// The problem `echo`. Each row is an answer and an input, which ada prints.
fn echoing(settings: &str, rows: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("echo/problem.toml", settings).write("ada.sh", "cat");
    for (at, (answer, output)) in rows.iter().enumerate() {
        folder.case(&format!("echo/{at}"), output, answer);
    }
    folder
}

#[track_caller]
fn verdicts(settings: &str, rows: &[(&str, &str)]) -> String {
    echoing(settings, rows).graded("grade ada.sh -p echo").cases("ada")
}

/// The problem `sum`, with a reference that prompts.
fn sum_with_reference(settings: &str) -> Folder {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", format!("{settings}reference = 'ref.sh'")).write("sum/ref.sh", PROMPTING_SH);
    folder
}

#[track_caller]
fn says(ran: &Ran, text: &str) {
    assert!(ran.stdout.contains(text) || ran.stderr.contains(text), "{text:?} is not in\n{}{}", ran.stdout, ran.stderr);
}

#[test]
fn each_method_works_with_what_the_other_settings_forgive() {
    let forgiving = "ignore_case = true\ndecimal_comma = true\nfloat_tolerance = 1e-2\n";
    let rows = [("area 2.5", "r?AREA 2,501."), ("area 2.5", "r?area 2.6"), ("area 2.5", "area -2.5")];
    for settings in [CONTAINS, "compare = 'numbers'\n", "extract = 'area (-?[\\d.]*\\d)'\n"] {
        assert_eq!(verdicts(&format!("{settings}{forgiving}"), &rows), "AC WA WA", "{settings}");
    }
    let rows = [(r"area 2\.5", "r?AREA 2,501."), (r"area 2\.5", "area 2.6")];
    let ran = echoing(&format!("{REGEX}{forgiving}"), &rows).juror("grade ada.sh -p echo").exits(0);
    says(&ran, "`float_tolerance` has no effect");
    says(&ran, r#"does not match the pattern "area 2\.5""#);
}

#[test]
fn printing_the_pattern_earns_nothing_and_a_pattern_may_be_saved_on_windows() {
    let rows = [("a+b\n", "a+b\n"), ("\u{feff}^a+\r\nb$\r\n", "aa\nb\n")];
    assert_eq!(verdicts(REGEX, &rows), "WA AC");
    assert_eq!(verdicts(&format!("{REGEX}clean_text = false"), &rows), "WA AC");
}

#[test]
fn a_failure_has_a_place_a_diff_and_a_hint_and_the_teacher_is_told_the_setting() {
    let folder = echoing(CONTAINS, &[("Sum is 42\n", "Hello\nn? sum is 42\n")]);
    let ran = folder.juror("grade ada.sh -p echo").exits(0).warns("`ignore_case = true`");
    ran.prints("nearest is line 2").prints("-   1 | Sum is 42").prints("+   2 | n? sum is 42");
    folder.write("echo/problem.toml", "").write("echo/0.ans", "42\n");
    folder.juror("grade ada.sh -p echo").exits(0).warns("with `compare = \"contains\"` these scores would change");
}

#[test]
fn the_bound_on_extra_words_is_named_and_is_part_of_the_cache_and_the_digest() {
    let list: String = (0..100).map(|number| format!("{number}\n")).collect();
    let folder = echoing(CONTAINS, &[("77", &list)]);
    folder.juror("grade ada.sh -p echo").exits(0).prints("99 extra words, and the limit is 50");
    let before = folder.results().expect("ada", "WA").0["batch"]["problems"].clone();
    folder.write("echo/problem.toml", format!("{CONTAINS}max_extra_words = 99"));
    assert_ne!(folder.graded("grade ada.sh -p echo").expect("ada", "AC").0["batch"]["problems"], before);
}

#[test]
fn printing_every_answer_is_noticed_and_extract_rejects_it() {
    let folder = Folder::new();
    folder.case("odd/1", "1\n", "YES\n").case("odd/2", "2\n", "NO\n").case("odd/3", "3\n", "YES\n");
    folder.write("odd/problem.toml", CONTAINS).write("class/eve/odd.sh", "echo YES NO");
    folder.write("class/ada/odd.sh", "read n; [ $((n % 2)) = 1 ] && echo Odd? YES || echo Odd? NO");
    for _cached in [false, true] {
        let ran = folder.juror("grade class -p odd").exits(0);
        says(&ran, ": eve passed with outputs that hold the answers of other cases too");
    }
    let ran = folder.juror("verify odd").exits(0);
    says(&ran, "the answers of cases 1, 2 and 3 are too easy to contain");
    says(&ran, "only 2 different answers, and printing them all passes every case");
    folder.write("odd/problem.toml", "extract = 'YES|NO'");
    assert_eq!(folder.graded("grade class -p odd").expect("ada", "AC").cases("eve"), "WA WA WA");
}

#[test]
fn guesses_are_noticed_where_outputs_quote_the_input() {
    let folder = Folder::new();
    for number in [101, 202, 303, 404, 505] {
        let answer = format!("{number} is {}odd\n", if number % 2 == 0 { "not " } else { "" });
        folder.case(&format!("odd/{number}"), &format!("{number}\n"), &answer);
    }
    folder.write("odd/problem.toml", CONTAINS);
    folder.write("class/ada.sh", "read n; [ $((n % 2)) = 1 ] && echo n? $n is odd || echo n? $n is not odd");
    folder.write("class/eve.sh", "read n; echo $n is odd; echo $n is not odd");
    says(&folder.juror("grade class -p odd").exits(0), ": eve passed with outputs that hold");
    says(&folder.juror("verify odd").exits(0), "only 2 different answers");

    folder.case("half/1", "60\n", "30\n").case("half/2", "52\n", "26\n").write("half/problem.toml", CONTAINS);
    folder.write("halves/ada.sh", "read n; echo half of $n is $((n / 2))").write("halves/eve.sh", "cat; seq 40");
    says(&folder.juror("grade halves -p half").exits(0), ": eve passed with outputs that hold");
}

#[test]
fn verify_warns_of_answers_that_a_wrong_output_can_hold() {
    let ran = echoing(CONTAINS, &[("prime", "7"), ("not prime", "8"), ("500", "1 500")]).juror("verify echo").exits(0);
    says(&ran, "case 0 is too easy to contain: the answer of case 1 passes there too");
    says(&ran, "case 2 is too easy to contain: a program that prints its input passes");
    let ran = echoing(REGEX, &[(".+", "1"), ("Sum: 42", "2")]).juror("verify echo").exits(0);
    says(&ran, "case 0 is too easy to contain: the pattern matches junk");
    says(&ran, "case 1 is too easy to contain: the pattern matches within a longer number");
    let folder = sum_with_reference(CONTAINS);
    folder.write("sum/1.ans", "Sum=3\n").write("sum/2.ans", "Sum=12\n").juror("verify sum --strict").exits(0);
}

#[test]
fn an_unusable_answer_is_the_teachers_fault_with_its_file() {
    for (settings, answer, reason) in [
        (CONTAINS, "\n", "the answer is empty"),
        ("compare = 'numbers'", "none\n", "the answer has no number"),
        ("extract = 'Sum: (\\d+)'", "3\n", "`extract = 'Sum: (\\d+)'` finds nothing"),
        (REGEX, "f(x\n", "the answer is no regular expression"),
        (REGEX, ".*\n", "the pattern matches an empty output and junk alike"),
    ] {
        let folder = echoing(settings, &[(answer, answer)]);
        assert_ne!(folder.juror("grade ada.sh -p echo").code, Some(0));
        folder.results().unjudged("ada", &format!("0.ans: {reason}"));
    }
    let ran = echoing("extract = 'f(x'", &[("1", "1")]).juror("grade ada.sh -p echo").exits(2);
    ran.warns("problem.toml").warns("unclosed group");
}

#[test]
fn patterns_are_checked_against_the_reference_and_never_rewritten() {
    let folder = sum_with_reference(REGEX);
    folder.write("sum/1.ans", "=3\\b").write("sum/2.ans", "=12\\b").write("sum/3.ans", "=300\\b");
    folder.write("ada.sh", SUM_SH).juror("verify sum --strict").exits(0);
    folder.write("sum/2.ans", "=13\\b").write("sum/4.in", "2 2\n");
    let ran = folder.juror("verify sum").exits(1);
    says(&ran, "case 2 contradicts the reference");
    says(&ran, "no reference can write a pattern");
    folder.juror("regen sum").exits(2).warns("its answers are patterns");
    assert_eq!(folder.read("sum/2.ans"), "=13\\b");
    folder.juror("stress ada.sh -p sum").exits(2).warns("its answers are patterns");
}

#[test]
fn the_references_prompts_never_join_answers_that_leave_them_out() {
    let folder = sum_with_reference(CONTAINS);
    folder.write("ada.sh", SUM_SH).juror("regen sum --check").exits(0).prints("3 up to date");
    folder.write("bob.sh", "echo 0").juror("stress bob.sh -p sum").exits(2).warns("would demand its prompts too");
    folder.write("sum/2.ans", "13\n").juror("regen sum").warns("write this answer by hand");
    assert_eq!(folder.read("sum/2.ans"), "13\n");
    folder.write("sum/ref.sh", SUM_SH).juror("regen sum").exits(0);
    assert_eq!(folder.read("sum/2.ans"), "12\n");
}

#[test]
fn regen_and_stress_work_with_numbers_and_write_no_unusable_answer() {
    let folder = sum_with_reference("compare = 'numbers'\ngenerator = 'gen.sh'\n");
    folder.write("sum/gen.sh", "echo 0 4\n").write("sum/2.ans", "13\n").juror("regen sum").exits(0);
    assert_eq!([folder.read("sum/1.ans"), folder.read("sum/2.ans")], ["3\n", "Numbers? Sum=12.\n"]);
    folder.write("ada.sh", "read a b; echo Total $((a ? a + b : 0))");
    folder.juror("stress ada.sh -p sum").exits(1).prints(r#"expected "4", found "0""#);
    folder.write("sum/ref.sh", "echo none").juror("regen sum").warns("the reference's output is no usable answer");
    assert_eq!(folder.read("sum/1.ans"), "3\n");
}

#[test]
fn an_exit_code_can_be_ignored_but_a_signal_cannot() {
    let folder = Folder::with_sum();
    folder.write("ada.sh", "read a b; [ $a = 5 ] || echo $((a + b)); [ $a = 100 ] && kill -SEGV $$; exit 7");
    let before = folder.graded("grade ada.sh -p sum");
    assert_eq!(before.cases("ada"), "RTE RTE RTE");
    let after = folder.write("sum/problem.toml", "ignore_exit_code = true").graded("grade ada.sh -p sum");
    assert_eq!(after.cases("ada"), "AC WA RTE");
    assert_ne!(after.0["batch"]["problems"], before.0["batch"]["problems"]);
}

#[test]
fn a_case_that_expects_an_error_needs_nothing_to_look_for() {
    let folder = echoing(&format!("{CONTAINS}ignore_case = true"), &[("", "")]);
    folder.write("echo/0.rc", "2\n").write("echo/0.err", "no input\n");
    folder.write("class/ada/echo.sh", "echo Number?; echo No input >&2; exit 2");
    folder.write("class/bob/echo.sh", "echo Number?");
    folder.graded("grade class -p echo").expect("ada", "AC").expect("bob", "WA");
}
