//! `juror compare`: the ICPC default output validator, on two files.

use super::{Exit, output};
use crate::compare;
use crate::files::buffer;
use crate::model::{Context, Fault, Result};
use crate::report::terminal;
use std::path::{Path, PathBuf};
use std::{fs::File, io};

#[derive(clap::Args)]
pub struct Arguments {
    /// The expected output
    answer: PathBuf,
    /// The output to check, or - for standard input
    output: PathBuf,
    /// case_sensitive, space_change_sensitive, float_tolerance E, float_absolute_tolerance E or
    /// float_relative_tolerance E
    #[arg(value_name = "FLAG", allow_negative_numbers = true)]
    flags: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let rule = compare::parse_flags(&arguments.flags).map_err(Fault::new)?;
    let answer = seekable(&arguments.answer)?;
    let found =
        if arguments.output == Path::new("-") { buffer::sealed(io::stdin())? } else { seekable(&arguments.output)? };
    let mismatch = compare::compare(&rule, buffer::rewound(&answer)?, buffer::rewound(&found)?);
    let Some(mismatch) = mismatch.unable_to("read the files")? else { return Ok(Exit::Done) };
    let diff = compare::diff(&mismatch, &answer, &found).unable_to("read the files")?;
    output::say(&mismatch.message);
    output::print(terminal::diff(&diff, "answer", "output"));
    Ok(Exit::CheckFailed)
}

/// Showing a difference reads a file twice, which a pipe does not allow.
fn seekable(path: &Path) -> Result<File> {
    let file = File::open(path).cannot("open", path)?;
    if path.is_dir() {
        return Err(Fault::at(path, "this is a folder").help("name a file"));
    }
    if path.is_file() { Ok(file) } else { buffer::sealed(file) }
}
