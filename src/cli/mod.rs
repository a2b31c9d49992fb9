//! Arguments, wiring and exit codes.

mod cache;
mod changes;
mod check;
mod compare;
mod completions;
mod conclude;
mod current_folder;
mod doctor;
mod dry_run;
mod footprint;
mod grade;
mod gradescope;
mod handout;
mod help;
mod init;
mod limits;
mod loading;
mod lock;
mod man;
mod mark;
mod merge;
mod new;
mod options;
mod output;
mod past;
mod progress;
mod public_part;
mod quoted_files;
mod regen;
mod repeat;
mod report;
mod schema;
mod secrets;
mod selection;
mod similarity;
mod solve;
mod stress;
mod test_lister;
mod total;
mod verify;
mod workspace;

use crate::model::{Result, catch_panic};
use crate::os::{CancelToken, EXIT_STATUS_ON_SIGNAL};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::process::ExitCode;

/// Grades contest and student submissions, and looks after their test sets
#[derive(Parser)]
#[command(name = "juror", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade submissions and write reports
    Grade(grade::Arguments),
    /// Enter marks and comments in the browser
    Mark(mark::Arguments),
    /// Write the reports again with today's marks and roster; run nothing
    Report(report::Arguments),
    /// Join the results of all shards and write the reports
    Merge(merge::Arguments),
    /// Join the grades of several assignments into one sheet for the term
    Total(total::Arguments),
    /// Write a Gradescope autograder for a problem
    Gradescope(gradescope::Arguments),
    /// Try your program on a problem's public cases, before you hand it in
    Check(check::Arguments),
    /// Write a zip of a problem with only what students may see, for `juror check`
    Handout(handout::Arguments),
    /// Write a small problem to start from
    New(new::Arguments),
    /// Rewrite expected outputs from the reference
    Regen(regen::Arguments),
    /// Check test sets and jury solutions, for CI
    Verify(verify::Arguments),
    /// Time the jury's solutions, and propose a time limit
    Limits(limits::Arguments),
    /// Compare an output with an answer, as the ICPC default output validator does
    Compare(compare::Arguments),
    /// Find an input that a program fails, and make it small
    Stress(stress::Arguments),
    /// Run a built-in solver
    Solve(solve::Arguments),
    /// Show the sandbox and the toolchains, with the cure for what is absent
    Doctor(doctor::Arguments),
    /// Show or clear the cache of builds and results
    Cache(cache::Arguments),
    /// Write a commented config.toml for the current folder, or an example to grade
    Init(init::Arguments),
    /// Print the JSON Schema of config.toml, problem.toml or results.json
    Schema(schema::Arguments),
    /// Print a script that completes juror's commands and options in a shell
    Completions(completions::Arguments),
    /// Write the man pages into a folder
    Man(man::Arguments),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    CouldNotStart = 2,
    Incomplete = 3,
}

impl Exit {
    /// This code, or that of an incomplete run if some file could not be written.
    fn unless_unwritten(self, is_written: bool) -> Self {
        if is_written { self } else { Self::Incomplete }
    }
}

fn run(command: Command, cancel: &CancelToken) -> Result<Exit> {
    match command {
        Command::Grade(arguments) => grade::run(arguments, cancel),
        Command::Mark(arguments) => mark::run(arguments, cancel),
        Command::Report(arguments) => report::run(arguments, cancel),
        Command::Merge(arguments) => merge::run(arguments, cancel),
        Command::Total(arguments) => total::run(arguments),
        Command::Gradescope(arguments) => gradescope::run(arguments, cancel),
        Command::Check(arguments) => check::run(arguments, cancel),
        Command::Handout(arguments) => handout::run(arguments, cancel),
        Command::New(arguments) => new::run(arguments),
        Command::Regen(arguments) => regen::run(arguments, cancel),
        Command::Verify(arguments) => verify::run(arguments, cancel),
        Command::Limits(arguments) => limits::run(arguments, cancel),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Stress(arguments) => stress::run(arguments, cancel),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Cache(arguments) => cache::run(arguments),
        Command::Doctor(arguments) => doctor::run(arguments, cancel),
        Command::Init(arguments) => init::run(arguments, cancel),
        Command::Schema(arguments) => Ok(schema::run(arguments)),
        Command::Completions(arguments) => Ok(completions::run(arguments, definition())),
        Command::Man(arguments) => man::run(arguments, definition()),
    }
}

fn definition() -> clap::Command {
    help::add_to(Cli::command())
}

pub fn main() -> ExitCode {
    let parsed = definition().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    let Cli { command } = parsed.unwrap_or_else(|error| help::without_far_suggestion(error).exit());
    let cancel = CancelToken::new();
    match catch_panic(|| run(command, &cancel.clone()?)) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(_) if cancel.is_ok_and(|cancel| cancel.is_cancelled()) => {
            output::remark_on_interruption();
            ExitCode::from(EXIT_STATUS_ON_SIGNAL)
        }
        Err(fault) => {
            output::warn(&fault.into());
            ExitCode::from(Exit::CouldNotStart as u8)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_has_examples_that_parse() {
        let juror = super::definition();
        for command in juror.get_subcommands() {
            let examples = command.get_after_help().unwrap_or_else(|| panic!("{command} has no example")).to_string();
            for line in examples.lines().skip(1) {
                let words = line.split_whitespace().take_while(|word| *word != ">");
                let matches =
                    juror.clone().try_get_matches_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
                assert_eq!(matches.subcommand_name(), Some(command.get_name()));
            }
        }
    }
}
