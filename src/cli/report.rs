use super::options::{ConfigOption, OutOption, SheetOptions};
use super::{Exit, grade, output};
use crate::classroom::Markable;
use crate::model::{Finding, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The results.json that `juror grade` wrote
    results: PathBuf,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let mut record = crate::report::saved::read(&arguments.results)?;
    let problems = record.problems.iter();
    let markable: Vec<_> =
        problems.map(|one| Markable { name: &one.name, rubric: &one.rubric, test_points: one.test_points }).collect();
    let classroom = arguments.sheets.read(&config, &arguments.out.path(&config), &markable)?;
    let out = arguments.out.create(&config)?;
    let (beside, used) = (arguments.results.with_file_name("marks.csv"), classroom.marks_path(&out));
    if used.starts_with(&out) && beside.canonicalize().is_ok_and(|beside| used.canonicalize().ok() != Some(beside)) {
        let finding = Finding::warning("these marks do not count, as the reports go to another folder");
        output::warn(&finding.file(&beside).help("name the sheet with --marks, or its folder with --out"));
    }
    Ok(grade::conclude(&mut record, &classroom, &out))
}
