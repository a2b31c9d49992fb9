use super::options::{OutOption, RunOptions, SheetOptions};
use super::{Exit, cases, conclude, lock, output, repeat, selection, session::Session};
use crate::classroom::Markable;
use crate::config::Config;
use crate::model::{Contestant, Fault, Problem, Result, Severity, Verdict};
use crate::record::{EarlierGrades, Record, Shard};
use crate::report::saved;
use crate::runner::grade::Part;
use crate::uploads::{self, Class};
use std::cell::LazyCell;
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

pub fn run(mut arguments: Arguments) -> Result<Exit> {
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
        .map(|one| Markable { name: &one.name, rubric: &one.scoring.rubric, test_points: one.scoring.max_score })
        .collect();
    let out = arguments.out.path(&config);
    let names: Vec<_> = problems.iter().map(uploads::ProblemNames::from).collect();
    let class = uploads::load(places, &names, &config, session.work())?;
    let secrets = places.iter().cloned().chain([out.clone()]).chain(arguments.sheets.paths(&config)).collect();
    arguments.only = with_teammates(&arguments.only, &class, &out);
    selection::check_names(&arguments.only, &class)?;
    // The sheets need not be on the machine that runs a shard.
    let is_marked = arguments.shard.is_none() && arguments.cases.is_empty();
    if arguments.dry_run {
        if is_marked {
            arguments.sheets.read(&config, &out, &markable)?;
        }
        return Ok(super::dry_run::show(&problems, &class));
    }
    if !arguments.cases.is_empty() {
        return run_cases(arguments, &config, &session, &problems, &class, secrets);
    }
    arguments.out.create(&config)?;
    let _lock = lock::acquire(&out)?;
    let classroom = is_marked.then(|| arguments.sheets.read(&config, &out, &markable)).transpose()?;
    let only = &arguments.only;
    let (kept, earlier) = earlier_results(&out, only)?;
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
    let Some(classroom) = &classroom else {
        return Ok(arguments.with_demands(conclude::shard(&record, &out)?, &record));
    };
    let (grades, exit) = conclude::class(&record, &earlier, classroom, &arguments.sheets, &out);
    Ok(arguments.with_demands(exit, if only.is_empty() { &grades.table } else { &record }))
}

impl Arguments {
    fn with_demands(&self, exit: Exit, record: &Record) -> Exit {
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

/// The contestants to grade for the people in `names`: an author stands for their team's upload, and for all who
/// share it.
fn with_teammates(names: &[String], class: &Class, out: &Path) -> Vec<String> {
    let earlier = LazyCell::new(|| saved::earlier_grades(out));
    let mut chosen = Vec::new();
    for name in names {
        match class.contestants.iter().find(|contestant| contestant.name == *name) {
            Some(Contestant { team: Some(team), .. }) => {
                let authors = class.contestants.iter().filter(|other| other.team.as_ref() == Some(team));
                chosen.extend(authors.map(|author| author.name.clone()));
            }
            Some(_) => chosen.push(name.clone()),
            None => {
                let grade = earlier.submissions.iter().find(|one| one.contestant == *name);
                chosen.push(grade.and_then(|grade| grade.marking.upload_of.clone()).unwrap_or_else(|| name.clone()));
            }
        }
    }
    chosen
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
        if problem.limits.time_rule.derive {
            problem.limits.run =
                session.run(&arguments.run, config, problems, secrets.clone(), |runner| runner.limits(problem))?;
            problem.limits.time_rule.derive = false;
        }
        selection::narrow(problem, chosen);
    }
    arguments.run.no_cache = true;
    let record = session
        .run(&arguments.run, config, problems, secrets, |runner| runner.grade(&narrowed, &class, Part::Whole))?;
    output::say(cases::show(&record));
    record.findings.iter().filter(|finding| finding.severity == Severity::Error).for_each(output::warn);
    Ok(arguments.with_demands(conclude::exit_of(&record, true), &record))
}
