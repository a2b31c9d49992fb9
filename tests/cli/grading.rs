//! Finding cases and answers, scoring, and what `grade` prints.

use crate::support::*;
use serde_json::Value;

const FAILS_SECOND: &str = "read a b; [ $a = 5 ] && echo 13 || echo $((a + b))";

#[test]
fn a_bare_folder_is_graded_in_natural_order_and_samples_score_nothing() {
    let folder = Folder::new();
    folder.case("sum/data/secret/10", "1 2\n", "3\n").case("sum/data/sample/1", "2 2\n", "4\n");
    folder.write("sum/data/secret/2.in", "3 4\n").write("sum/data/secret/2.out", "7\n").write("ada.sh", SUM_SH);
    let results = folder.graded("grade ada.sh --problem sum --require-accepted");
    let names: Vec<_> = results.of("ada")["cases"].as_array().unwrap().iter().map(|case| &case["name"]).collect();
    assert_eq!(names, ["sample/1", "secret/2", "secret/10"]);
    assert_eq!(results.of("ada")["score"], 2);
}

#[test]
fn scores_are_exact_decimals_or_all_or_nothing() {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", FAILS_SECOND);
    for (settings, ada, bob) in
        [("points_per_case = 0.1", "0.3", "0.2"), ("points = 7\nscoring = 'all-or-nothing'", "7", "0")]
    {
        folder.write("sum/problem.toml", settings).graded("grade class -p sum");
        assert_eq!(
            folder.read("reports/grades.csv"),
            format!("contestant,sum,total\nada,{ada},{ada}\nbob,{bob},{bob}\n")
        );
    }
}

#[test]
fn a_failure_is_shown_in_detail_and_fails_the_command_only_on_request() {
    let folder = Folder::with_sum();
    folder.write("bob.sh", FAILS_SECOND).write("sum/problem.toml", "reveal = 'first-failure'");
    let ran = folder.juror("grade bob.sh -p sum").exits(0).prints("total /3").prints("WA 2").prints("+   1 | 13");
    assert_eq!(ran.stderr, "reports are in reports\n");
    folder.juror("grade bob.sh -p sum --require-accepted").exits(1);
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    if !has(&["script"]) {
        return;
    }
    let folder = Folder::with_sum();
    folder.write("ada.sh", SUM_SH);
    let mut script = folder.command_of("script".as_ref(), "-qec '\"$JUROR\" grade ada.sh -p sum' /dev/null");
    Ran::of(script.env("JUROR", JUROR).env("TERM", "xterm").env_remove("NO_COLOR")).exits(0).prints("running [");
}

#[test]
fn a_reference_program_fills_in_absent_answers_without_storing_them() {
    let folder = Folder::with_sum();
    folder.write("sum/4.in", "5 5\n").write("jury.sh", SUM_SH).write("bob.sh", FAILS_SECOND);
    assert_eq!(folder.graded("grade bob.sh -p sum --reference jury.sh").cases("bob"), "AC WA AC WA");
    assert!(!folder.path("sum/4.ans").exists());
}

#[test]
fn results_do_not_depend_on_the_number_of_jobs() {
    let folder = Folder::new();
    for n in 1..=12 {
        folder.case(&format!("sum/{n}"), &format!("{n} 1\n"), &format!("{}\n", n + 1));
    }
    folder.write("class/ada.sh", SUM_SH).write("class/bob.sh", FAILS_SECOND);
    folder.write("class/cy.sh", "read a b; [ $a = 3 ] && exit 1; echo 2");
    let graded_with = |jobs| {
        let mut results = folder.graded(&format!("grade class -p sum --no-cache --jobs {jobs}")).0;
        for submission in results["submissions"].as_array_mut().unwrap() {
            for case in submission["cases"].as_array_mut().unwrap() {
                ["cpu_us", "wall_us", "memory_bytes"].iter().for_each(|key| case[key] = Value::Null);
            }
        }
        results
    };
    for scoring in ["per-case", "all-or-nothing"] {
        folder.write("sum/problem.toml", format!("scoring = '{scoring}'"));
        assert_eq!(graded_with(1), graded_with(5));
        folder.results().expect("cy", "WA");
    }
}
