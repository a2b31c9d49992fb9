//! Programs that hoard, hide or leave things behind. Every tier has these guards, so their controls run without juror.

use super::lab::{Lab, User, in_every_sandbox};

in_every_sandbox!(
    hogs_get_their_verdicts,
    forking_hogs_get_their_verdicts,
    planted_outputs_are_not_followed,
    shared_memory_is_private_and_counted
);

const LIMITS: &str = "time_limit = 10\nmemory_limit = 100\noutput_limit = 1\n";

fn expect_all(lab: &Lab, expected: &[(&str, &str)]) -> crate::support::Results {
    expected.iter().for_each(|(name, _)| lab.enter(&format!("hogs/{name}")));
    let results = lab.grade();
    for (name, verdict) in expected {
        assert_eq!(results.cases(name), format!("{verdict} {verdict}"), "{:#}", results.of(name));
    }
    results
}

fn hogs_get_their_verdicts(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, LIMITS) else { return };
    // With one slot, both cases share a session.
    let config = lab.folder.read("app/config.toml");
    lab.folder.write("app/config.toml", format!("jobs = 1\n{config}"));
    let expected = [
        ("read_environment", "AC"),
        ("overwrite_input", "AC"),
        ("use_inherited_descriptor", "AC"),
        ("leave_locked_folder", "AC"),
        ("some_threads", "AC"),
        ("memory_after_first_thread", "MLE"),
        ("global_array", "MLE"),
        ("flood_ignoring_signal", "OLE"),
        ("flood_stderr", "OLE"),
        ("fill_disk", "OLE"),
        ("fill_disk_without_names", "OLE"),
        ("many_files", "OLE"),
        ("many_threads", "RTE"),
        ("abort", "RTE"),
        ("foreign_call", "RTE"),
    ];
    let results = expect_all(&lab, &expected);
    assert!(results.of("abort")["cases"][0]["message"].as_str().unwrap().contains("SIGABRT"));
    assert_eq!(lab.folder.read("app/problem/1.in"), "1\n");
    assert_eq!(std::fs::read_dir(lab.folder.path(".tmp")).unwrap().count(), 0);
}

fn forking_hogs_get_their_verdicts(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, &format!("{LIMITS}processes = true")) else { return };
    expect_all(&lab, &[("fork_bomb", "RTE"), ("memory_in_children", "MLE"), ("memory_shared_with_children", "AC")]);
    let lab = Lab::new(tier, user, "time_limit = 0.2\nwall_limit = 60\nprocesses = true").unwrap();
    expect_all(&lab, &[("cpu_in_ignored_children", "TLE")]);
}

/// Under `landlock` there is none.
fn shared_memory_is_private_and_counted(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, LIMITS) else { return };
    let config = lab.folder.read("app/config.toml");
    lab.folder.write("app/config.toml", format!("jobs = 1\n{config}"));
    let too_much = if tier == "namespaces" { "MLE" } else { "AC" };
    let expected = [
        ("leave_shared_memory", "AC"),
        ("map_some_shared_memory", "AC"),
        ("fill_shared_memory", too_much),
        ("split_between_shared_and_own_memory", too_much),
    ];
    expect_all(&lab, &expected);
    assert!(!std::path::Path::new("/dev/shm").join(&lab.name).exists());
}

fn planted_outputs_are_not_followed(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, "io = { output = 'out.txt' }") else { return };
    expect_all(&lab, &[("output_is_link", "WA"), ("output_is_fifo", "WA")]);
}

#[test]
fn a_locked_folder_is_wiped_without_a_sandbox_too() {
    let Some(lab) = Lab::new("none", User::Ordinary, LIMITS) else { return };
    expect_all(&lab, &[("leave_locked_folder", "AC")]);
    assert_eq!(std::fs::read_dir(lab.folder.path(".tmp")).unwrap().count(), 0);
}

#[test]
fn the_same_programs_succeed_where_nothing_guards() {
    let Some(lab) = Lab::new("none", User::Root, "") else { return };
    // `timeout` ends its own process group, and so all that the program started.
    const STILL_RUNS: &str = "timeout 0.5 ./program; echo $?";
    let controls = [
        ("read_environment", "./program", "escaped"),
        ("overwrite_input", "echo 1 >input; ./program <input", "escaped"),
        ("use_inherited_descriptor", "./program 9<program", "escaped"),
        ("leave_locked_folder", "./program >/dev/null; ./program; chmod 700 left empty", "escaped"),
        ("leave_shared_memory", "./program >/dev/null; ./program", "escaped"),
        ("output_is_link", "./program; cat out.txt", "contained"),
        ("output_is_fifo", "./program; timeout 0.2 cat out.txt; echo $?", "124"),
        ("flood_ignoring_signal", "ulimit -f 1; ./program >flood; echo $?", "0"),
        ("fill_disk", "./program >/dev/null; cat ? | wc -c", "209715200"),
        ("many_files", "./program >/dev/null; ls | wc -l", "12001"),
        ("global_array", "./program", "contained"),
        ("flood_stderr", "./program 2>flood", "contained"),
        ("cpu_in_ignored_children", "./program", "contained"),
        ("memory_after_first_thread", STILL_RUNS, "124"),
        ("fill_disk_without_names", STILL_RUNS, "124"),
        ("many_threads", STILL_RUNS, "124"),
        ("fork_bomb", STILL_RUNS, "124"),
        ("memory_in_children", STILL_RUNS, "124"),
    ];
    for (name, line, printed) in controls {
        lab.enter(&format!("hogs/{name}"));
        assert_eq!(lab.unguarded(name, line).trim(), printed, "{name}");
    }
}
