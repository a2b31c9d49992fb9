//! `juror solve`: runs a built-in solver.

use super::{Exit, output};
use crate::files::{self, encoding};
use crate::model::{Context, Fault, Finding, Result, units};
use crate::{config, solvers};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Well above the largest valid input of any solver, even in UTF-16.
const LARGEST_INPUT: u64 = 64 * units::MIB;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver's name
    #[arg(value_parser = solvers::all().iter().map(|solver| solver.name()).collect::<Vec<_>>())]
    solver: String,
    /// The input to solve [default: standard input]
    input: Option<PathBuf>,
    /// The file for the answer [default: standard output]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let solver = config::solver_named(&arguments.solver).map_err(Fault::new)?;
    let input = arguments.input.filter(|path| path != Path::new("-"));
    let output = arguments.output.filter(|path| path != Path::new("-"));
    let place = input.as_deref().unwrap_or(Path::new("standard input"));
    let source: Box<dyn Read> = match &input {
        Some(path) => Box::new(files::buffer::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut bytes = Vec::new();
    if source.take(LARGEST_INPUT + 1).read_to_end(&mut bytes).cannot("read", place)? as u64 > LARGEST_INPUT {
        return Err(Fault::at(
            place,
            format!("it is larger than {}, so it cannot be valid", units::Size(LARGEST_INPUT)),
        ));
    }
    let solution = solver.solve(&encoding::clean(&bytes)).map_err(|invalid| Fault::at(place, invalid))?;
    if let Some(warning) = solution.warning {
        output::warn(&Finding::warning(warning).file(place));
    }
    match output {
        // A device or a pipe cannot be replaced.
        Some(path) if path.exists() && !path.is_file() => {
            std::fs::write(&path, &solution.answer).cannot("write", &path)?
        }
        Some(path) => files::write_bytes_atomically(&path, &solution.answer)?,
        None => io::stdout().write_all(&solution.answer).unable_to("write the answer")?,
    }
    Ok(Exit::Done)
}
