use super::{GRADE, hand_in, problem_with};
use crate::support::SUM_SH;

/// Asks for the sum, and lets the reply choose how it ends.
const ASKER: &str = r#"cat $1; read reply || exit 43
case $reply in
    3) exit 42;;
    break) exit 1;;
    linger) cat > /dev/null; exit 42;;
    flood) yes | head -c 3000000; exit 43;;
    *) exit 43;;
esac
"#;

#[test]
fn verdicts_follow_their_order() {
    let folder = problem_with("interactor", "icpc", ASKER, "time_limit = 0.5");
    let rows = [
        ("right", SUM_SH, "AC"),
        ("broken", "echo break; exit 1", "JE"),
        ("rejected-then-crashed", "echo 4; while read line; do :; done; exit 1", "WA"),
        ("rejected-then-looped", "echo 4; while :; do :; done", "WA"),
        ("accepted-then-looped", "echo 3; while :; do :; done", "TLE"),
        ("accepted-then-crashed", "echo 3; while read line; do :; done; exit 1", "RTE"),
        ("crashed-first", "exit 1", "RTE"),
        ("left-first", "exit 0", "WA"),
        ("deadlock", "read question; read more", "TLE"),
    ];
    hand_in(&folder, &rows.map(|(name, script, _)| (name, script)));
    folder.juror(GRADE).exits(3);
    let results = folder.results();
    for (name, _, verdict) in rows {
        results.expect(name, verdict);
    }
    assert_eq!(results.of("rejected-then-crashed")["cases"][0]["detail"]["transcript"].as_str().unwrap().len(), 10);
}

#[test]
fn floods_block_nobody_and_the_transcript_is_capped() {
    let folder = problem_with("interactor", "icpc", ASKER, "");
    let scripts = [
        ("heard", "echo linger; printf '%3000000s' x"),
        ("unheard", "echo 3; printf '%3000000s' x"),
        ("flooded", "echo flood"),
    ];
    hand_in(&folder, &scripts);
    let results = folder.graded(GRADE);
    results.expect("heard", "AC").expect("unheard", "AC").expect("flooded", "WA");
    let transcript = results.of("flooded")["cases"][0]["detail"]["transcript"].as_str().unwrap();
    assert!(transcript.contains("< 1 2\n") && transcript.contains('…') && transcript.len() < 5000, "{transcript}");
}

#[test]
fn the_checker_judges_the_log_of_a_testlib_interactor() {
    let checker = "checker = { program = 'check.sh', protocol = 'testlib' }";
    let folder = problem_with("interactor", "testlib", "cat $1; read reply || exit 2; echo $reply > $2\n", checker);
    folder.write("p/check.sh", "[ $(cat $2) = $(cat $3) ]\n");
    hand_in(&folder, &[("right", SUM_SH), ("wrong", "echo 4"), ("mute", "exit 0")]);
    folder.graded(GRADE).expect("right", "AC").expect("wrong", "WA").expect("mute", "WA");
}

#[test]
fn an_interactor_may_end_the_input_and_go_on_listening() {
    let script = "cat $1; exec >&-; read reply; [ \"$reply\" = 3 ] && exit 42; exit 43\n";
    let folder = problem_with("interactor", "icpc", script, "");
    let to_the_end = "set -- $(cat)";
    let (right, crash) = (format!("{to_the_end}; echo $(($1 + $2))"), format!("{to_the_end}; exit 1"));
    hand_in(&folder, &[("right", &right), ("crash", &crash), ("wrong", "cat")]);
    folder.graded(GRADE).expect("right", "AC").expect("crash", "RTE").expect("wrong", "WA");
}

#[test]
fn a_rejected_program_is_not_waited_for() {
    let folder = problem_with("interactor", "icpc", ASKER, "time_limit = 3600");
    hand_in(&folder, &[("looper", "echo 4; while :; do :; done")]);
    folder.graded(GRADE).expect("looper", "WA");
}

#[test]
fn hidden_files_in_the_feedback_folder_last_between_passes() {
    let checker = "[ -f $3.state ] && exit 42; touch $3.state; cp $1 $3nextpass.in; exit 42\n";
    let folder = problem_with("checker", "icpc", checker, "passes = 2");
    hand_in(&folder, &[("ada", SUM_SH)]);
    folder.graded(GRADE).expect("ada", "AC");
}
