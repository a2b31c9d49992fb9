//! `juror total`: one sheet for a term.

use super::options::ConfigOption;
use super::{Exit, conclude, output};
use crate::classroom::term::{self, Assignment, Rules, Source, Weight};
use crate::files::{folder_of, name_of, same_place};
use crate::model::{Context, Fault, Result, Severity, text};
use crate::report::{self, saved};
use std::fs;
use std::path::{Path, PathBuf};

const SHEET_FILE: &str = "term.csv";

#[derive(clap::Args)]
pub struct Arguments {
    /// Each assignment's reports folder, or its results.json
    #[arg(required = true)]
    reports: Vec<PathBuf>,
    /// What each assignment is worth, as in `20,20,60` or `hw1=20,hw2=20,exam=60` [default: its points]
    #[arg(long, alias = "weight", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    weights: Vec<Weight>,
    /// Leave out of each total the N assignments that lower it most
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    drop_lowest: usize,
    /// The class list for the term, which settles who is who
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Write the sheet to this .csv file, or as term.csv into this folder
    #[arg(long, value_name = "PATH", default_value = SHEET_FILE)]
    out: PathBuf,
    #[command(flatten)]
    config: ConfigOption,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let roster = arguments.roster.as_deref().or(config.roster.as_deref());
    let sources = term::locate(&arguments.reports)?;
    let out = sheet_path(&arguments.out)?;
    check_replaces_no_input(&out, roster, &sources)?;
    let assignments: Vec<Assignment> = sources.into_iter().map(read).collect::<Result<_>>()?;
    let rules = Rules { weights: &arguments.weights, drop_count: arguments.drop_lowest, roster };
    let (sheet, findings) = term::total(&assignments, &rules)?;

    fs::create_dir_all(folder_of(&out)).cannot("write", &out)?;
    let is_saved = conclude::is_written(report::term::write(&sheet, &out));
    output::print(report::term::table(&sheet));
    output::warn_all(&findings);
    if is_saved {
        output::remark(format!("the sheet is in {}", text::path(&out)));
    }
    let is_complete = findings.iter().all(|finding| finding.severity < Severity::Error);
    Ok(if is_saved && is_complete { Exit::Done } else { Exit::Incomplete })
}

fn read(source: Source) -> Result<Assignment> {
    let saved = saved::read(&source.results)?;
    let options = conclude::options_in(folder_of(&source.results), &saved.earlier);
    let mut changed = term::changed_inputs(&source, &options);
    changed.retain(|path| !report::term::is_term_sheet(path));
    Ok(Assignment::new(source, &saved.table, &saved.earlier.derivation, options, changed))
}

fn sheet_path(out: &Path) -> Result<PathBuf> {
    match out.extension() {
        _ if out.is_dir() => Ok(out.join(SHEET_FILE)),
        None => Ok(out.join(SHEET_FILE)),
        Some(extension) if extension.eq_ignore_ascii_case("csv") => Ok(out.to_owned()),
        Some(_) => {
            Err(Fault::at(out, "the sheet is written as CSV").help("give --out a name that ends in .csv, or a folder"))
        }
    }
}

/// Only an earlier sheet of this command may be replaced.
fn check_replaces_no_input(out: &Path, roster: Option<&Path>, sources: &[Source]) -> Result<()> {
    let is_among_reports = sources.iter().any(|source| same_place(folder_of(&source.results), folder_of(out)));
    let what = if roster.is_some_and(|roster| same_place(roster, out)) {
        "the sheet would replace the roster"
    } else if is_among_reports && term::is_reserved_name(&name_of(out)) {
        "this name belongs to one of the assignment's own sheets"
    } else if out.metadata().is_ok_and(|file| file.len() > 0) && !report::term::is_term_sheet(out) {
        "the sheet would replace this file, which is not as `juror total` writes it"
    } else {
        return Ok(());
    };
    Err(Fault::at(out, what).help("choose another --out"))
}
