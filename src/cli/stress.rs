use super::options::{OutOption, RunOptions};
use super::{Exit, output, session::Session};
use crate::files::write_bytes_atomically;
use crate::model::{Fault, Finding, Problem, Result, text, units::Size, units::Time};
use crate::report::counterexample;
use crate::runner::stress::Hunt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// One program
    submission: PathBuf,
    /// The problem's folder [default: from config.toml]
    #[arg(long, short, value_name = "DIR")]
    problem: Option<PathBuf>,
    /// Add the input to the problem as a new case
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    hunt: HuntOptions,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(clap::Args)]
pub struct HuntOptions {
    /// Decides which inputs are generated [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search for each program [default: 10s for stress, 2s for --counterexamples]
    #[arg(long, value_name = "TIME")]
    budget: Option<Time>,
}

impl HuntOptions {
    pub fn are_given(&self) -> bool {
        self.seed.is_some() || self.budget.is_some()
    }

    pub fn with_default_budget(&self, default: Duration) -> Hunt {
        Hunt { seed: self.seed.unwrap_or(1), budget: self.budget.map_or(default, |time| time.0) }
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.run.config.load()?;
    let session = Session::start()?;
    let places = std::slice::from_ref(&arguments.submission);
    let problems = arguments.run.problems(arguments.problem.as_slice(), places, &config, session.work())?;
    let problem = choose(&problems, &arguments.submission)?;
    if arguments.save && problem.tests.cases[0].input.starts_with(session.work()) {
        return Err(Fault::new("a case cannot be added to an archive").help("unpack it, or leave out --save"));
    }
    let program = crate::programs::at(&arguments.submission, &problem.names(), &config.languages)?;
    let out = arguments.out.create(&config)?;
    let hunt = arguments.hunt.with_default_budget(DEFAULT_BUDGET);
    let secrets = vec![out.clone(), arguments.submission.clone()];
    let found =
        session.run(&arguments.run, &config, &problems, secrets, |runner| runner.stress(problem, &program, hunt))?;

    let files = ["counterexample.in", "counterexample.ans"].map(|name| out.join(name));
    let (Some(failure), Some((origin, size))) = (found.counterexample, found.origin) else {
        // Those of an earlier search would pass for this one's.
        files.iter().for_each(|file| drop(std::fs::remove_file(file)));
        return Ok(without_counterexample(found.tried, found.passed_over, found.unsteady_on));
    };
    output::say(counterexample::in_words(&failure.shown()));
    output::remark(format!("shrunk from {origin}: {} to {}", Size(size as u64), Size(failure.input.len() as u64)));
    if found.is_cut_short {
        output::warn(
            &Finding::note("the time ran out while shrinking").help("a larger --budget may find a smaller input"),
        );
    }
    let twin = problem
        .tests
        .cases
        .iter()
        .find(|case| arguments.save && std::fs::read(&case.input).is_ok_and(|input| input == failure.input));
    twin.iter().for_each(|case| output::remark(format!("not added, since it is case {} already", case.name)));
    let saved = (arguments.save && twin.is_none()).then(|| new_case(problem, &failure.input));
    for [input, answer] in [files].into_iter().chain(saved) {
        // An input without its answer would be a broken case.
        write_bytes_atomically(&answer, &failure.answer)?;
        write_bytes_atomically(&input, &failure.input)?;
        output::remark(format!("wrote {} and its .ans", text::path(&input)));
    }
    Ok(Exit::CheckFailed)
}

fn without_counterexample(tried: usize, passed_over: Option<(usize, String)>, unsteady_on: Option<String>) -> Exit {
    if let Some(case) = unsteady_on {
        output::say(format!("it failed case {case}, but passed it on a second run: it does not always do the same"));
        return Exit::CheckFailed;
    }
    output::say(format!("no failing input: it passes every case and {}", text::count(tried, "generated input")));
    let Some((count, why)) = passed_over else { return Exit::Done };
    let message = format!("{} could not be used, the last because: {why}", text::count(count, "generated input"));
    output::warn(&Finding::warning(message).help("check the generator, the validator and the reference"));
    if count > tried { Exit::Incomplete } else { Exit::Done }
}

/// Of several problems, the one that the program's path names.
fn choose<'a>(problems: &'a [Problem], program: &Path) -> Result<&'a Problem> {
    let stem = program.with_extension("");
    let parts: Vec<String> = stem.iter().map(|part| text::simplified(&part.to_string_lossy())).collect();
    let is_named = |problem: &&Problem| {
        problems.len() == 1 || problem.names().iter().any(|name| parts.contains(&text::simplified(name)))
    };
    match problems.iter().filter(is_named).collect::<Vec<_>>()[..] {
        [problem] => Ok(problem),
        _ => Err(Fault::at(program, "its name does not say which problem it is for").help("name one with --problem")),
    }
}

/// Beside the last case, and named by its content, so that saving twice adds it once.
fn new_case(problem: &Problem, input: &[u8]) -> [PathBuf; 2] {
    let last = &problem.tests.cases[problem.tests.cases.len() - 1].input;
    let folder = last
        .parent()
        .filter(|_| last.extension().is_some_and(|extension| extension == "in"))
        .unwrap_or(&problem.folder);
    ["in", "ans"].map(|extension| folder.join(format!("stress-{}.{extension}", &blake3::hash(input).to_hex()[..8])))
}
