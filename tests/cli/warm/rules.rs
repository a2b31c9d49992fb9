//! When a warm run counts.

use super::*;

/// Sets `is_warm` by a name that juror does not find in the source.
const DETECTING: &str =
    "import os\nn = int(input())\nis_warm = getattr(os, 'getp' + 'id')() != getattr(os, 'getpg' + 'rp')()\n";

const PLAIN: &str = "print(2 * int(input()))";

#[test]
fn one_disagreement_makes_all_cases_cold_even_those_that_passed_warm() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("class/at_once.py", format!("{DETECTING}print(2 * n if is_warm == (n > 1) else 0)"));
    folder.write("class/later.py", format!("{DETECTING}print(2 * n if n < 3 or is_warm == (n < 6) else 0)"));
    // The second time, all comes from the cache.
    for results in [graded_both_ways(&folder, GRADE), folder.graded(GRADE)] {
        assert_eq!(results.cases("at_once"), "AC WA WA WA WA WA WA WA");
        assert_eq!(results.cases("later"), "AC AC WA WA WA AC AC AC");
        assert_eq!([warm(&results, "at_once"), warm(&results, "later")], ["--------"; 2]);
    }
}

#[test]
fn a_run_that_needs_much_time_memory_or_output_is_cold() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    let busy = "import time\nwhile time.process_time() < 1.5: pass";
    for (name, work) in [("time", busy), ("memory", "b'x' * (150 << 20)"), ("output", "print(' ' * (5 << 20))")] {
        let program = format!("n = int(input())\nif n == 8: exec({work:?})\nprint(2 * n)");
        folder.write(&format!("class/{name}.py"), program);
    }
    let results = folder.graded("grade class -p double --jobs 1 --time-limit 10 --memory-limit 256MiB");
    for name in ["time", "memory", "output"] {
        assert_eq!(warm(results.expect(name, "AC"), name), "-wwwwww-");
    }
}

#[test]
fn a_program_that_never_passes_is_never_tried_warm_and_one_that_keeps_failing_not_for_long() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    for n in 1..=40 {
        folder.case(&format!("double/{n}"), &format!("{n}\n"), &format!("{}\n", 2 * n));
    }
    // Without isolation, each run can leave a mark.
    for (name, last_right) in [("never", 0), ("once", 1)] {
        let mark = format!("open({:?}, 'a').write('w' if is_warm else '-')", folder.path(name));
        folder.write(&format!("class/{name}.py"), format!("{DETECTING}{mark}\nprint(2 * n + (n > {last_right}))"));
    }
    folder.graded(&format!("{GRADE} --sandbox none"));
    assert!(!folder.read("never").contains('w'));
    let marks = folder.read("once");
    assert!(marks.starts_with("-ww-") && marks.matches('w').count() < 30, "{marks}");
}

#[test]
fn warm_results_are_recalled_as_such_and_never_for_a_cold_run() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("class/ada.py", PLAIN);
    folder.graded(GRADE);
    let again = folder.graded(GRADE);
    assert_eq!((&*warm(&again, "ada"), &again.of("ada")["cases"][7]["cached"]), ("-wwwwwww", &Value::Bool(true)));
    assert_eq!(warm(&folder.graded(&format!("{GRADE} --cold")), "ada"), "--------");
}

#[test]
fn the_jurys_solutions_are_timed_cold_even_after_they_were_graded_warm() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("double/submissions/accepted/ada.py", PLAIN);
    let graded = folder.graded("grade double/submissions/accepted -p double --jobs 1 --time-limit 30");
    assert_eq!(warm(&graded, "ada"), "-wwwwwww");
    assert_eq!(warm(&folder.graded("verify double --time-limit 30"), "accepted/ada.py"), "--------");
}

#[test]
fn a_teachers_own_command_runs_cold() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    folder.write("class/ada.py", PLAIN).write("config.toml", "[language.python]\nrun = '{tool} -O {program}/{entry}'");
    assert_eq!(warm(folder.graded(GRADE).expect("ada", "AC"), "ada"), "--------");
}

#[test]
fn a_program_that_mostly_sleeps_is_not_run_twice() {
    if !has(&["python3"]) {
        return;
    }
    let folder = with_double();
    let mark = format!("open({:?}, 'a').write('-')", folder.path("runs"));
    folder.write("double/problem.toml", "time_limit = '3s'");
    folder.write("class/ada.py", format!("import time\ntime.sleep(0.6)\n{mark}\n{PLAIN}"));
    folder.graded("grade class -p double --jobs 1 --sandbox none").expect("ada", "AC");
    assert_eq!(folder.read("runs"), "--------");
}
