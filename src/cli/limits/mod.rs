//! `juror limits`: its options, and what it prints for each problem.

mod advice;
mod chart;
mod place;

use super::options::RunOptions;
use super::workspace::Workspace;
use super::{Exit, output};
use crate::commands::limits;

use crate::model::units::Time;
use crate::model::{Result, text};
use crate::os::CancelToken;
use crate::report::terminal;
use advice::Advice;
use console::style;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml, or the current folder]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Stop a solution when a case takes this long [default: well past the limit and its margin]
    #[arg(long, value_name = "TIME")]
    up_to: Option<Time>,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.run.config.load()?, cancel)?;
    let problems = workspace.problems(&arguments.run, &arguments.problems, &[])?;
    let up_to = arguments.up_to.map(|time| time.0);
    let mut exits = Vec::new();
    for problem in &problems {
        let timings = workspace.with_engine(&arguments.run, &problems, &[], |engine| {
            let timings = limits::measure(engine, problem, up_to);
            output::warn_all(&engine.builder.take_warnings());
            timings
        })?;
        let advice = Advice::of(problem, &timings);
        let gap = if exits.is_empty() { "" } else { "\n" };
        let cases = text::count(problem.tests.cases.len(), "case");
        output::say(format!("{gap}{}: {cases}", style(text::visible(&problem.name)).bold()));
        if !timings.timed.is_empty() {
            output::print(chart::of(problem, &timings.timed, advice.limit) + "\n");
        }
        for finding in &advice.findings {
            output::print(terminal::finding(finding, false));
        }
        for line in &advice.lines {
            output::say(line);
        }
        if let Some(limit) = advice.limit
            && (problem.limits.time_rule.derive || limit != problem.limits.run.cpu)
        {
            output::say(format!(
                "to set the proposed one, {}",
                place::to_write(limit, problem, workspace.config_in_force())
            ));
        }
        exits.push(advice.exit);
    }
    Ok([Exit::CheckFailed, Exit::Incomplete].into_iter().find(|exit| exits.contains(exit)).unwrap_or(Exit::Done))
}
