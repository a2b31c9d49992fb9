//! `juror man`: a man page for juror and for each of its commands.

use super::{Exit, output};
use crate::model::{Context, Result, text};
use std::fs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for section 1 of the manual
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments, command: clap::Command) -> Result<Exit> {
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(command, &folder))
        .cannot("write to", &folder)?;
    output::remark(format!("the man pages are in {}", text::path(&folder)));
    Ok(Exit::Done)
}
