//! A package's input and output validators.

use super::{GRADE, MODERN, package, with_secrets};
use crate::support::has;

#[test]
fn checktestdata_scripts_validate_inputs() {
    if !has(&["pyctd"]) {
        return;
    }
    let folder = package("");
    folder.write("sum/input_validators/two.ctd", "INT(1, 9) SPACE INT(1, 9) NEWLINE\nEOF\n");
    folder.juror("verify sum").exits(0).prints("0 warnings");
    folder.case("sum/data/secret/1", "10 2\n", "12\n");
    folder.juror("verify sum").exits(1).prints("secret/1.in").prints("invalid input");
}

#[test]
fn validators_that_cannot_run_are_named_and_not_blamed() {
    let folder = package("");
    folder.write("config.toml", "[language.checktestdata]\ntool = 'absent-ctd'\n");
    folder.write("sum/data/invalid_input/1.in", "1\n").write("sum/input_validators/two.viva", "<a b>;\n");
    folder.juror("verify sum").exits(0).prints("VIVA");
    folder.write("sum/input_validators/two.ctd", "EOF\n");
    folder.juror("regen --check sum").exits(0).warns("two.ctd: an input validator was not run").warns("two.viva");
}

#[test]
fn a_multiplier_scales_a_cases_share_of_its_group() {
    let folder = with_secrets(&format!("{MODERN}type: scoring\n"));
    folder.write("sum/data/secret/test_group.yaml", "max_score: 60\n");
    let check = "[ \"$(cat)\" = $(cat $2) ] || echo 0.25 >$3score_multiplier.txt; exit 42\n";
    let results = folder.write("sum/output_validator/check.sh", check).graded(GRADE);
    assert_eq!(["right", "small"].map(|who| results.of(who)["score"].as_f64().unwrap()), [60.0, 45.0]);
    folder.write("sum/output_validator/check.sh", check.replace("0.25", "1.25")).juror(GRADE).exits(3);
    folder.results().unjudged("small", "from 0 to 1");
}

#[test]
fn a_multi_pass_validator_may_ask_for_as_many_passes_as_stated() {
    let ask_twice = r#"read a b <$1; [ "$(cat)" = $((a + b)) ] || exit 43
        [ $a -lt 3 ] && echo $((a + 1)) $b >$3nextpass.in; exit 42"#;
    for kind in [&format!("{MODERN}type: multi-pass\n"), "validation: custom multi-pass\n"] {
        let folder = package(&format!("{kind}limits:\n  time_limit: 5\n  validation_passes: 3\n"));
        folder.write("sum/output_validator/ask.sh", ask_twice);
        folder.graded(GRADE).expect("right", "AC").expect("small", "WA");
        folder.write("sum/problem.yaml", format!("{kind}limits:\n  time_limit: 5\n")).juror(GRADE).exits(3);
        folder.results().unjudged("right", "more passes");
    }
}

#[test]
fn a_run_script_starts_what_the_build_script_made() {
    let folder = with_secrets(MODERN);
    folder.write("sum/output_validator/build", "echo 'cmp -s - $2 && exit 42; exit 43' >made\n");
    folder.write("sum/output_validator/run", "#!/bin/sh\nexec sh \"${0%/*}/made\" \"$@\"\n");
    folder.chmod("sum/output_validator/run", 0o755).graded(GRADE).expect("right", "AC").expect("small", "WA");
}
