//! `juror mark`: the report in a browser, with fields for marks and comments.

use super::options::{ConfigOption, OutOption, SheetOptions};
use super::{Exit, conclude, output};
use crate::classroom::{Classroom, Markable};
use crate::files;
use crate::marking::{Server, Session, SheetReader};
use crate::model::{Fault, Finding, Result, Severity, text};
use crate::os::CancelToken;
use crate::record::{EarlierGrades, GradeOptions, Record};
use crate::report::saved;
use std::io::{self, IsTerminal};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `juror grade` wrote to [default: as --out]
    #[arg(conflicts_with = "out")]
    reports: Option<PathBuf>,
    /// Listen on this port [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Start with numbers in place of the contestants' names
    #[arg(long)]
    hide_names: bool,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let config = arguments.config.load()?;
    let out = arguments.reports.as_deref().map_or_else(|| Ok(arguments.out.path(&config)), folder_of_results)?;
    let results_file = out.join(saved::FILE_NAME);
    if !results_file.exists() {
        let fault = Fault::at(&out, format!("there is no {} to mark", saved::FILE_NAME));
        return Err(fault.help("run `juror grade` first, or name the folder that it wrote to"));
    }
    let options = arguments.sheets.as_given(&config);
    let read_sheets = sheet_reader(arguments.config, arguments.sheets, out.clone());
    let session = Session::open(out.clone(), read_sheets)?;
    output::warn_all(session.grades().table.findings.iter().filter(|finding| finding.severity > Severity::Note));

    cancel.cancel_on_signals()?;
    let server = Server::start(session, arguments.port.unwrap_or(0), arguments.hide_names)?;
    output::print(server.address());
    output::remark("open this address to mark; all is saved as you enter it, and Ctrl-C stops");
    if !arguments.no_open {
        open_in_browser(&server.single_use_address());
    }

    let write_reports = |results: &Record, earlier: &EarlierGrades, classroom: &Classroom| {
        let (_, faults) = conclude::save(results, earlier, classroom, &options, &out);
        faults.into_iter().next().map_or(Ok(()), Err)
    };
    let mut undone_before = Vec::new();
    while !cancel.is_cancelled() {
        conclude::is_written(server.follow_sheets(&write_reports));
        let undone = server.undone_changes();
        if undone.iter().any(|change| !undone_before.contains(change)) {
            warn_of_undone(&undone);
        }
        undone_before = undone;
        thread::sleep(PAUSE);
    }
    let are_reports_current = conclude::is_written(server.finish(&write_reports));
    warn_of_undone(&server.undone_changes());
    if !are_reports_current {
        let help = format!("the marks are saved; run\n  {}", options.report_command(&results_file, &out));
        output::warn(&Finding::warning("the reports lack the last marks").help(help));
        return Ok(Exit::Incomplete);
    }
    output::remark(format!("reports are in {}", text::path(&out)));
    Ok(Exit::Done)
}

/// It lists them all, since they may stand nowhere else.
fn warn_of_undone(changes: &[String]) {
    if !changes.is_empty() {
        let (count, lines) = (text::count(changes.len(), "change"), changes.join("\n  "));
        let warning = Finding::warning(format!("the sheets lack {count} that you saved here:\n  {lines}"));
        output::warn(&warning.help("unless you meant that, put the newer sheet back or enter them again"));
    }
}

/// It reads the settings afresh, so that an extension that is granted meanwhile counts.
fn sheet_reader(config: ConfigOption, sheets: SheetOptions, out: PathBuf) -> SheetReader {
    Box::new(move |results, earlier| {
        let config = config.load()?;
        check_none_is_dropped(conclude::options_in(&out, earlier), &sheets.as_given(&config), &out)?;
        let markable: Vec<Markable> = results.problems.iter().map(Markable::from).collect();
        sheets.read(&config, &out, &markable)
    })
}

/// The folder, where its results.json is named, as for `juror report`.
fn folder_of_results(named: &Path) -> Result<PathBuf> {
    if !named.is_file() {
        return Ok(named.to_owned());
    }
    if !named.ends_with(saved::FILE_NAME) {
        return Err(
            Fault::at(named, "this is no folder of reports").help("name the folder that `juror grade` wrote to")
        );
    }
    Ok(files::folder_of(named).to_owned())
}

/// Refuses to go on without a sheet that the grades rest on, since the reports are written again unasked.
fn check_none_is_dropped(earlier: GradeOptions, given: &GradeOptions, out: &Path) -> Result<()> {
    let all = given.or(earlier);
    if all == *given {
        return Ok(());
    }
    let (with, without) = (all.mark_command(out), given.report_command(&out.join(saved::FILE_NAME), out));
    let (what, remedy) = match all.paths().find(|path| !Path::new(path).exists()) {
        Some(path) => (format!("{path}, which is not there"), "put it back,".to_owned()),
        None => ("sheets or settings that are not named now".to_owned(), format!("run\n  {with}")),
    };
    let fault = Fault::at(out, format!("these grades rest on {what}"));
    Err(fault.help(format!("{remedy}\nor, to do without from now on, first run\n  {without}")))
}

/// Only for someone at a desktop. If it fails, the printed address is left.
fn open_in_browser(address: &str) {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    if has_display && io::stdout().is_terminal() {
        let mut opener = Command::new("xdg-open");
        // In a group of its own, the browser outlasts the Ctrl-C that stops juror.
        opener.arg(address).process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        thread::spawn(move || opener.status());
    }
}
