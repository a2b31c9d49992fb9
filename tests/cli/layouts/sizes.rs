//! Problems that are very deep, very large or endless.

use crate::support::*;
use crate::uploads::zip;
use rustix::process::{Pid, Signal, kill_process};
use std::os::unix::fs::symlink;
use std::{fs, process::Stdio, thread, time::Duration};

const DRY_RUN: &str = "grade ada.sh -p sum --dry-run";

fn with_program() -> Folder {
    let folder = Folder::new();
    folder.write("ada.sh", SUM_SH);
    folder
}

#[test]
fn tests_may_lie_deep_up_to_a_limit() {
    let folder = with_program();
    folder.case(&format!("sum/{}1", "d/".repeat(100)), "1 2\n", "3\n");
    folder.graded("grade ada.sh -p sum").expect("ada", "AC");
    let deep = format!("{}1.in", "d/".repeat(400));
    folder.write(&format!("sum/{deep}"), "").write("sum.zip", zip(&[(&deep, b"")]));
    for problem in ["sum", "sum.zip"] {
        folder.juror(&format!("verify {problem}")).exits(2).warns("more than 128 deep");
    }
}

#[test]
fn links_that_multiply_or_loop_are_refused() {
    for mark in ["notes.txt", "problem.toml", "problem.yaml"] {
        let folder = with_program();
        folder.write(&format!("sum/{mark}"), "").case("level14/1", "1 2\n", "3\n").case("sum/data/sample/1", "", "");
        for level in 0..14 {
            fs::create_dir(folder.path(&format!("level{level}"))).unwrap();
            for name in ["a", "b", "c", "d"] {
                symlink(format!("../level{}", level + 1), folder.path(&format!("level{level}/{name}"))).unwrap();
            }
        }
        symlink("../../level0", folder.path("sum/data/secret")).unwrap();
        folder.juror(DRY_RUN).exits(2).warns("more than 1000 ways");
        fs::remove_file(folder.path("sum/data/secret")).unwrap();
        symlink(".", folder.path("sum/data/secret")).unwrap();
        folder.juror(DRY_RUN).exits(2).warns("leads back");
    }
}

#[test]
fn archives_in_archives_are_followed_only_so_far() {
    let mut archive = zip(&[("1.in", b"1 2\n"), ("1.ans", b"3\n")]);
    for _ in 0..6 {
        archive = zip(&[("inner.zip", &archive)]);
    }
    with_program().write("sum.zip", archive).juror("verify sum.zip").exits(2).warns("nested over 4 deep");
}

#[test]
fn thousands_of_groups_and_generated_cases_load() {
    let mut settings = "reference = 'builtin:jenga'\n".to_owned();
    for number in 1..=5_000 {
        settings += &format!("[[generate]]\ncase = 'g{number}/1'\nseed = {number}\nsize = 3\n");
        settings += &format!("[[group]]\nname = 'g{number}'\n");
    }
    with_program().write("sum/problem.toml", settings).juror(DRY_RUN).exits(0).prints("1 program");
}

#[test]
fn patterns_beyond_the_limits_are_refused() {
    let mut settings = String::new();
    for number in 1..=4_000 {
        settings += &format!("[[generate]]\ncase = 'g{number}-1'\nseed = 1\nsize = 3\n");
        settings += &format!("[[group]]\nname = 'g{number}'\ncases = '[g]{number}-*'\n");
    }
    let folder = with_program();
    folder.write("sum/problem.toml", settings).juror(DRY_RUN).exits(2).warns("over 10000000 cases");
    let stars = "*x".repeat(200_000);
    folder.write("sum/problem.toml", format!("case_files = {{ input = '{stars}.q', answer = '{stars}.a' }}"));
    folder.juror(DRY_RUN).exits(2).warns("longer than 255 bytes");
}

#[test]
fn settings_that_are_a_fifo_are_not_waited_for() {
    for name in ["problem.toml", "problem.yaml", "problem.xml"] {
        let folder = Folder::with_sum();
        Ran::of(&mut folder.command_of("mkfifo".as_ref(), &format!("sum/{name}"))).exits(0);
        folder.juror("verify sum").exits(2).warns("not a regular file");
    }
}

/// Loading all of these archives would take minutes.
#[test]
fn a_signal_ends_loading_and_leaves_nothing_behind() {
    let folder = with_program();
    let names: Vec<String> = (0..2_000).map(|number| format!("{number}.in")).collect();
    let archive = zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    folder.write("archive", archive).write("sum/.keep", "");
    for number in 0..900 {
        symlink("../archive", folder.path(&format!("sum/p{number}.zip"))).unwrap();
    }
    for signal in [Signal::TERM, Signal::INT] {
        let mut juror = folder.command(DRY_RUN).stderr(Stdio::null()).spawn().unwrap();
        // The work folder appears once juror listens for signals.
        while fs::read_dir(folder.path(".tmp")).unwrap().count() == 0 {
            assert_eq!(juror.try_wait().unwrap(), None, "it ended before the signal");
            thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&juror), signal).unwrap();
        assert_eq!(juror.wait().unwrap().code(), Some(130));
        assert_eq!(fs::read_dir(folder.path(".tmp")).unwrap().count(), 0);
    }
}
