//! Runs the tests. It stands in for libtest, where a test cannot find out at run time that it is to be ignored.

use clap::{ArgAction, CommandFactory, FromArgMatches};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::process::ExitCode;
use std::{env, panic};

/// A function that is marked `#[test]`.
pub struct Test {
    pub module: &'static str,
    pub name: &'static str,
    pub run: fn(),
}

inventory::collect!(Test);

/// What a test has told the harness while it ran.
#[derive(Default)]
struct Notes {
    skip_reasons: BTreeSet<String>,
    panic_message: String,
}

thread_local! {
    /// The notes of the test that runs on this thread, if one does.
    static NOTES: RefCell<Option<Notes>> = const { RefCell::new(None) };
}

/// Says that the test, or a part of it, cannot run here. It is then reported as ignored, unless the rest fails.
///
/// Under CI that is a failure.
#[track_caller]
pub fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "a test may not be skipped under CI: {reason}");
    let first_line = reason.lines().next().unwrap_or_default().to_owned();
    let was_noted = note(|notes| {
        notes.skip_reasons.insert(first_line);
    });
    assert!(was_noted, "only a test's own thread can skip it: {reason}");
}

/// Runs the tests that the command line asks for.
pub fn main() -> ExitCode {
    let mut trials = Vec::new();
    for test in inventory::iter::<Test> {
        let path = format!("{}::{}", test.module, test.name);
        let (_crate_name, name) = path.split_once("::").unwrap();
        trials.push(Trial::ignorable_test(name, || run(test)));
    }
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    let arguments = arguments_for(&trials);
    note_panics();
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn run(test: &Test) -> Result<Completion, Failed> {
    NOTES.set(Some(Notes::default()));
    let outcome = panic::catch_unwind(test.run);
    let notes = NOTES.take().unwrap();
    if outcome.is_err() {
        return Err(notes.panic_message.into());
    }
    if notes.skip_reasons.is_empty() {
        return Ok(Completion::Completed);
    }
    Ok(Completion::ignored_with(Vec::from_iter(notes.skip_reasons).join("; ")))
}

/// Changes the notes of this thread's test, and tells whether there is one.
fn note(change: impl FnOnce(&mut Notes)) -> bool {
    NOTES.with_borrow_mut(|notes| {
        let Some(notes) = notes else { return false };
        change(notes);
        true
    })
}

/// Keeps a test's panic for the list of failures. One in a thread that the test started is printed at once.
fn note_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let mut message = info.to_string();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            message += &format!("\n{backtrace}");
        }
        if !note(|notes| notes.panic_message = message) {
            print(info);
        }
    }));
}

/// Reads the command line, with two things that libtest has and libtest-mimic lacks: several filters, and
/// `RUST_TEST_THREADS`.
fn arguments_for(trials: &[Trial]) -> Arguments {
    let matches = Arguments::command().mut_arg("filter", |filter| filter.action(ArgAction::Append)).get_matches();
    let mut arguments = Arguments::from_arg_matches(&matches).unwrap();
    if let Ok(threads) = env::var("RUST_TEST_THREADS") {
        arguments.test_threads.get_or_insert(threads.parse().expect("RUST_TEST_THREADS is a number"));
    }
    let Some(filters) = matches.get_many::<String>("filter") else { return arguments };
    let mut unwanted: Vec<&Trial> = trials.iter().collect();
    for filter in filters {
        arguments.filter = Some(filter.clone());
        unwanted.retain(|trial| arguments.is_filtered_out(trial));
    }
    let skip = unwanted.iter().map(|trial| trial.name().to_owned()).collect();
    Arguments { filter: None, exact: true, skip, ..arguments }
}
