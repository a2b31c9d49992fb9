//! `verify` of a whole contest, beside problemtools.

use crate::support::{Bench, JUROR, seconds};
use std::{env, fs};

/// Names a folder of ICPC packages, such as a checkout of Kodsport/kth-challenge-2014.
const CONTEST_VARIABLE: &str = "JUROR_BENCH_CONTEST";

/// Both check all but the statements, with two jobs. A real contest need not pass, so no exit code counts.
pub fn beside_problemtools() {
    let (Some(contest), Ok(_)) = (env::var_os(CONTEST_VARIABLE), which::which("verifyproblem")) else {
        println!("not measured: it needs a contest's folder in {CONTEST_VARIABLE}, and `pip install problemtools`");
        return;
    };
    let bench = Bench::new();
    let contest = fs::canonicalize(contest).unwrap();
    let folders = fs::read_dir(&contest).unwrap().map(|entry| entry.unwrap().path());
    let problems: Vec<_> = folders.filter(|folder| folder.join("problem.yaml").exists()).collect();
    let theirs = seconds(|| {
        for problem in &problems {
            let options = "-p config validators graders data submissions -j 2 --";
            bench.command("verifyproblem", options).arg(problem).status().unwrap();
        }
    });
    let ours = seconds(|| _ = bench.command(JUROR, "verify -j2").arg(&contest).status().unwrap());
    let results = bench.results();
    assert_eq!(results["problems"].as_array().unwrap().len(), problems.len());
    let solutions = results["submissions"].as_array().unwrap().len();
    println!("{} problems, {solutions} solutions", problems.len());
    println!("problemtools {theirs:.1} s, juror {ours:.1} s: {:.2} of its time", ours / theirs);
}
