use super::{GRADE, hand_in, hand_in_words, problem_with};
use crate::support::{Folder, SUM_SH};

/// `script` has to accept "right", reject "wrong" with a message, give "half" 5 points, and fail on "odd".
fn speaks(protocol: &str, partial_verdict: &str, script: &str) {
    let folder = problem_with("checker", protocol, script, "");
    hand_in_words(&folder, "right wrong half odd");
    folder.juror(GRADE).exits(3);
    let results = folder.results();
    results.expect("right", "AC").expect("wrong", "WA").expect("half", partial_verdict).unjudged("odd", "the checker");
    assert_eq!(["right", "wrong", "half"].map(|who| results.of(who)["score"].as_f64().unwrap()), [10.0, 0.0, 5.0]);
    assert!(results.of("wrong")["cases"][0]["message"].as_str().unwrap().contains("1 2 gives 3"));
}

#[test]
fn testlib_convention() {
    speaks(
        "testlib",
        "WA",
        r#"case $(cat $2) in right) exit 0;; half) echo "points 5 nearly" >&2; exit 7;; odd) exit 3;; esac
        printf 'wrong answer %s gives %s, found\npartially correct (100)\n' "$(cat $1)" $(cat $3) >&2; exit 1"#,
    );
}

#[test]
fn icpc_convention() {
    speaks(
        "icpc",
        "AC",
        r#"case $(cat) in right) exit 42;; half) echo 0.5 > $3score_multiplier.txt; exit 42;; odd) exit 0;; esac
        echo "$(cat $1) gives $(cat $2)" > $3judgemessage.txt; exit 43"#,
    );
}

#[test]
fn cms_convention() {
    speaks(
        "cms",
        "WA",
        r#"case $(cat $3) in right) echo 1.0;; half) echo 0.5;; odd) echo 1.5;;
        *) echo 0; echo "$(cat $1) gives $(cat $2)" >&2;; esac"#,
    );
}

#[test]
fn a_failing_checker_gives_no_verdict() {
    let folder = Folder::new();
    let settings =
        "checker = { program = 'check.c', protocol = 'testlib' }\ntool_time_limit = 1\ntool_memory_limit = 32";
    folder.case("p/1", "1 2\n", "3\n").write("p/problem.toml", settings);
    folder.write("p/beside.h", "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n").write(
        "p/check.c",
        r#"#include "beside.h"
        int main(int count, char **names) {
            switch (fgetc(fopen(names[2], "r"))) {
                case 'c': abort();
                case 'l': for (;;);
                case 's': for (;;) pause();
                case 'm': for (;;) *(volatile char *)malloc(4000) = 1;
                case 'u': return 99;
            }
        }"#,
    );
    hand_in_words(&folder, "crash loop sleep memory unknown fine");
    folder.juror(GRADE).exits(3);
    let results = folder.results();
    results.unjudged("crash", "SIGABRT").unjudged("loop", "time").unjudged("sleep", "time");
    results.unjudged("memory", "checker").unjudged("unknown", "status 99").expect("fine", "AC");
}

#[test]
fn a_checker_cannot_read_outside_its_sandbox() {
    let folder = problem_with("checker", "testlib", "", "");
    folder.write("p/tool.sh", format!("! cat {}\n", folder.path("p/1.ans").display()));
    hand_in(&folder, &[("ada", SUM_SH)]);
    folder.graded(GRADE).expect("ada", "AC");
}

#[test]
fn settings_that_would_be_ignored_are_refused() {
    let checker = "checker = { program = 'tool.sh', protocol = 'testlib' }";
    for (key, protocol, more, complaint) in [
        ("interactor", "cms", "", "only a checker"),
        ("interactor", "icpc", checker, "would never run"),
        ("interactor", "icpc", "io = 'args'", "standard streams"),
        ("checker", "testlib", "passes = 2", "another pass"),
        ("validator", "testlb", "", "did you mean `testlib`"),
    ] {
        problem_with(key, protocol, "exit 0\n", more).juror("verify p").exits(2).warns(complaint);
    }
}

#[test]
fn testlibs_older_partial_verdict_is_a_percentage_whatever_the_exit_code() {
    let folder =
        problem_with("checker", "testlib", "n=$(cat $2); echo \"partially correct ($n) so so\" >&2; exit $n", "");
    hand_in_words(&folder, "0 3 100 101");
    folder.juror(GRADE).exits(3);
    let results = folder.results();
    results.expect("0", "WA").expect("3", "WA").expect("100", "AC").unjudged("101", "the checker");
    assert_eq!(["0", "3", "100"].map(|who| results.of(who)["score"].as_f64().unwrap()), [0.0, 0.3, 10.0]);
}
