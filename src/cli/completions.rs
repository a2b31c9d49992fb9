//! `juror completions`: a script for a shell.

use super::{Exit, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments, mut command: clap::Command) -> Exit {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "juror", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end());
    Exit::Done
}
