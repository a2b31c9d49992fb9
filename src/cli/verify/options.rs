//! The options of `verify`.

use crate::cli::options::{OutOption, RunOptions};
use crate::model::Severity;
use std::path::PathBuf;

const OUT_HELP: &str =
    "Write reports into this folder [default: reports; for the current folder's problems, one in the cache]";

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help(OUT_HELP)))]
pub struct Arguments {
    /// A problem's folder, or a folder of problems [default: from config.toml, or the current folder]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Judge only this solution: its name, its file, its folder or a pattern; may be repeated
    #[arg(long, value_name = "SOLUTION", help_heading = "Verifying a part")]
    pub only: Vec<String>,
    /// Use only this case: its name, its file, its folder or a pattern; may be repeated
    #[arg(long = "case", value_name = "CASE", help_heading = "Verifying a part")]
    pub cases: Vec<String>,
    /// Stop at the first failure
    #[arg(long, help_heading = "Verifying a part")]
    pub fail_fast: bool,
    /// Verify only the problems that differ from this git revision
    #[arg(long, value_name = "REV", help_heading = "Verifying a part")]
    pub changed: Option<String>,
    /// Verify each problem again when its files change, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub out: OutOption,
    #[command(flatten)]
    pub run: RunOptions,
}

impl Arguments {
    /// The severity of the findings that end the run.
    pub fn stop_at(&self) -> Option<Severity> {
        match (self.fail_fast, self.strict) {
            (false, _) => None,
            (true, false) => Some(Severity::Error),
            (true, true) => Some(Severity::Warning),
        }
    }
}
