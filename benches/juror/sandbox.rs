use crate::support::{Bench, JUROR, median, seconds, status_field};
use std::fs::{self, File};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{thread, time::Duration};

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int n; return scanf(\"%d\", &n) != 1 || printf(\"%d\\n\", n) < 0; }";

fn with_echo(cases: usize) -> Bench {
    let bench = Bench::new();
    bench.write("echo.c", ECHO);
    bench.time("cc", "-O2 -o echo echo.c");
    bench.echo_cases("many", cases);
    bench
}

/// All that juror does for one more case, from listing its files to the reports, beside spawning and waiting alone.
pub fn cost_of_a_run() {
    const CASES: usize = 1000;
    let bench = with_echo(CASES + 1);
    bench.echo_cases("one", 1);
    let bare = || {
        seconds(|| {
            for case in 0..CASES {
                let input = File::open(bench.path(&format!("many/{case}.in"))).unwrap();
                let output = File::options().write(true).open("/dev/null").unwrap();
                assert!(
                    Command::new(bench.path("echo"))
                        .env_clear()
                        .stdin(input)
                        .stdout(output)
                        .status()
                        .unwrap()
                        .success()
                );
            }
        })
    };
    for tier in ["namespaces", "landlock", "none"] {
        let grade = |problem| {
            bench.time(JUROR, &format!("grade echo --no-cache -p {problem} -j1 --require-accepted --sandbox {tier}"))
        };
        let (bare, juror): (Vec<f64>, Vec<f64>) = (0..7).map(|_| (bare(), grade("many") - grade("one"))).unzip();
        let ratio = median(bare.iter().zip(&juror).map(|(bare, juror)| juror / bare).collect());
        let memory = bench.results()["submissions"][0]["cases"][0]["memory_bytes"].as_f64().unwrap() / 1048576.0;
        let each = |times| median(times) / CASES as f64 * 1e6;
        println!(
            "{tier}: {:.0} us a case, bare spawn {:.0} us, ratio {ratio:.2}; peak memory {memory:.1} MiB",
            each(juror),
            each(bare)
        );
    }
}

/// Descriptors, processes, mounts and memory of juror and its supervisors, early and late in 20,000 runs that write a file.
pub fn leaks() {
    let bench = Bench::new();
    bench.echo_cases("many", 20_000);
    bench.write("echo.c", ECHO.replace("int n;", "int n; fopen(\"litter\", \"w\");"));
    for tier in ["namespaces", "landlock"] {
        let mut juror = bench
            .command(JUROR, &format!("grade echo.c --no-cache -p many -j1 --require-accepted --sandbox {tier}"))
            .spawn()
            .unwrap();
        let mut samples = Vec::new();
        let status = loop {
            thread::sleep(Duration::from_millis(100));
            match juror.try_wait().unwrap() {
                Some(status) => break status,
                None => samples.extend(footprint(juror.id())),
            }
        };
        assert!(status.success());
        let tenth = samples.len() / 10;
        for (at, name) in ["descriptors", "processes", "mounts", "supervisor KiB", "harness KiB"].iter().enumerate() {
            let around =
                |start: usize| median(samples[start..start + tenth].iter().map(|sample| sample[at] as f64).collect());
            println!("{tier}: {name}: {} early, {} late", around(tenth), around(8 * tenth));
        }
    }
}

fn footprint(harness: u32) -> Option<[u64; 5]> {
    let all: Vec<u32> =
        fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect();
    let mut family = vec![harness];
    for _generation in 0..3 {
        let is_new_child = |pid: &u32| {
            !family.contains(pid) && status_field(*pid, "PPid").is_some_and(|parent| family.contains(&(parent as u32)))
        };
        let children: Vec<u32> = all.iter().copied().filter(is_new_child).collect();
        family.extend(children);
    }
    let is_ours =
        |pid: &u32| fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|line| line.ends_with(b"supervisor\0"));
    let supervisors: Vec<u32> = family.iter().copied().filter(is_ours).collect();
    let descriptors = supervisors
        .iter()
        .chain([&harness])
        .map(|pid| fs::read_dir(format!("/proc/{pid}/fd")).map_or(0, Iterator::count));
    let mounts = fs::read_to_string(format!("/proc/{}/mountinfo", supervisors.last()?)).ok()?.lines().count();
    let resident = |pid| status_field(pid, "VmRSS");
    Some([
        descriptors.sum::<usize>() as u64,
        family.len() as u64,
        mounts as u64,
        resident(*supervisors.last()?)?,
        resident(harness)?,
    ])
}

/// A fixed amount of work, sized on the idle machine to 0.7 and 1.3 of the limit, judged beside two busy loops.
pub fn verdicts_under_load() {
    const LIMIT_US: f64 = 100_000.0;
    let bench = Bench::new();
    bench.echo_cases("many", 200);
    bench.echo_cases("few", 9);
    let worker = |steps: f64| {
        let work = format!(
            "int n; unsigned long x = 1; for (long i = 0; i < {steps:.0}; i++) {{ x = x * x + 3; __asm__ volatile(\"\" : \"+r\"(x)); }}"
        );
        ECHO.replace("int n;", &work)
    };
    bench.write("probe.c", worker(1e8));
    bench.time(JUROR, "grade probe.c -p few -j1");
    let cases = |at: usize| bench.results()["submissions"][at]["cases"].as_array().unwrap().clone();
    let steps_at_limit =
        1e8 * LIMIT_US / median(cases(0).iter().map(|case| case["cpu_us"].as_f64().unwrap()).collect());
    bench.write("class/0.7.c", worker(0.7 * steps_at_limit));
    bench.write("class/1.3.c", worker(1.3 * steps_at_limit));
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::black_box(0);
                }
            });
        }
        let _ = bench.command(JUROR, "grade class -p many --time-limit 100ms").status();
        is_done.store(true, Ordering::Relaxed);
    });
    for (at, (share, verdict)) in [("0.7", "AC"), ("1.3", "TLE")].into_iter().enumerate() {
        let kept = cases(at).iter().filter(|case| case["verdict"] == verdict).count();
        let repeated = cases(at).iter().filter(|case| case["borderline"] == true).count();
        println!("{share} of the limit: {verdict} in {kept} of 200 runs; {repeated} were run again");
    }
}
