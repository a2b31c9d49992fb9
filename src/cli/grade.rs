use super::options::{OutOption, RunOptions, SheetOptions};
use super::{Exit, cases, output, repeat, selection, session::Session};
use crate::classroom::{Classroom, Markable};
use crate::config::Config;
use crate::model::{Fault, Finding, Problem, Result, Severity, Verdict, text};
use crate::record::{Record, Shard};
use crate::runner::grade::Part;
use crate::{load, load::Class, report, report::saved, report::terminal};
use std::path::{Path, PathBuf};

const BUDGET_EACH: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// One program, or a folder or archive whose entries are contestants [default: from config.toml]
    submissions: Vec<PathBuf>,
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(long = "problem", short, value_name = "DIR")]
    problems: Vec<PathBuf>,
    /// Grade this contestant, and keep the earlier results of the others; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    only: Vec<String>,
    /// Run this case afresh and show it in detail, writing no reports; may be repeated
    #[arg(long = "case", value_name = "[PROBLEM/]CASE")]
    cases: Vec<String>,
    /// Grade the Ith of N parts, and write only results.json, for `juror merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["only", "cases"])]
    shard: Option<Shard>,
    /// Exit with 1 unless every submission is accepted
    #[arg(long)]
    require_accepted: bool,
    /// Show who handed in what, for which problem, and the files left unused; run nothing
    #[arg(long)]
    dry_run: bool,
    /// Seek a small failing input for every wrong, crashing or accepted submission; no score changes
    #[arg(long, conflicts_with = "cases")]
    counterexamples: bool,
    #[command(flatten)]
    hunt: super::stress::HuntOptions,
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
    if arguments.hunt.are_given() && !arguments.counterexamples {
        return Err(
            Fault::new("--seed and --budget steer the search for counterexamples").help("add --counterexamples")
        );
    }
    let session = Session::start()?;
    let problems = arguments.run.problems(&arguments.problems, places, &config, session.work())?;
    let markable: Vec<_> = problems
        .iter()
        .map(|one| Markable { name: &one.name, rubric: &one.rubric, test_points: one.max_score })
        .collect();
    let out = arguments.out.path(&config);
    // The sheets need not be on the machine that runs a shard.
    let is_marked = arguments.shard.is_none() && arguments.cases.is_empty();
    let classroom = is_marked.then(|| arguments.sheets.read(&config, &out, &markable)).transpose()?;
    let class = load::submissions(places, &problems, &config.languages, session.work())?;
    selection::check_names(&arguments.only, &class)?;
    if arguments.dry_run {
        return Ok(super::dry_run::show(&problems, &class));
    }
    let secrets = places.iter().cloned().chain([out.clone()]).chain(arguments.sheets.paths(&config)).collect();
    if !arguments.cases.is_empty() {
        return run_cases(arguments, &config, &session, &problems, &class, secrets);
    }
    arguments.out.create(&config)?;
    let only = &arguments.only;
    let kept = if only.is_empty() { None } else { saved::earlier(&out)?.and_then(|earlier| earlier.without(only)) };
    let part = match arguments.shard {
        Some(shard) => Part::Shard(shard),
        None if only.is_empty() => Part::Whole,
        None => Part::Only { contestants: only, kept: kept.as_ref() },
    };
    let mut record = session.run(&arguments.run, &config, &problems, secrets, |runner| {
        let mut record = runner.grade(&problems, &class, part)?;
        if arguments.counterexamples {
            runner.add_counterexamples(
                &problems,
                &class.submissions,
                &mut record,
                arguments.hunt.with_default_budget(BUDGET_EACH),
            )?;
        }
        Ok(record)
    })?;
    repeat::fill_for_class(&mut record, &arguments.submissions, &arguments.problems);
    if !only.is_empty() {
        record.complete_from(kept);
    }
    if arguments.sheets.lists_class(&config) {
        record.list_ungraded();
    }
    let exit = match &classroom {
        Some(classroom) => conclude(&mut record, classroom, &arguments.sheets, &out),
        None => conclude_shard(&record, &out)?,
    };
    Ok(arguments.with_demands(exit, &record))
}

impl Arguments {
    fn with_demands(&self, exit: Exit, record: &Record) -> Exit {
        let mut graded =
            record.submissions.iter().filter(|one| self.only.is_empty() || self.only.contains(&one.contestant));
        let falls_short = self.require_accepted && graded.any(|one| one.verdict != Verdict::Accepted);
        if exit == Exit::Done && falls_short { Exit::CheckFailed } else { exit }
    }
}

fn run_cases(
    mut arguments: Arguments,
    config: &Config,
    session: &Session,
    problems: &[Problem],
    class: &Class,
    secrets: Vec<PathBuf>,
) -> Result<Exit> {
    let chosen = selection::cases(&arguments.cases, problems)?;
    let (mut narrowed, class) = selection::with_cases(problems, &chosen, class, &arguments.only);
    for (problem, chosen) in narrowed.iter_mut().zip(chosen.iter().filter(|chosen| !chosen.is_empty())) {
        // A derived limit rests on all cases, and the cache has the timings that it came from.
        if problem.time_rule.derive {
            problem.limits =
                session.run(&arguments.run, config, problems, secrets.clone(), |runner| runner.limits(problem))?;
            problem.time_rule.derive = false;
        }
        selection::narrow(problem, chosen);
    }
    arguments.run.no_cache = true;
    let record = session
        .run(&arguments.run, config, problems, secrets, |runner| runner.grade(&narrowed, &class, Part::Whole))?;
    output::say(cases::show(&record));
    record.findings.iter().filter(|finding| finding.severity == Severity::Error).for_each(output::warn);
    Ok(arguments.with_demands(exit_of(&record, true), &record))
}

/// Shows no table, since its totals would lack what other shards hold.
fn conclude_shard(record: &Record, out: &Path) -> Result<Exit> {
    saved::keep_grades(out, "each shard")?.iter().for_each(output::warn);
    let is_saved = saved::write(record, out).map_err(|fault| output::warn(&fault.into())).is_ok();
    record.findings.iter().chain(&terminal::unjudged(record)).for_each(output::warn);
    if let Some(shard) = record.shard.filter(|_| is_saved) {
        let (held, path) = (text::count(record.submissions.len(), "submission"), text::path(&out.join("results.json")));
        output::say(format!("shard {shard}: {held} in {path}; sandbox: {}", record.sandbox));
    }
    Ok(exit_of(record, is_saved))
}

/// Marks a record, saves its reports and shows it.
pub(super) fn conclude(record: &mut Record, classroom: &Classroom, sheets: &SheetOptions, out: &Path) -> Exit {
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
        let words = [vec![results, "--out".to_owned(), text::path(out)], sheets.as_arguments()].concat();
        let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        let note = Finding::note(format!("marks are pending for {}", text::count(pending, "contestant")));
        output::warn(&note.help(format!("fill in {sheet}, then run\n  juror report {words}")));
    }
    if is_saved {
        output::remark(format!("reports are in {}", text::path(out)));
    }
    exit_of(record, is_saved)
}

fn exit_of(record: &Record, is_saved: bool) -> Exit {
    let tests_are_sound = record.findings.iter().all(|finding| finding.severity < Severity::Error);
    if is_saved && record.is_complete() && tests_are_sound { Exit::Done } else { Exit::Incomplete }
}

/// Says so when it fails, since the results can still be shown.
pub fn save(record: &Record, strict: bool, out: &Path) -> bool {
    report::write_all(record, strict, out).map_err(|fault| output::warn(&fault.into())).is_ok()
}
