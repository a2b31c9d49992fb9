//! A batch grading harness. Its interface is the command line; `docs/architecture.md` explains the layers.

mod cache;
mod checker;
mod classroom;
mod cli;
mod commands;
mod compare;
mod config;
mod contests;
mod engine;
mod files;
mod inputs;
mod judge;
mod marking;
mod model;
mod os;
mod problems;
mod programs;
mod record;
mod report;
mod sandbox;
mod sheet;
mod similarity;
mod solvers;
mod standings;
mod syntax;
mod toolchain;
mod uploads;

/// Runs the `juror` command with the arguments of this process.
///
/// Call it first thing in `main`: the sandbox runs the same executable again.
pub fn main() -> std::process::ExitCode {
    sandbox::serve_if_asked().unwrap_or_else(cli::main)
}
