//! `juror total`.

mod inputs;
mod open;
mod people;
mod sums;

use crate::support::*;

const TWO: &str = "total hw1/reports hw2/reports";
const THREE: &str = "total hw1/reports hw2/reports hw3/reports";
const RUBRIC: &str = "[[rubric]]\nname = \"description\"\npoints = 2\n";

/// Writes an assignment's uploads, each by its path without `.sh`, and the number of cases of `sum` that it passes.
fn hand_in(folder: &Folder, assignment: &str, uploads: &[(&str, usize)]) {
    for (name, passed) in uploads {
        let limit = [0, 1, 5, 100][*passed];
        let program = format!("read a b; if [ $a -le {limit} ]; then echo $((a + b)); else echo 0; fi\n");
        folder.write(&format!("{assignment}/class/{name}.sh"), program);
    }
}

fn grade_with(folder: &Folder, assignment: &str, options: &str) -> Ran {
    folder.juror(&format!("grade {assignment}/class -p sum --out {assignment}/reports {options}"))
}

#[track_caller]
fn grade(folder: &Folder, assignment: &str, uploads: &[(&str, usize)]) {
    hand_in(folder, assignment, uploads);
    grade_with(folder, assignment, "").exits(0);
}

/// A folder in which `hw1`, `hw2` and so on are graded.
#[track_caller]
fn term(assignments: &[&[(&str, usize)]]) -> Folder {
    let folder = Folder::with_sum();
    for (number, uploads) in (1..).zip(assignments) {
        grade(&folder, &format!("hw{number}"), uploads);
    }
    folder
}

/// The rows of term.csv, each with its name and the cells under these headings.
#[track_caller]
fn sheet(folder: &Folder, headings: &[&str]) -> Vec<String> {
    let text = folder.read("term.csv");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let columns: Vec<usize> =
        headings.iter().map(|wanted| header.iter().position(|one| one == *wanted).expect(wanted)).collect();
    let shown = |row: csv::StringRecord| {
        format!("{}: {}", &row[0], columns.iter().map(|&column| &row[column]).collect::<Vec<_>>().join(", "))
    };
    reader.records().map(|row| shown(row.unwrap())).collect()
}

/// The scores and totals of a term of two assignments.
#[track_caller]
fn scores(folder: &Folder) -> Vec<String> {
    sheet(folder, &["hw1", "hw2", "total"])
}
