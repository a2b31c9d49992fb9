use super::options::{OutOption, RunOptions, SheetOptions};
use super::{Exit, output, session::Session};
use crate::classroom::{Classroom, Markable};
use crate::model::{Fault, Finding, Result, Severity, Verdict, text};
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
    sheets: SheetOptions,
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
    let markable: Vec<_> = problems
        .iter()
        .map(|one| Markable { name: &one.name, rubric: &one.rubric, test_points: one.max_score })
        .collect();
    let classroom = arguments.sheets.read(&config, &arguments.out.path(&config), &markable)?;
    let class = load::submissions(places, &problems, &config.languages, session.work())?;
    if arguments.dry_run {
        return Ok(super::dry_run::show(&problems, &class));
    }
    let out = arguments.out.create(&config)?;
    let secrets = places.iter().cloned().chain([out.clone()]).chain(arguments.sheets.paths(&config)).collect();
    let mut record =
        session.run(&arguments.run, &config, &problems, secrets, |runner| runner.grade(&problems, &class))?;

    let exit = conclude(&mut record, &classroom, &out);
    let all_accepted = record.submissions.iter().all(|submission| submission.verdict == Verdict::Accepted);
    Ok(if exit == Exit::Done && arguments.require_accepted && !all_accepted { Exit::CheckFailed } else { exit })
}

/// Marks a record, saves its reports and shows it.
pub(super) fn conclude(record: &mut Record, classroom: &Classroom, out: &Path) -> Exit {
    let marked = classroom.apply(record);
    let mut is_saved = save(record, false, out);
    for fault in
        [marked.write_gradebook(out), marked.extend_marks_sheet(record, out)].into_iter().filter_map(Result::err)
    {
        output::warn(&fault.into());
        is_saved = false;
    }
    output::say(terminal::grades(record));
    record.findings.iter().chain(&terminal::unjudged(record)).chain(&marked.findings).for_each(output::warn);
    let pending = record.rows().iter().filter(|row| row.is_pending()).count();
    if pending > 0 {
        let (sheet, results) = (text::path(&classroom.marks_path(out)), text::path(&out.join("results.json")));
        let note = Finding::note(format!("marks are pending for {}", text::count(pending, "contestant")));
        output::warn(
            &note.help(format!("fill in {sheet}, then run `juror report {results} --out {}`", text::path(out))),
        );
    }
    if is_saved {
        output::remark(format!("reports are in {}", text::path(out)));
    }
    let tests_are_sound = record.findings.iter().all(|finding| finding.severity < Severity::Error);
    if is_saved && record.is_complete() && tests_are_sound { Exit::Done } else { Exit::Incomplete }
}

/// Says so when it fails, since the results can still be shown.
pub fn save(record: &Record, strict: bool, out: &Path) -> bool {
    report::write_all(record, strict, out).map_err(|fault| output::warn(&fault.into())).is_ok()
}
