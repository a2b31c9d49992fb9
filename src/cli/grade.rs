//! `juror grade`: its options, and the order of its steps.

use super::options::{OutOption, RankingOption, RunOptions, SheetOptions};
use super::past::PastOption;
use super::stress::SearchOptions;
use super::workspace::Workspace;
use super::{Exit, conclude, dry_run, loading, lock, output, repeat, selection, similarity};
use crate::classroom::{Classroom, Markable};
use crate::commands::grade::{self, Part, Request};
use crate::config::Config;
use crate::contests::{self, Log};
use crate::model::{AttemptRule, CopyName, Fault, Problem, Result, Severity, Verdict};
use crate::os::CancelToken;
use crate::record::{EarlierGrades, Record, Shard};
use crate::report::{documents, saved, terminal};
use crate::uploads::{self, Class, ProblemNames};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a counterexample is searched for, for each program.
const DEFAULT_BUDGET: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// One program, a folder or archive whose entries are contestants, or a finished contest [default: from config.toml]
    submissions: Vec<PathBuf>,
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(long = "problem", short, value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Grade this contestant, and keep the earlier results of the others; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = "Grading a part")]
    only: Vec<String>,
    /// Run this case afresh and show it in detail, writing no reports; may be repeated
    #[arg(long = "case", value_name = "[PROBLEM/]CASE", help_heading = "Grading a part")]
    cases: Vec<String>,
    /// Grade the Ith of N parts, and write only results.json, for `juror merge`
    #[arg(long, value_name = "I/N", conflicts_with_all = ["only", "cases", "past"], help_heading = "Grading a part")]
    shard: Option<Shard>,
    /// Exit with 1 unless every submission is accepted
    #[arg(long)]
    require_accepted: bool,
    /// Show who handed in what, for which problem, and the files left unused; run nothing
    #[arg(long)]
    dry_run: bool,
    /// Seek a small failing input for every wrong, crashing or accepted submission; no score changes
    #[arg(long, conflicts_with = "cases", help_heading = "Seeking failing inputs")]
    counterexamples: bool,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    past: PastOption,
    #[command(flatten)]
    ranking: RankingOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
    #[command(flatten)]
    run: RunOptions,
}

/// What has been loaded for a run.
struct Loaded {
    problems: Vec<Problem>,
    class: Class,
    /// The paths that programs must not read, besides those of the problems.
    secrets: Vec<PathBuf>,
}

pub fn run(mut arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let mut config = arguments.run.config.load()?;
    config.contest.ranking = arguments.ranking.ranking.or(config.contest.ranking);
    config.out = Some(arguments.out.path(&config));
    let places =
        if arguments.submissions.is_empty() { config.submissions.clone() } else { arguments.submissions.clone() };
    if places.is_empty() {
        return Err(Fault::new("no submissions were named")
            .help("run `juror grade SUBMISSIONS --problem DIR`, or set `submissions` and `problems` in config.toml"));
    }
    if arguments.search.are_given() && !arguments.counterexamples {
        let fault = Fault::new("--seed and --budget steer the search for counterexamples");
        return Err(fault.help("add --counterexamples"));
    }
    arguments.past.find_years(&places, &arguments.out.path(&config))?;
    let workspace = Workspace::start(config, cancel)?;
    let config = &workspace.config;
    let mut loaded = match contests::read(&places, config, workspace.work())? {
        Some(log) => load_contest(&arguments, &workspace, log)?,
        None => load_class(&arguments, &workspace, places)?,
    };
    uploads::carry_over_outputs(&mut loaded.class, &loaded.problems);
    let out = arguments.out.path(config);
    arguments.only = selection::with_teammates(&arguments.only, &loaded.class, &out);
    selection::check_names(&arguments.only, &loaded.class)?;
    loaded.secrets.push(out);
    loaded.secrets.extend(arguments.past.past.iter().cloned());
    loaded.secrets.extend(arguments.sheets.paths(config));

    if arguments.dry_run {
        arguments.read_sheets(config, &loaded.problems)?;
        Ok(dry_run::show(&loaded.problems, &loaded.class))
    } else if arguments.cases.is_empty() {
        grade_class(&arguments, &workspace, &loaded)
    } else {
        run_cases(arguments, &workspace, &loaded)
    }
}

fn load_class(arguments: &Arguments, workspace: &Workspace, places: Vec<PathBuf>) -> Result<Loaded> {
    let config = &workspace.config;
    let mut problems = workspace.problems(&arguments.run, &arguments.problems, &places)?;
    let ranking = uploads::ranking_of_class(config, &problems);
    if ranking.is_some() {
        grade_every_attempt(&mut problems, AttemptRule::Last);
    }
    let names: Vec<_> = problems.iter().map(ProblemNames::from).collect();
    let mut class = uploads::load(&places, &names, config, workspace.work())?;
    // One program that is tried on a contest's problem needs no standings, unless they are asked for.
    if let Some(ranking) = ranking
        && (class.contestants.len() > 1 || config.contest.ranking.is_some())
    {
        class = uploads::add_contest(class, ranking, &problems, config)?;
    }
    Ok(Loaded { problems, class, secrets: places })
}

fn load_contest(arguments: &Arguments, workspace: &Workspace, log: Log) -> Result<Loaded> {
    let mut problems = workspace.problems_of(&log, &arguments.run, &arguments.problems)?;
    grade_every_attempt(&mut problems, AttemptRule::Best);
    let mut secrets = log.secrets.clone();
    secrets.extend(log.problems.iter().filter_map(|listed| listed.package.clone()));
    let class = uploads::load_contest(log, &problems, &workspace.config, workspace.work())?;
    Ok(Loaded { problems, class, secrets })
}

