//! What comparing a large class takes.

use crate::support::{Bench, JUROR, median, status_field};
use std::time::{Duration, Instant};
use std::{fs, thread};

const PROGRAMS: u64 = 1000;
/// Of 20 lines each.
const FUNCTIONS: usize = 10;

/// `merge` of one shard compares the class and writes the reports, and runs no program. `report` only writes them.
pub fn of_a_large_class() {
    for (title, originals) in [("50 copies", PROGRAMS - 50), ("all copies of one", 1)] {
        let bench = Bench::new();
        bench.echo_cases("p", 1);
        // Nothing is built, since the problem does not take C.
        bench.write("p/problem.toml", "languages = [\"python\"]\n");
        for number in 0..PROGRAMS {
            bench.write(&format!("class/s{number}.c"), format!("// {number}\n{}", program(number % originals)));
        }
        bench.time(JUROR, "grade class -p p --shard 1/1 --out shard");
        let runs: Vec<(f64, u64)> = (0..3).map(|_| time_and_peak(&bench, "merge shard")).collect();
        let (time, peak) =
            (median(runs.iter().map(|run| run.0).collect()), runs.iter().map(|run| run.1).max().unwrap());
        let reports = bench.time(JUROR, "report reports");
        let rows = fs::read_to_string(bench.path("reports/similarity.csv")).unwrap().lines().count() - 1;
        let saved = bench.results()["similarity"].to_string().len() >> 10;
        println!(
            "{title}: {time:.2} s and {peak} MiB, of which reports {reports:.2} s; {rows} rows, {saved} KiB saved"
        );
    }
}

/// In seconds and MiB.
fn time_and_peak(bench: &Bench, line: &str) -> (f64, u64) {
    let (start, mut peak) = (Instant::now(), 0);
    let mut juror = bench.command(JUROR, line).spawn().unwrap();
    while juror.try_wait().unwrap().is_none() {
        peak = status_field(juror.id(), "VmHWM").unwrap_or(peak);
        thread::sleep(Duration::from_millis(5));
    }
    assert!(juror.wait().unwrap().success());
    (start.elapsed().as_secs_f64(), peak >> 10)
}

/// It has few forms of statement and few constants, so that programs share much, as those of a class do.
fn program(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for function in 0..FUNCTIONS {
        text += &format!("int step{function}(int *items, int count, int total) {{\n");
        for _ in 0..17 {
            let (number, operator) = (random.u32(..30), random.choice(["+", "-", "*", "/", "%", "^"]).unwrap());
            text += &match random.u8(..5) {
                0 => format!("    total = total {operator} items[{number}];\n"),
                1 => format!("    if (count > {number}) total += count {operator} 2;\n"),
                2 => format!("    for (int i = 0; i < count; i++) items[i] {operator}= {number};\n"),
                3 => format!("    printf(\"%d\\n\", total {operator} {number});\n"),
                _ => format!("    while (total > {number}) total = step0(items, count {operator} 1, total);\n"),
            };
        }
        text += "    return total;\n}\n";
    }
    text
}
