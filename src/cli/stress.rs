//! `juror stress`: its options, and what becomes of a counterexample.

use super::options::{OutOption, RunOptions};
use super::workspace::Workspace;
use super::{Exit, output};
use crate::commands::stress::{self, ClassProgram, Failure, Found, SearchSettings, UnusableInputs};
use crate::files::write_bytes_atomically;
use crate::model::{Fault, Finding, Problem, Result, Submission, text, units::Size, units::Time};
use crate::os::CancelToken;
use crate::programs;
use crate::report::terminal;
use crate::uploads::{self, ProblemNames};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// One program
    submission: PathBuf,
    /// The problem's folder [default: from config.toml]
    #[arg(long, short, value_name = "PROBLEM")]
    problem: Option<PathBuf>,
    /// Submissions whose accepted programs stand in for a generator [default: from config.toml]
    #[arg(long, value_name = "SUBMISSIONS")]
    class: Vec<PathBuf>,
    /// Add the input to the problem as a new case
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Seeking failing inputs")]
pub struct SearchOptions {
    /// Decides which inputs are generated [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search for each program [default: 10s for stress, 2s for --counterexamples]
    #[arg(long, value_name = "TIME")]
    budget: Option<Time>,
}

impl SearchOptions {
    pub fn are_given(&self) -> bool {
        self.seed.is_some() || self.budget.is_some()
    }

    pub fn with_default_budget(&self, default: Duration) -> SearchSettings {
        SearchSettings { seed: self.seed.unwrap_or(1), budget: self.budget.map_or(default, |time| time.0) }
    }
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.run.config.load()?, cancel)?;
    let places = std::slice::from_ref(&arguments.submission);
    let problems = workspace.problems(&arguments.run, arguments.problem.as_slice(), places)?;
    let problem = choose(&problems, &arguments.submission)?;
    if arguments.save && problem.tests.cases[0].input.starts_with(workspace.work()) {
        return Err(Fault::new("a case cannot be added to an archive").help("unpack it, or leave out --save"));
    }
    let program = programs::solution_at(
        &arguments.submission,
        &problem.names(),
        &workspace.config.languages,
        &problem.admission,
    )?;
    let out = arguments.out.create(&workspace.config)?;
    let settings = arguments.search.with_default_budget(DEFAULT_BUDGET);
    let class = load_class(&arguments, &workspace, &problems, problem)?;
    let secrets = [&[out.clone(), arguments.submission.clone()], &arguments.class[..]].concat();
    let found = workspace.with_engine(&arguments.run, &problems, &secrets, |engine| {
        stress::stress(engine, problem, &program, &ClassProgram::of(&class), settings)
    })?;

    output::warn_all(&found.doubts);
    let files = ["counterexample.in", "counterexample.ans"].map(|name| out.join(name));
    let (Some(failure), Some((origin, size))) = (&found.counterexample, &found.origin) else {
        // Those of an earlier search would pass for this one's.
        for file in files {
            let _ = fs::remove_file(file);
        }
        return Ok(without_counterexample(found));
    };
    output::print(terminal::counterexample(&failure.shown(), ""));
    output::remark(format!("shrunk from {origin}: {} to {}", Size(*size as u64), Size(failure.input.len() as u64)));
    if found.is_cut_short {
        let note = Finding::note("the time ran out while shrinking");
        output::warn(&note.help("a larger --budget may find a smaller input"));
    }
    let mut destinations = vec![files];
    if arguments.save {
        match problem.tests.cases.iter().find(|case| fs::read(&case.input).is_ok_and(|input| input == failure.input)) {
            Some(case) => output::remark(format!("not added, since it is case {} already", case.name)),
            None => destinations.push(new_case(problem, &failure.input)),
        }
    }
    for [input, answer] in destinations {
        write_case(failure, &input, &answer)?;
    }
    // The new case may be in no group.
    if arguments.save
        && let Err(fault) = workspace.problems(&arguments.run, arguments.problem.as_slice(), places)
    {
        output::warn(&fault.within("with the new case, the problem does not load").into());
    }
    Ok(Exit::CheckFailed)
}

/// The class's submissions to `problem`, unless its generator makes them needless.
fn load_class(
    arguments: &Arguments,
    workspace: &Workspace,
    problems: &[Problem],
    problem: &Problem,
) -> Result<Vec<Submission>> {
    let places = if arguments.class.is_empty() { &workspace.config.submissions } else { &arguments.class };
    if places.is_empty() || stress::has_generator(problem) {
        return Ok(Vec::new());
    }
    let names: Vec<_> = problems.iter().map(ProblemNames::from).collect();
    let mut submissions = match uploads::load(places, &names, &workspace.config, workspace.work()) {
        Ok(class) => class.submissions,
        // config.toml may name a class that has yet to hand in.
        Err(_) if arguments.class.is_empty() => Vec::new(),
        Err(fault) => return Err(fault),
    };
    submissions.retain(|one| problems[one.problem].name == problem.name);
    Ok(submissions)
}

fn write_case(failure: &Failure, input: &Path, answer: &Path) -> Result<()> {
    // An input without its answer would be a broken case.
    write_bytes_atomically(answer, &failure.answer)?;
    write_bytes_atomically(input, &failure.input)?;
    output::remark(format!("wrote {} and its .ans", text::path(input)));
    Ok(())
}

fn without_counterexample(Found { tried, unusable, unsteady_on, .. }: Found) -> Exit {
    if let Some(case) = unsteady_on {
        output::say(format!("it failed case {case}, but passed it on a second run: it does not always do the same"));
        return Exit::CheckFailed;
    }
    output::say(format!("no failing input: it passes every case and {}", text::count(tried, "generated input")));
    let Some(UnusableInputs { count, last_reason }) = unusable else { return Exit::Done };
    let message =
        format!("{} could not be used, the last because: {last_reason}", text::count(count, "generated input"));
    output::warn(&Finding::warning(message).help("check the generator, the validator and the reference"));
    if count > tried { Exit::Incomplete } else { Exit::Done }
}

/// Of several problems, the one that the program's path names.
fn choose<'a>(problems: &'a [Problem], program: &Path) -> Result<&'a Problem> {
    let stem = program.with_extension("");
    let parts: Vec<String> = stem.iter().map(|part| text::simplified(&part.to_string_lossy())).collect();
    let mut named: Vec<&Problem> = problems.iter().collect();
    if named.len() > 1 {
        named.retain(|problem| problem.names().iter().any(|name| parts.contains(&text::simplified(name))));
    }
    match named[..] {
        [problem] => Ok(problem),
        _ => Err(Fault::at(program, "its name does not say which problem it is for").help("name one with --problem")),
    }
}

/// The paths of a new case: beside the last one, and named by its content, so that saving twice adds it once.
fn new_case(problem: &Problem, input: &[u8]) -> [PathBuf; 2] {
    let last = &problem.tests.cases[problem.tests.cases.len() - 1].input;
    let folder = match last.parent() {
        Some(folder) if last.extension().is_some_and(|extension| extension == "in") => folder,
        _ => &problem.folder,
    };
    ["in", "ans"].map(|extension| folder.join(format!("stress-{}.{extension}", &blake3::hash(input).to_hex()[..8])))
}
