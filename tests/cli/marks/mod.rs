//! Rubrics, rosters, deadlines and gradebooks.

mod gradebooks;
mod outputs;
mod people;
mod sheet;

use crate::support::*;
use serde_json::Value;

const REPORT: &str = "report reports/results.json";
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
