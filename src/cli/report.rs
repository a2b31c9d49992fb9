//! `juror report`: the reports again, from saved results and today's sheets.

use super::options::{ConfigOption, OutOption, RankingOption, SheetOptions};
use super::{Exit, changes, conclude, lock, output};
use crate::classroom::{Classroom, Markable};
use crate::config::Config;
use crate::files::same_place;
use crate::model::{Fault, Finding, Result};
use crate::os::CancelToken;
use crate::record::Record;
use crate::report::{documents, saved};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The results.json that `juror grade` wrote, or its folder [default: as --out]
    results: Option<PathBuf>,
    /// List whose verdicts and scores differ from those in this earlier results.json
    #[arg(long, value_name = "OLD", help_heading = "Reports")]
    since: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    ranking: RankingOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let config = arguments.config.load()?;
    let source = arguments.results.unwrap_or_else(|| arguments.out.path(&config).join(saved::FILE_NAME));
    if !source.exists() {
        return Err(Fault::at(&source, "there are no such results")
            .help("run `juror grade` first, or name the folder that it wrote to"));
    }
    // Results that cannot be read are no reason to make a folder.
    if !arguments.out.path(&config).is_dir() {
        saved::read(&source)?;
    }
    let out = arguments.out.create(&config)?;
    let _lock = lock::acquire(&out, cancel)?;
    let (mut results, earlier) = saved::read(&source)?.into_results();
    arguments.ranking.apply(&mut results)?;
    let old = arguments.since.as_deref().map(saved::read).transpose()?;
    let classroom = classroom(&results, &arguments.sheets, &config, &arguments.out)?;
    let folder = folder_with(&source);
    warn_of_sheets_left_behind(&folder, &classroom, &out);
    let has_documents = conclude::is_written(documents::keep_from(&[folder], &results, &out));
    let options = arguments.sheets.as_given(&config);
    let (grades, exit) = conclude::class(&results, &earlier, &classroom, &options, &out);
    if let Some((old, path)) = old.zip(arguments.since) {
        output::print(format!("\n{}", changes::list(&old.table, &grades.table, &path)));
    }
    Ok(exit.unless_unwritten(has_documents))
}

/// Warns of marks and comments that lie beside the results, where the reports go elsewhere.
fn warn_of_sheets_left_behind(folder: &Path, classroom: &Classroom, out: &Path) {
    let [marks, comments] = classroom.sheets_to_fill(out);
    let sheets = [
        ("marks", marks, "name the sheet with --marks, or its folder with --out"),
        ("comments", comments, "copy the sheet to that folder, or name its own with --out"),
    ];
    for (kind, used, help) in sheets {
        let beside = folder.join(format!("{kind}.csv"));
        if used.starts_with(out) && beside.exists() && !same_place(&beside, &used) {
            let finding = Finding::warning(format!("these {kind} do not count, as the reports go to another folder"));
            output::warn(&finding.file(&beside).help(help));
        }
    }
}

/// The folder that is named, or that holds the named file.
pub fn folder_with(results: &Path) -> PathBuf {
    if results.is_dir() { results.to_owned() } else { results.with_file_name("") }
}

/// The sheets, read against the problems of a saved record.
pub fn classroom(record: &Record, sheets: &SheetOptions, config: &Config, out: &OutOption) -> Result<Classroom> {
    let markable: Vec<Markable> = record.problems.iter().map(Markable::from).collect();
    sheets.read(config, &out.path(config), &markable)
}
