//! Programs that are alike.

mod class;
mod handed_out;
mod languages;
mod past;
mod people;

use crate::support::*;

const GRADE: &str = "grade class -p sum";
const NOTE: &str = "similarity stands out";

/// Shell functions that nothing calls, which are others for each seed.
fn functions(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for function in 0..3 {
        text += &format!("step{seed}_{function}() {{\n");
        for _ in 0..4 {
            let (a, b, operator) =
                (random.u32(2..999), random.u32(2..999), random.choice(["+", "-", "*", "%"]).unwrap());
            text += &match random.u8(..3) {
                0 => format!("  total=$((total {operator} {a} + {b}))\n"),
                1 => format!("  if [ $total -gt {a} ]; then total={b}; fi\n"),
                _ => format!("  for item in {a} {b}; do echo $((item {operator} {a})); done\n"),
            };
        }
        text += "}\n";
    }
    text
}

/// A right solution to `sum` that is long enough to tell.
fn program(seed: u64) -> String {
    functions(seed) + SUM_SH
}

fn copy_of(seed: u64) -> String {
    format!("# my own work\n{}", program(seed))
}

/// bob has ada's program, and cy another.
fn class() -> Folder {
    let folder = Folder::with_sum();
    folder.write("class/ada.sh", program(1)).write("class/bob.sh", copy_of(1)).write("class/cy.sh", program(2));
    folder
}

/// The rows of similarity.csv, as in `("ada bob", 1.0)`.
fn pairs(folder: &Folder) -> Vec<(String, f64)> {
    let sheet = folder.read("reports/similarity.csv");
    assert!(sheet.starts_with("problem,first,second,similarity\n"), "{sheet}");
    let rows = csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| (format!("{} {}", &row[1], &row[2]), row[3].parse().unwrap())).collect()
}

/// The pairs that are more than half alike, with commas between.
fn alike(folder: &Folder) -> String {
    let names: Vec<String> = pairs(folder).into_iter().filter(|pair| pair.1 > 0.5).map(|pair| pair.0).collect();
    names.join(", ")
}
