use super::options::{OutOption, RunOptions};
use super::{Exit, output, session::Session};
use crate::model::{Fault, Result, Verdict, text};
use crate::record::Record;
use crate::{load, report, report::terminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// One program, or a folder whose entries are contestants [default: from config.toml]
    submissions: Vec<PathBuf>,
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(long = "problem", short, value_name = "DIR")]
    problems: Vec<PathBuf>,
    /// Exit with 1 unless every submission is accepted
    #[arg(long)]
    require_accepted: bool,
    /// Show who handed in what, for which problem, and the files left unused; run nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.run.config.load()?;
    let places = if arguments.submissions.is_empty() { &config.submissions } else { &arguments.submissions };
    if places.is_empty() {
        return Err(Fault::new("no submissions were named")
            .help("run `juror grade SUBMISSIONS --problem DIR`, or set `submissions` and `problems` in config.toml"));
    }
    let session = Session::start()?;
    let problems = arguments.run.problems(&arguments.problems, places, &config, session.work())?;
    let class = load::submissions(places, &problems, &config.languages, session.work())?;
    if arguments.dry_run {
        return Ok(super::dry_run::show(&problems, &class));
    }
    let out = arguments.out.create(&config)?;
    let secrets = places.iter().cloned().chain([out.clone()]).collect();
    let record = session.run(&arguments.run, &config, &problems, secrets, |runner| runner.grade(&problems, &class))?;

    let is_saved = save(&record, false, &out);
    output::say(terminal::grades(&record));
    record.findings.iter().chain(&terminal::unjudged(&record)).for_each(output::warn);
    if is_saved {
        output::remark(format!("reports are in {}", text::path(&out)));
    }
    let all_accepted = record.submissions.iter().all(|submission| submission.verdict == Verdict::Accepted);
    let tests_are_sound = record.findings.iter().all(|finding| finding.severity < crate::model::Severity::Error);
    Ok(match () {
        () if !is_saved || !record.is_complete() || !tests_are_sound => Exit::Incomplete,
        () if arguments.require_accepted && !all_accepted => Exit::CheckFailed,
        () => Exit::Done,
    })
}

/// Says so when it fails, since the results can still be shown.
pub fn save(record: &Record, strict: bool, out: &Path) -> bool {
    report::write_all(record, strict, out).map_err(|fault| output::warn(&fault.into())).is_ok()
}
