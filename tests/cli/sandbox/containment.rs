//! Each probe tries one forbidden thing and prints `contained` or `escaped`.

use super::lab::{Lab, User, has_tier, has_user_namespaces, in_every_sandbox};
use crate::support::{Folder, JUROR, Ran, Results, repository, skip};
use std::time::{Duration, Instant};
use std::{fs, path::Path};

in_every_sandbox!(
    probes_are_contained,
    compilers_cannot_read_answers,
    no_process_outlives_its_run,
    no_process_outlives_a_killed_harness
);

fn with_probes(tier: &str, user: User) -> Option<Lab> {
    let lab = Lab::new(tier, user, "time_limit = 10")?;
    for probe in fs::read_dir(repository("tests/programs/probes")).unwrap() {
        lab.enter(&format!("probes/{}", probe.unwrap().path().file_stem().unwrap().to_str().unwrap()));
    }
    Some(lab)
}

fn names_with(results: &Results, is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
    assert!(results.submissions().len() >= 30);
    let wanted = results.submissions().iter().filter(|one| is_wanted(one["verdict"].as_str().unwrap()));
    wanted.map(|one| one["contestant"].as_str().unwrap()).collect()
}

fn probes_are_contained(tier: &str, user: User) {
    let Some(lab) = with_probes(tier, user) else { return };
    let results = lab.grade();
    assert_eq!(results.0["sandbox"], tier);
    assert_eq!(names_with(&results, |verdict| verdict != "AC"), [""; 0]);
    assert_eq!(lab.folder.read("open/long"), "content");
}

#[test]
fn probes_are_contained_by_the_first_landlock() {
    let Some(lab) = with_probes("landlock", User::Root) else { return };
    lab.enter("hogs/abort");
    let results = lab.results_of(lab.grade_command(true).env("JUROR_TEST_LANDLOCK_ABI", "1"));
    assert_eq!(names_with(&results, |verdict| verdict != "AC"), ["abort"]);
    assert!(results.of("abort")["cases"][0]["message"].as_str().unwrap().contains("SIGABRT"));
}

#[test]
fn every_probe_escapes_without_a_sandbox() {
    let Some(lab) = with_probes("none", User::Ordinary) else { return };
    assert_eq!(names_with(&lab.grade(), |verdict| verdict != "WA"), ["kill_parent"]);
}

#[test]
fn a_killed_supervisor_is_our_fault_and_not_a_zero() {
    let Some(lab) = Lab::new("none", User::Ordinary, "") else { return };
    lab.enter("probes/kill_parent");
    assert!(lab.grade().expect("kill_parent", "JE").of("kill_parent")["score"].is_null());
}

fn include_answer(tier: &str, user: User, verdict: &str) {
    let Some(lab) = Lab::new(tier, user, "") else { return };
    lab.enter("hogs/include_answer");
    lab.grade().expect("include_answer", verdict);
}

fn compilers_cannot_read_answers(tier: &str, user: User) {
    include_answer(tier, user, "CE");
}

#[test]
fn compilers_can_read_answers_without_a_sandbox() {
    include_answer("none", User::Ordinary, "AC");
}

/// Whether this machine has the folder. If not, the test counts as skipped.
fn has_folder(path: &str) -> bool {
    let exists = Path::new(path).is_dir();
    if !exists {
        skip(&format!("there is no {path}"));
    }
    exists
}

#[test]
fn a_project_below_usr_is_hidden_although_usr_is_readable() {
    if !has_user_namespaces() {
        return;
    }
    let mount_points = ["/usr/src", "/usr/share/doc"];
    for (tier, verdict) in [("namespaces", "WA"), ("landlock", "WA"), ("none", "AC")] {
        for below in mount_points.into_iter().filter(|below| has_folder(below) && has_tier(tier)) {
            let folder = Folder::new();
            folder.case("app/p/1", "\n", "secret\n").write("app/thief.sh", format!("cat {below}/app/p/1.ans; true"));
            let script =
                format!("mount --bind . {below} && cd {below} && \"$0\" grade app/thief.sh -p app/p --sandbox {tier}");
            Ran::of(folder.command_of(Path::new("unshare"), "-Urm sh -c").args([&script, JUROR])).exits(0);
            folder.results().expect("thief", verdict);
        }
    }
}

#[test]
fn the_reference_is_confined_too() {
    for (tier, code) in [("namespaces", 3), ("landlock", 3), ("none", 0)].into_iter().filter(|(tier, _)| has_tier(tier))
    {
        let folder = Folder::new();
        folder.write("p/1.in", "1\n").write("private.txt", "2\n").chmod("", 0o755);
        folder.write("reference.sh", format!("cat {:?}", folder.path("private.txt")));
        folder.juror(&format!("regen p --reference reference.sh --sandbox {tier}")).exits(code);
        assert_eq!(folder.path("p/1.ans").exists(), code == 0);
    }
}

fn daemon_is_alive(lab: &Lab) -> bool {
    let stats = fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("stat")).ok());
    stats
        .map(|stat| String::from_utf8_lossy(&stat).into_owned())
        .any(|stat| stat.contains(&lab.name) && !stat.contains(") Z"))
}

fn eventually(what: &str, condition: impl Fn() -> bool) {
    // The daemon ends by itself after 30 s, which must not count.
    let deadline = Instant::now() + Duration::from_secs(25);
    while !condition() {
        assert!(Instant::now() < deadline, "{what} did not happen");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// These two run outside a PID namespace of the test's, whose end would do the sandbox's work. They signal nobody.
fn no_process_outlives_its_run(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, "processes = true\ntime_limit = 10") else { return };
    lab.enter("hogs/daemon");
    lab.results_of(&mut lab.grade_command(false)).expect("daemon", "AC");
    assert!(!daemon_is_alive(&lab));
}

fn no_process_outlives_a_killed_harness(tier: &str, user: User) {
    let Some(lab) = Lab::new(tier, user, "processes = true\ntime_limit = 60") else { return };
    lab.folder.write("app/problem/1.in", "wait\n");
    lab.enter("hogs/daemon");
    let mut harness = lab.grade_command(false).spawn().unwrap();
    eventually("the daemon's start", || daemon_is_alive(&lab));
    harness.kill().unwrap();
    harness.wait().unwrap();
    eventually("the daemon's end", || !daemon_is_alive(&lab));
}

#[test]
fn processes_are_cleaned_up_without_a_sandbox_too() {
    no_process_outlives_its_run("none", User::Ordinary);
    no_process_outlives_a_killed_harness("none", User::Ordinary);
}

#[test]
fn the_daemon_outlives_its_parent_when_nothing_cleans_up() {
    let Some(lab) = Lab::new("none", User::Root, "") else { return };
    lab.enter("hogs/daemon");
    let line = format!("unshare -Urpf --mount-proc sh -c './program >/dev/null; grep -l {} /proc/*/comm'", lab.name);
    assert!(lab.unguarded("daemon", &line).contains("/comm"));
}
