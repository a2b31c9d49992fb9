use super::options::{OutOption, RunOptions};
use super::{Exit, lock, output, repeat, session::Session};
use crate::model::{Result, Severity, text};
use crate::report::{annotations, saved, terminal};
use std::{env, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.run.config.load()?;
    let session = Session::start()?;
    let problems = arguments.run.problems(&arguments.problems, &[], &config, session.work())?;
    let out = arguments.out.create(&config)?;
    let mut record =
        session.run(&arguments.run, &config, &problems, vec![out.clone()], |runner| runner.verify(&problems))?;
    repeat::fill_for_jury(&mut record, &problems, session.work());

    let _lock = lock::acquire(&out)?;
    saved::keep_grades(&out, "`verify`")?.iter().for_each(output::warn);
    let is_saved = super::conclude::is_written(crate::report::write_check(&record, arguments.strict, &out));
    output::say(terminal::jury(&record) + "\n");
    record.findings.iter().for_each(|finding| output::say(terminal::finding(finding, false)));
    if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        let workspace = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        record.findings.iter().for_each(|finding| output::say(annotations::line(finding, workspace.as_deref())));
    }
    let count = |severity| record.findings.iter().filter(|finding| finding.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    let (exit, word) = match () {
        () if errors > 0 || (arguments.strict && warnings > 0) => (Exit::CheckFailed, "failed"),
        () if !is_saved || !record.is_complete() => (Exit::Incomplete, "incomplete"),
        () => (Exit::Done, "passed"),
    };
    let (errors, warnings) = (text::count(errors, "error"), text::count(warnings, "warning"));
    output::say(format!("{word}: {errors}, {warnings}; sandbox: {}", record.sandbox));
    Ok(exit)
}
