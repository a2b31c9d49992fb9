//! The keys of submissions.yaml that go beyond verdicts.

use super::{MODERN, SMALL_SH, package, with_secrets};
use crate::support::SUM_SH;

const RULES: &str = "sum/submissions/submissions.yaml";

#[test]
fn a_message_has_to_come_from_the_validator() {
    let folder = with_secrets(MODERN);
    let check = "[ \"$(cat)\" = $(cat $2) ] && exit 42; echo too small >$3judgemessage.txt; exit 43\n";
    folder.write("sum/output_validator/check.sh", check).write("sum/submissions/wrong_answer/small.sh", SMALL_SH);
    folder.write(RULES, "wrong_answer/*:\n  message: too small\n").juror("verify sum").exits(0);
    folder.write(RULES, "wrong_answer/*:\n  message: Too small\n");
    folder.juror("verify sum").exits(1).prints("expected the checker to say \"Too small\"");
}

#[test]
fn rules_opt_in_and_out_of_the_time_limit() {
    let folder = package(MODERN);
    folder.write("sum/submissions/other/sum.sh", SUM_SH);
    let without_accepted = "accepted:\n  use_for_time_limit: false\n";
    folder.write(RULES, without_accepted).juror("verify sum").exits(1).prints("no time limit is stated");
    folder.write(RULES, format!("{without_accepted}other:\n  use_for_time_limit: lower\n"));
    folder.juror("verify sum").exits(0).prints("derived from other/sum.sh");
    // Only the rule that says so is exempt, and that of `accepted` still applies.
    folder.write(RULES, "accepted/sum.sh:\n  use_for_time_limit: false\n");
    folder.juror("verify sum").exits(0).prints("derived from accepted/sum.sh");
}

#[test]
fn an_upper_bound_on_the_time_limit_has_to_time_out() {
    let folder = package(MODERN);
    folder.write("sum/submissions/slow/sum.sh", SUM_SH).write(RULES, "slow:\n  use_for_time_limit: upper\n");
    folder.juror("verify sum").exits(1).prints("expected TLE");
}

#[test]
fn a_phrase_is_found_anywhere_in_a_long_message() {
    let folder = with_secrets(MODERN);
    let check =
        "[ \"$(cat)\" = $(cat $2) ] && exit 42; (seq 2000; echo too small; seq 2000) >$3judgemessage.txt; exit 43\n";
    folder.write("sum/output_validator/check.sh", check).write("sum/submissions/wrong_answer/small.sh", SMALL_SH);
    // Each run finds the results of the one before in the cache.
    folder.juror("verify sum").exits(0);
    folder.write(RULES, "wrong_answer/*:\n  message: too small\n").juror("verify sum").exits(0);
    folder.write(RULES, "wrong_answer/*:\n  message: too large\n").juror("verify sum").exits(1).prints("too large");
}

#[test]
fn the_number_of_patterns_is_bounded() {
    let rules: String = (0..2001).map(|number| format!("'*/{number}': {{permitted: [AC]}}\n")).collect();
    package(MODERN).write(RULES, rules).juror("verify sum").exits(2).warns("more than 2000 patterns");
}