/// Standings need all attempts. `rule` says which of them gives the grade, where the settings do not.
fn grade_every_attempt(problems: &mut [Problem], rule: AttemptRule) {
    for problem in problems {
        problem.hand_in.graded_as.get_or_insert(rule);
    }
}

fn grade_class(arguments: &Arguments, workspace: &Workspace, loaded: &Loaded) -> Result<Exit> {
    let Loaded { problems, class, secrets } = loaded;
    let out = arguments.out.create(&workspace.config)?;
    let _lock = lock::acquire(&out, &workspace.cancel)?;
    let classroom = arguments.read_sheets(&workspace.config, problems)?;
    let only = &arguments.only;
    let (kept, earlier) = earlier_results(&out, only)?;
    let part = match arguments.shard {
        Some(shard) => Part::Shard(shard),
        None if only.is_empty() => Part::Whole,
        None => Part::Only { contestants: only, kept: kept.as_ref() },
    };
    let counterexamples =
        if arguments.counterexamples { Some(arguments.search.with_default_budget(DEFAULT_BUDGET)) } else { None };
    let request = Request { problems, class, part, counterexamples };
    let mut record =
        workspace.with_engine(&arguments.run, problems, secrets, |engine| grade::grade(engine, &request))?;
    repeat::fill_for_class(&mut record, &arguments.submissions, &arguments.problems);
    if !only.is_empty() {
        record.findings.extend(arguments.past.note_if_dropped(kept.as_ref()));
        record.complete_from(kept);
    }
    similarity::add_handed_out(&mut record, problems, &workspace.config);
    // Every shard lists the whole class, so one set of copies is enough.
    let keeps_documents = arguments.shard.is_none_or(|shard| shard.index == 1);
    let source_of = |copy: &CopyName| class.copy_sources.get(copy).cloned();
    let has_documents = !keeps_documents || conclude::is_written(documents::keep(&record, &out, source_of));
    let Some(classroom) = &classroom else {
        return Ok(arguments.exit_code(conclude::shard(&record, &out)?.unless_unwritten(has_documents), &record));
    };
    let teams = classroom.teams(&record, &earlier);
    compare_programs(&mut record, &teams, arguments, workspace, problems)?;
    let options = arguments.sheets.as_given(&workspace.config);
    let (grades, exit) = conclude::class(&record, &earlier, classroom, &options, &out);
    let exit = exit.unless_unwritten(has_documents);
    Ok(arguments.exit_code(exit, if only.is_empty() { &grades.table } else { &record }))
}

/// It fails only on a signal.
fn compare_programs(
    record: &mut Record,
    teams: &HashMap<String, String>,
    arguments: &Arguments,
    workspace: &Workspace,
    problems: &[Problem],
) -> Result<()> {
    loading::interruptibly(workspace.work(), &workspace.cancel, || {
        let names: Vec<_> = problems.iter().map(ProblemNames::from).collect();
        let past = arguments.past.read(&names, &workspace.config, workspace.work());
        similarity::compare(record, teams, past, &workspace.config, arguments.run.jobs);
        Ok(())
    })
}

fn run_cases(mut arguments: Arguments, workspace: &Workspace, loaded: &Loaded) -> Result<Exit> {
    let Loaded { problems, class, secrets } = loaded;
    let chosen = selection::cases(&arguments.cases, problems)?;
    let (mut narrowed, class) = selection::with_cases(problems, &chosen, class, &arguments.only);
    for (problem, chosen) in narrowed.iter_mut().zip(chosen.iter().filter(|chosen| !chosen.is_empty())) {
        // The cache has the timings that a derived limit came from.
        problem.limits = workspace.settled_limits(&arguments.run, problems, secrets, problem)?;
        selection::narrow(problem, chosen);
    }
    arguments.run.no_cache = true;
    let request = Request { problems: &narrowed, class: &class, part: Part::Whole, counterexamples: None };
    let record = workspace.with_engine(&arguments.run, problems, secrets, |engine| grade::grade(engine, &request))?;
    output::print(terminal::cases(&record));
    output::warn_all(record.findings.iter().filter(|finding| finding.severity == Severity::Error));
    Ok(arguments.exit_code(conclude::exit_of(&record, true), &record))
}

impl Arguments {
    /// `None` for a run that gives no grades. The sheets need not be on the machine that runs a shard.
    fn read_sheets(&self, config: &Config, problems: &[Problem]) -> Result<Option<Classroom>> {
        if self.shard.is_some() || !self.cases.is_empty() {
            return Ok(None);
        }
        let markable: Vec<_> = problems
            .iter()
            .map(|Problem { name, scoring, hand_in, .. }| Markable {
                name,
                rubric: &scoring.rubric,
                test_points: scoring.max_score,
                hand_in,
            })
            .collect();
        Ok(Some(self.sheets.read(config, &self.out.path(config), &markable)?))
    }

    /// `exit`, unless --require-accepted makes the run a failed check.
    fn exit_code(&self, exit: Exit, record: &Record) -> Exit {
        let mut graded =
            record.submissions.iter().filter(|one| self.only.is_empty() || self.only.contains(&one.contestant));
        let falls_short = self.require_accepted && graded.any(|one| one.verdict != Verdict::Accepted);
        if exit == Exit::Done && falls_short { Exit::CheckFailed } else { exit }
    }
}

/// The results in `out` that stay when `only` are graded again, and what is known from the grades there.
fn earlier_results(out: &Path, only: &[String]) -> Result<(Option<Record>, EarlierGrades)> {
    if only.is_empty() {
        return Ok((None, saved::earlier_grades(out)));
    }
    let Some(saved) = saved::earlier(out)? else { return Ok((None, EarlierGrades::default())) };
    let (results, earlier) = saved.into_results();
    Ok((results.without(only), earlier))
}
