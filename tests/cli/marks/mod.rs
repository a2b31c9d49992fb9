//! Rubrics, rosters, deadlines and gradebooks.

mod absence;
mod comments;
mod documents;
mod gradebooks;
mod lateness;
mod names;
mod outputs;
mod people;
mod released;
mod resubmissions;
mod served;
mod sheet;
mod sizes;
mod teams;

use crate::support::*;
use serde_json::Value;

const REPORT: &str = "report reports/results.json";
const GRADE: &str = "grade class -p sum";
const WRONG_SH: &str = "echo 0\n";
const RUBRIC: &str = "[[rubric]]\nname = \"description\"\npoints = 2\n";

/// Grades a class in which everyone earns the tests' 3 points.
fn graded(names: &[&str], settings: &str) -> Folder {
    let folder = Folder::with_sum();
    folder.write("sum/problem.toml", settings);
    for name in names {
        folder.write(&format!("class/{name}.sh"), SUM_SH);
    }
    folder.graded("grade class -p sum");
    folder
}

fn edit_results(folder: &Folder, edit: impl FnOnce(&mut Value)) {
    let mut results = folder.results().0;
    edit(&mut results);
    folder.write("reports/results.json", results.to_string());
}

/// The rows of grades.csv after `juror report` with these options.
#[track_caller]
fn reported(folder: &Folder, options: &str) -> String {
    folder.juror(&format!("{REPORT} {options}")).exits(0);
    folder.read("reports/grades.csv").split_once('\n').unwrap().1.to_owned()
}

/// The cells of a CSV file under one heading, with commas between them.
#[track_caller]
fn column(folder: &Folder, file: &str, heading: &str) -> String {
    let text = folder.read(file);
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let at = reader.headers().unwrap().iter().position(|one| one == heading).expect(heading);
    reader.records().map(|row| row.unwrap()[at].to_owned()).collect::<Vec<_>>().join(",")
}

/// Types into the marks sheet that juror wrote.
#[track_caller]
fn enter(folder: &Folder, contestant: &str, heading: &str, content: &str) {
    let text = folder.read("reports/marks.csv");
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut rows: Vec<Vec<String>> =
        reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect();
    let at = rows[0].iter().position(|one| one == heading).expect(heading);
    rows.iter_mut().find(|row| row[0] == contestant).expect(contestant)[at] = content.to_owned();
    let mut writer = csv::Writer::from_path(folder.path("reports/marks.csv")).unwrap();
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
}

/// The rows of grades.csv, each with only its name and its total.
fn totals(folder: &Folder) -> String {
    let text = folder.read("reports/grades.csv");
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| format!("{}: {}", &row[0], &row[row.len() - 1])).collect::<Vec<_>>().join("; ")
}
