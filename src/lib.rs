//! A batch grading harness. Its interface is the command line; `docs/architecture.md` explains the layers.

mod compare;
mod files;
mod model;
mod sandbox;
mod solvers;

/// Runs the `juror` command with the arguments of this process.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
