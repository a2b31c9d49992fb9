use super::{Exit, options::ConfigOption, output, session::Session};
use crate::config::{Language, SandboxChoice};
use crate::model::{Limits, Result, Tier, text, units};
use crate::report::terminal;
use crate::runner::capacity;
use crate::sandbox::{self, Sandbox, interrupt};
use crate::toolchain::{Builder, TrialFailure, TrialResult};
use console::style;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: ConfigOption,
    /// The tier to try the languages in [default: auto]
    #[arg(long, value_name = "TIER")]
    sandbox: Option<SandboxChoice>,
}

/// An absent language is no failure, since nobody needs them all. A broken one is.
pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let session = Session::start()?;
    output::say(style("Isolation").bold());
    for tier in [Tier::Namespaces, Tier::Landlock] {
        match Sandbox::trial(tier, session.work()) {
            Ok(()) => output::say(format!("  {tier:11} {}", style("works").green())),
            Err(fault) => {
                output::say(format!("  {tier:11} {}: {}", style("unavailable").yellow(), fault.what));
                output::say(format!("  {:11} cure: {}", "", sandbox::cure(tier)));
            }
        }
    }
    let builder = match session.builder(arguments.sandbox, &config, Default::default(), Vec::new()) {
        Ok(builder) => builder,
        Err(fault) => {
            interrupt::check()?;
            output::warn(&fault.into());
            return Ok(Exit::CheckFailed);
        }
    };
    let jobs = capacity::default_jobs(config.defaults.memory_limit.map_or(512 * units::MIB, |size| size.0));
    output::say(format!("  sandbox: {}; {} at once\n", builder.sandbox.tier(), text::count(jobs, "job")));
    output::say(style("Languages").bold());
    let mut exit = Exit::Done;
    for language in config.languages.iter().filter(|language| !language.extensions.is_empty()) {
        let (is_broken, state) = examine(&builder, language);
        interrupt::check()?;
        output::say(format!("  {:11} {}", language.name, terminal::indented(&state, &" ".repeat(14)).trim_start()));
        if is_broken {
            exit = Exit::CheckFailed;
        }
    }
    Ok(exit)
}

fn examine(builder: &Builder, language: &Language) -> (bool, String) {
    let version = match builder.toolchain(&language.name) {
        Ok(toolchain) => text::excerpt(toolchain.version().unwrap_or_default().as_bytes(), 56),
        Err(fault) => return (false, format!("{}: {fault}", style("absent").yellow())),
    };
    match builder
        .check_toolchain(&language.name, Limits::new(Duration::from_secs(60), 2 * units::GIB, 256 * units::MIB))
    {
        Ok(TrialResult::Untried) => (false, format!("found, but has no `trial` program to try: {version}")),
        Ok(TrialResult::Works) => (false, format!("{}  {version}", style("works").green())),
        Ok(TrialResult::Inconclusive(TrialFailure { fault, .. })) | Err(fault) => {
            (true, format!("{}: {fault}", style("broken").red()))
        }
    }
}
