//! Fair verdicts. The programs here watch their own CPU clock, so the machine's load does not move them.

use crate::support::{Folder, JUROR, Ran, SUM_C, has};
use std::path::Path;

fn spinner(milliseconds: u32) -> String {
    let spin = format!("while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)); puts(\"ok\");");
    format!("#include <stdio.h>\n#include <time.h>\nint main(void) {{ {spin} }}")
}

fn with_cases(count: usize, settings: &str) -> Folder {
    let folder = Folder::new();
    for case in 1..=count {
        folder.case(&format!("p/{case}"), &format!("{case}\n"), "ok\n");
    }
    folder.write("p/problem.toml", settings);
    folder
}

#[test]
fn a_run_near_its_limit_is_repeated_alone_and_both_attempts_are_kept() {
    let folder = with_cases(1, "time_limit = 1\nwall_limit = 100");
    folder.write("class/under.c", spinner(910)).write("class/over.c", spinner(1050)).write("class/quick.c", spinner(0));
    folder.juror("grade class -p p").exits(0).prints("borderline");
    let results = folder.results();
    for (name, verdict, attempts) in [("under", "AC", 2), ("over", "TLE", 2), ("quick", "AC", 0)] {
        let case = &results.expect(name, verdict).of(name)["cases"][0];
        assert_eq!(case["attempts"].as_array().map_or(0, Vec::len), attempts, "{case}");
        assert_eq!(case["borderline"] == true, attempts > 0, "{case}");
    }
}

#[test]
fn a_program_starved_by_its_neighbours_is_never_too_slow() {
    if !has(&["taskset"]) {
        return;
    }
    let folder = with_cases(4, "time_limit = 1\nwall_limit = 0.5");
    folder.write("ada.c", spinner(250));
    let mask = rustix::thread::sched_getaffinity(None).unwrap();
    let cpu = (0..).find(|&cpu| mask.is_set(cpu)).unwrap();
    Ran::of(
        folder.command_of(Path::new("taskset"), &format!("-c {cpu}")).args([JUROR, "grade", "ada.c", "-p", "p", "-j4"]),
    );
    let results = folder.results();
    // JE is the right verdict when other tests starve the second attempt too.
    assert!(!results.cases("ada").contains("TLE"), "{:#}", results.of("ada"));
    assert!(results.of("ada")["cases"].as_array().unwrap().iter().any(|case| case["attempts"][0]["verdict"] == "TLE"));
}

#[test]
fn cases_are_skipped_after_time_outs_only_where_the_score_is_safe_or_the_user_asked() {
    let looper =
        "#include <stdio.h>\nint main(void) { volatile int stuck = getchar() < '4'; while (stuck); puts(\"ok\"); }";
    let table = [
        ("max_timeouts = 2", "TLE TLE TLE AC", 1),
        ("max_timeouts = 2\nscoring = 'all-or-nothing'", "TLE TLE SKIPPED SKIPPED", 0),
        ("max_timeouts = 0\nscoring = 'all-or-nothing'", "TLE TLE TLE AC", 0),
        ("max_timeouts = 2\nskip_scored_cases = true", "TLE TLE SKIPPED SKIPPED", 0),
    ];
    for (settings, cases, score) in table {
        let folder = with_cases(4, &format!("time_limit = 0.1\nwall_limit = 100\n{settings}"));
        let results = folder.write("ada.c", looper).graded("grade ada.c -p p --jobs 3");
        assert_eq!((results.cases("ada").as_str(), &results.of("ada")["score"]), (cases, &score.into()), "{settings}");
    }
}

#[test]
fn a_language_can_have_more_time_and_memory() {
    let folder = with_cases(1, "time_limit = 0.1\nwall_limit = 100\nmemory_limit = 32");
    let hog = "#include <stdio.h>\nvolatile char a[40 << 20];\nint main(void) { for (int i = 0; i < 40 << 20; i += 4096) a[i] = 1; puts(\"ok\"); }";
    folder.write("class/slow.c", spinner(300)).write("class/big.c", hog);
    folder.graded("grade class/slow.c -p p").expect("slow", "TLE");
    folder.graded("grade class/big.c -p p --time-limit 10").expect("big", "MLE");
    folder.write("config.toml", "[language.c]\ntime_factor = 50\nmemory_allowance = '32MiB'");
    folder.graded("grade class -p p").expect("slow", "AC").expect("big", "AC");
}

#[test]
fn the_memory_of_the_harness_is_not_counted() {
    let folder = Folder::with_sum();
    // Cleaning this input takes the harness to six times the program's limit.
    folder.write("sum/1.in", "1 2".to_owned() + &" ".repeat(48 << 20)).write("ada.c", SUM_C);
    folder.graded("grade ada.c -p sum --memory-limit 8").expect("ada", "AC");
}

#[test]
fn too_much_memory_is_mle_in_cpp_java_and_python() {
    if !has(&["g++", "javac", "python3"]) {
        return;
    }
    let folder = with_cases(1, "time_limit = 20\nmemory_limit = 64");
    let programs = [
        ("grows.cpp", "#include <vector>\nint main() { std::vector<int> v; while (v.size() < 1e8) v.push_back(1); }"),
        ("asks.cpp", "#include <vector>\nint main(int n, char **) { return std::vector<char>(1L << 50)[n]; }"),
        (
            "array.java",
            "class A { public static void main(String[] a) { System.out.println(new long[1 << 27].length); } }",
        ),
        ("list.py", "print(len([str(n) for n in range(10 ** 7)]))"),
        ("huge.py", "print(len(bytearray(1 << 50)))"),
    ];
    programs.iter().for_each(|(name, source)| _ = folder.write(&format!("class/{name}"), source));
    let results = folder.graded("grade class -p p");
    programs.iter().for_each(|(name, _)| _ = results.expect(name.split('.').next().unwrap(), "MLE"));
}
