//! Warm runs and quick compiles give what `--cold` gives.

mod compiling;
mod java;
mod python;
mod rules;

use crate::support::*;
use serde_json::Value;

const ALL_PASS: &str = "AC AC AC AC AC AC AC AC";
const FOUR_PASS: &str = "AC AC AC AC WA WA WA WA";
const FOUR_THEN_CRASH: &str = "AC AC AC AC RTE RTE RTE RTE";

/// Limits so wide that a busy machine keeps no run from being warm.
const GRADE: &str = "grade class -p double --jobs 1 --time-limit 30";

/// A folder with the problem `double`, whose inputs are 1 to 8.
fn with_double() -> Folder {
    let folder = Folder::new();
    for n in 1..=8 {
        folder.case(&format!("double/{n}"), &format!("{n}\n"), &format!("{}\n", 2 * n));
    }
    folder
}

/// `w` for each case that passed by a warm run, and `-` for each other.
fn warm(results: &Results, who: &str) -> String {
    let cases = results.of(who)["cases"].as_array().unwrap();
    cases.iter().map(|case| if case["warm"] == true { 'w' } else { '-' }).collect()
}

/// Grades with and without `--cold`, asserts that all but the figures are equal, and returns the results without.
#[track_caller]
fn graded_both_ways(folder: &Folder, line: &str) -> Results {
    let cold = folder.graded(&format!("{line} --cold"));
    let usual = folder.graded(line);
    for (cold, usual) in cold.submissions().iter().zip(usual.submissions()) {
        assert!(cold["cases"].as_array().unwrap().iter().all(|case| case["warm"].is_null()), "{cold:#}");
        assert_eq!(without_figures(cold), without_figures(usual));
    }
    usual
}

fn without_figures(submission: &Value) -> Value {
    let mut submission = submission.clone();
    submission["repeat"] = Value::Null;
    for case in submission["cases"].as_array_mut().unwrap() {
        let figures = ["cpu_us", "wall_us", "memory_bytes", "warm"];
        case.as_object_mut().unwrap().retain(|key, _| !figures.contains(&key.as_str()));
    }
    submission
}

/// A program that may behave otherwise in a runtime that has started, with its verdicts and whether any run is warm.
struct Trick {
    name: &'static str,
    code: &'static str,
    verdicts: &'static str,
    is_warm: bool,
}

#[track_caller]
fn check_tricks(results: &Results, tricks: &[Trick]) {
    for trick in tricks {
        assert_eq!(results.cases(trick.name), trick.verdicts, "{:#}", results.of(trick.name));
        assert_eq!(warm(results, trick.name).contains('w'), trick.is_warm, "{}", trick.name);
    }
}
