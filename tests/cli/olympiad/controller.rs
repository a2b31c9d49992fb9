use super::expect_verdicts;
use crate::support::*;

/// Starts as many processes as the input says, and has each add 1 to the reply of the last.
const CONTROLLER: &str = r#"import os, sys

def grade(score, message):
    print(f"SCORE: {score}\nUSER_MESSAGE: {message}\nADMIN_MESSAGE: for the jury", file=sys.stderr)
    sys.exit(0)

processes = []
for _ in range(int(open("input.txt").read())):
    print("START_SOLUTION", flush=True)
    processes.append([int(word) for word in input().split()])
for number, (to, back) in enumerate(processes):
    try:
        os.write(to, b"%d\n" % number)
    except BrokenPipeError:
        grade(0, "it left")
    if os.read(back, 100) != b"%d\n" % (number + 1):
        grade(0, "translate:wrong")
grade(1, "translate:success")
"#;

const ADD_ONE: &str = "read n; echo $((n + 1))";

fn problem(controller: &str, started: usize) -> Folder {
    let folder = Folder::new();
    folder.write("p/1.in", format!("{started}\n")).write("p/controller.py", controller);
    folder
        .write("p/problem.toml", "manager = { program = 'controller.py', connection = 'controller', processes = 200 }");
    folder
}

#[test]
fn a_controller_starts_the_processes_that_it_needs() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(CONTROLLER, 5);
    let rows = [
        ("right", ADD_ONE, "AC"),
        ("crashed", "exit 1", "RTE"),
        ("looped", LOOP_SH, "TLE"),
        // The others find their input closed, and fail.
        ("first-is-wrong", "read n || exit 1; echo 0", "WA"),
    ];
    expect_verdicts(&folder, "--time-limit 1", &rows);
    let message = &folder.results().of("first-is-wrong")["cases"][0]["message"].clone();
    assert_eq!(message, "the output is not correct\nfor the jury");
    // These have more descriptors than a program may open.
    expect_verdicts(&problem(CONTROLLER, 140), "--time-limit 30", &[("right", ADD_ONE, "AC")]);
}

#[test]
fn the_rejection_of_a_single_process_counts_over_its_crash() {
    if !has(&["python3"]) {
        return;
    }
    let folder = problem(CONTROLLER, 1);
    let rows = [
        ("crashed", "read n; exit 1", "WA"),
        ("crashed-at-once", "exit 1", "WA"),
        ("crashed-after-answering", "read n; echo $((n + 1)); exit 1", "RTE"),
        ("looped", LOOP_SH, "TLE"),
    ];
    expect_verdicts(&folder, "--time-limit 1", &rows);
    let message = folder.results().of("crashed")["cases"][0]["message"].to_string();
    assert!(message.contains("not correct") && message.contains("may be the cause: it exited"), "{message}");
}

#[test]
fn a_controller_that_breaks_its_protocol_fails_nobody() {
    if !has(&["python3"]) {
        return;
    }
    let rows = [
        ("print('START', flush=True); input()", "asked for \"START\""),
        ("pass", "wrote no line `SCORE: `"),
        ("import sys; print('SCORE: 7', file=sys.stderr)", "no number from 0 to 1"),
    ];
    for (controller, reason) in rows {
        let folder = problem(controller, 1);
        expect_verdicts(&folder, "", &[("ada", ADD_ONE, "JE")]);
        folder.results().unjudged("ada", reason);
    }
    let folder = problem(CONTROLLER, 3);
    folder.write("p/problem.toml", folder.read("p/problem.toml").replace("200", "2"));
    expect_verdicts(&folder, "", &[("ada", ADD_ONE, "JE")]);
    folder.results().unjudged("ada", "asked for more than 2 processes");
}
