use super::options::{ConfigOption, OutOption, SheetOptions};
use super::{Exit, changes, grade, output};
use crate::classroom::{Classroom, Markable};
use crate::config::Config;
use crate::model::{Finding, Result};
use crate::record::Record;
use crate::report::saved;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The results.json that `juror grade` wrote
    results: PathBuf,
    /// List whose verdicts and scores differ from those in this earlier results.json
    #[arg(long, value_name = "OLD")]
    since: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let mut record = saved::read(&arguments.results)?;
    let old = arguments.since.as_deref().map(saved::read).transpose()?;
    if arguments.sheets.lists_class(&config) {
        record.list_ungraded();
    }
    let classroom = classroom(&record, &arguments.sheets, &config, &arguments.out)?;
    let out = arguments.out.create(&config)?;
    let (beside, used) = (arguments.results.with_file_name("marks.csv"), classroom.marks_path(&out));
    if used.starts_with(&out) && beside.canonicalize().is_ok_and(|beside| used.canonicalize().ok() != Some(beside)) {
        let finding = Finding::warning("these marks do not count, as the reports go to another folder");
        output::warn(&finding.file(&beside).help("name the sheet with --marks, or its folder with --out"));
    }
    let exit = grade::conclude(&mut record, &classroom, &arguments.sheets, &out);
    if let Some((old, path)) = old.zip(arguments.since) {
        output::say(format!("\n{}", changes::list(&old, &record, &path)));
    }
    Ok(exit)
}

/// The sheets, read against the problems of a saved record.
pub fn classroom(record: &Record, sheets: &SheetOptions, config: &Config, out: &OutOption) -> Result<Classroom> {
    let problems = record.problems.iter();
    let markable: Vec<_> =
        problems.map(|one| Markable { name: &one.name, rubric: &one.rubric, test_points: one.test_points }).collect();
    sheets.read(config, &out.path(config), &markable)
}
