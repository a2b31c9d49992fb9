//! `juror check`: one student's work on the public cases, with nothing written.

use super::options::{ConfigOption, RunOptions};
use super::workspace::Workspace;
use super::{Exit, conclude, output, public_part};
use crate::commands::grade::{self, Part, Request};
use crate::config::SandboxChoice;
use crate::files;
use crate::model::{Context, Fault, Finding, Problem, Result, Severity, Submission, Verdict, Work, text};
use crate::os::CancelToken;
use crate::record::Record;
use crate::report;
use crate::uploads::{self, Class, ProblemNames};
use std::path::{Path, PathBuf};
use std::slice;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your program: its files, a folder or an archive
    #[arg(required = true, value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// The handout, or a problem's folder [default: from config.toml, or the current folder]
    #[arg(long, short)]
    problem: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigOption,
    /// How to isolate programs [default: auto]
    #[arg(long, value_name = "TIER")]
    sandbox: Option<SandboxChoice>,
}

pub fn run(Arguments { sources, problem, config, sandbox }: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let options = RunOptions::without_cache(config, sandbox);
    let workspace = Workspace::start(options.config.load()?, cancel)?;
    let places = &sources[..];
    let file = if let [only] = places { only.clone() } else { gather(places, workspace.work())? };
    let problems = workspace.load(&options, &workspace.locate(problem.as_slice())?, places)?;
    let (problem, work) = find_work(&workspace, &problems, &file)?;
    let part = public_part::of(&workspace, &options, problem, places)?;
    check_has_public_output(&work, &part, &file)?;

    let submission = Submission { contestant: files::name_of(&file), problem: 0, work, attempts: Default::default() };
    let class = Class { submissions: vec![submission], ..Class::default() };
    let request = Request { problems: slice::from_ref(&part), class: &class, part: Part::Whole, counterexamples: None };
    let record = workspace.with_engine(&options, &problems, places, |engine| grade::grade(engine, &request))?;
    output::print(report::check_text(&record));
    output::warn_all(&errors(&record));
    Ok(match conclude::exit_of(&record, true) {
        Exit::Done if record.submissions.iter().any(|one| one.verdict != Verdict::Accepted) => Exit::CheckFailed,
        exit => exit,
    })
}

/// Copies several files into one folder, which is named after the first.
fn gather(sources: &[PathBuf], work: &Path) -> Result<PathBuf> {
    let mut paths = Vec::new();
    for source in sources {
        files::regular_file(source, source, Some("name several files, or one folder"))?;
        paths.push(std::path::absolute(source).cannot("open", source)?);
    }
    let is_common = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
    let common = paths[0].ancestors().skip(1).find(is_common).ok_or_else(Fault::bug)?;
    let folder = work.join("check").join(sources[0].file_stem().unwrap_or_default());
    for path in &paths {
        let parts = path.strip_prefix(common).unwrap_or(path).iter().filter(|part| *part != "..");
        let copy = folder.join(parts.collect::<PathBuf>());
        std::fs::create_dir_all(files::folder_of(&copy))
            .and_then(|()| std::fs::copy(path, &copy))
            .cannot("read", path)?;
    }
    Ok(folder)
}

/// The one problem that `file` is for, and the work in it.
fn find_work<'a>(workspace: &Workspace, problems: &'a [Problem], file: &Path) -> Result<(&'a Problem, Work)> {
    // The starter, or the teacher's solution, could be taken for the student's.
    if problems.iter().any(|problem| lies_in(&problem.folder, file)) {
        return Err(Fault::at(file, "this folder holds the problem itself")
            .help("name each of your program's files, or a folder that holds only your program"));
    }
    let names: Vec<_> = problems.iter().map(|one| ProblemNames { has_attempts: false, ..one.into() }).collect();
    let mut found = uploads::load_one(file, &names, workspace.config_in_force(), workspace.work())?.submissions;
    found.retain(|one| !matches!(one.work, Work::Missing));
    match &found[..] {
        [only] => Ok((&problems[only.problem], only.work.clone())),
        [] => Err(Fault::at(file, "there is nothing to check in this")
            .help("name your source file, with its language's extension, or your outputs if the problem takes those")),
        _ => {
            let names = text::list(found.iter().map(|one| &problems[one.problem].name), 5);
            Err(Fault::at(file, format!("this could be for any of the problems {names}"))
                .help("name the folder of one with --problem"))
        }
    }
}

fn lies_in(inner: &Path, folder: &Path) -> bool {
    inner.canonicalize().is_ok_and(|inner| folder.canonicalize().is_ok_and(|folder| inner.starts_with(folder)))
}

fn check_has_public_output(work: &Work, part: &Problem, file: &Path) -> Result<()> {
    let Work::Outputs(outputs) = work else { return Ok(()) };
    let cases = &part.tests.cases;
    if cases.iter().any(|case| outputs.contains_key(&case.name)) {
        return Ok(());
    }
    let names = text::list(cases.iter().map(|case| &case.name), 5);
    Err(Fault::at(file, "this has no output for a public case").help(format!("only {names} can be checked")))
}

/// What kept the work from being judged. Warnings, notes and advice on settings are the teacher's business.
fn errors(record: &Record) -> Vec<Finding> {
    let mut errors = record.findings.clone();
    errors.retain(|finding| finding.severity == Severity::Error);
    if errors.is_empty() {
        let messages = record.unjudged().into_iter().filter_map(|one| one.message.as_deref());
        errors.extend(messages.map(|message| Finding::error(Fault::without_help(message))));
    }
    let help = "`juror doctor` checks this machine; if that is in order, show this to your teacher";
    errors.into_iter().map(|error| error.help(help)).collect()
}
