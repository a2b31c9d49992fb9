//! Expected scores, and DOMjudge's way to score groups.

use super::{GRADE, SMALL_SH, with_secrets};
use crate::support::SUM_SH;

fn expecting(score: &str, script: &str) -> String {
    format!("# @EXPECTED_SCORE@: {score}\n{script}")
}

#[test]
fn an_expected_score_holds_beside_a_verdict_and_in_any_folder() {
    let folder = with_secrets("type: scoring\n");
    let small = |score| expecting(score, &format!("# @EXPECTED_RESULTS@: WRONG-ANSWER\n{SMALL_SH}"));
    folder.write("sum/submissions/accepted/sum.sh", expecting("4", SUM_SH));
    folder.write("sum/submissions/partial/small.sh", small("2")).juror("verify sum").exits(0);
    folder.write("sum/submissions/accepted/sum.sh", expecting("5", SUM_SH));
    folder.write("sum/submissions/partial/small.sh", small("3"));
    folder.juror("verify sum").exits(1).prints("a score of 5, got 4").prints("a score of 3, got 2");
}

#[test]
fn an_expected_maximum_shows_that_accept_score_is_a_whole_groups() {
    let folder = with_secrets("type: scoring\n");
    folder.write("sum/data/testdata.yaml", "on_reject: continue\n");
    folder.write("sum/data/secret/a/testdata.yaml", "accept_score: 30\n");
    folder.write("sum/data/secret/b/testdata.yaml", "accept_score: 70\n");
    let scores = || {
        let results = folder.graded(GRADE);
        ["right", "small"].map(|who| results.of(who)["score"].as_f64().unwrap())
    };
    assert_eq!(scores(), [171.0, 101.0]);
    folder.write("sum/submissions/accepted/sum.sh", expecting("100", SUM_SH));
    assert_eq!(scores(), [100.0, 30.0]);
    folder.juror("verify sum").exits(0).prints("scored as in DOMjudge");
}

#[test]
fn its_validators_score_unannounced_and_give_zero_when_they_reject() {
    let folder = with_secrets("type: scoring\nvalidation: custom\n");
    folder.write("sum/data/testdata.yaml", "on_reject: continue\n");
    folder.write("sum/data/secret/testdata.yaml", "range: 0 30\n");
    let check =
        "if [ \"$(cat)\" = $(cat $2) ]; then echo 10 >$3score.txt; exit 42; fi; echo 0.00 >$3score.txt; exit 43";
    folder.write("sum/output_validators/check.sh", check);
    folder.write("sum/submissions/accepted/sum.sh", expecting("30", SUM_SH));
    assert_eq!(folder.graded(GRADE).expect("small", "WA").of("small")["score"], 20);
    assert!(!folder.juror("verify sum").exits(0).stdout.contains("no highest score"));
    folder.write("sum/output_validators/check.sh", check.replace("0.00", "1")).juror(GRADE).exits(3);
    folder.results().unjudged("small", "that it rejected");
}
