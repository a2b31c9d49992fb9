//! `juror doctor`: which sandboxes and languages work here.

use super::{Exit, options::ConfigOption, output, workspace::Workspace};
use crate::cache::Cache;
use crate::config::{Language, SandboxChoice};
use crate::model::{Limits, Result, Tier, text, units};
use crate::os::{CancelToken, capacity};
use crate::report::terminal;
use crate::sandbox::{self, LinuxSandbox};
use crate::toolchain::{Builder, TrialFailure, TrialResult};
use console::{Term, style};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    config: ConfigOption,
    /// How to isolate programs [default: auto]
    #[arg(long, value_name = "TIER")]
    sandbox: Option<SandboxChoice>,
}

/// An absent language is no failure, since nobody needs them all. A broken one is.
pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.config.load()?, cancel)?;
    let config = &workspace.config;
    output::say(style("Isolation").bold());
    for tier in [Tier::Namespaces, Tier::Landlock] {
        match LinuxSandbox::check_tier(tier, workspace.work(), cancel) {
            Ok(()) => say_row(&tier.to_string(), &style("works").green().to_string()),
            Err(fault) => {
                say_row(&tier.to_string(), &format!("{}: {}", style("unavailable").yellow(), fault.what));
                say_row("", &format!("cure: {}", sandbox::cure(tier)));
            }
        }
    }
    let builder = match workspace.builder(arguments.sandbox, Cache::default(), Vec::new()) {
        Ok(builder) => builder,
        Err(fault) => {
            cancel.check()?;
            output::warn(&fault.into());
            return Ok(Exit::CheckFailed);
        }
    };
    let slots = capacity::default_slots(config.defaults.memory_limit.map_or(512 * units::MIB, |size| size.0));
    output::say(format!("  sandbox: {}; {} at once\n", builder.sandbox.tier(), text::count(slots, "job")));
    output::say(style("Languages").bold());
    let mut exit = Exit::Done;
    for language in config.languages.with_variants().filter(|language| !language.extensions.is_empty()) {
        let (is_broken, state) = examine(&builder, language);
        cancel.check()?;
        say_row(&language.name, &state);
        if is_broken {
            exit = Exit::CheckFailed;
        }
    }
    Ok(exit)
}

fn say_row(name: &str, text: &str) {
    let start = format!("  {name:11} ");
    output::print(terminal::wrapped(&start, text, start.len(), &Term::stdout()));
}

/// Whether the language is broken, and its state in words.
fn examine(builder: &Builder, language: &Language) -> (bool, String) {
    let version = match builder.toolchain(&language.name) {
        Ok(toolchain) if toolchain.stands_in_for_pypy() => {
            let state =
                "the programs that ask for it run with the usual Python\nhelp: on Debian or Ubuntu: apt install pypy3";
            return (false, format!("{}: {state}", style("absent").yellow()));
        }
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
