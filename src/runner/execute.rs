//! Gives a program its input and takes its output, by the problem's convention.

use crate::checker;
use crate::files::buffer;
use crate::model::{Case, End, Facts, Io, Limits, Result};
use crate::sandbox::Placed;
use crate::toolchain::{Call, Launcher};
use std::fs::File;

pub struct Execution {
    pub facts: Facts,
    /// The output, or why there is none.
    pub output: Result<File, String>,
    pub stderr: File,
}

impl Execution {
    pub fn output_size(&self) -> Result<u64> {
        self.output.as_ref().map_or(Ok(0), buffer::size)
    }

    /// How the run ended and what it wrote, to tell two runs apart.
    pub fn summary(&self) -> Result<(End, Vec<u8>)> {
        let output = match &self.output {
            Ok(output) => buffer::head(output, usize::MAX)?,
            Err(_) => Vec::new(),
        };
        Ok((self.facts.end, output))
    }
}

/// With the case's own arguments and files.
pub fn call_for(case: &Case, limits: Limits) -> Result<Call> {
    Ok(Call { arguments: case.extras.arguments.clone(), files: checker::case_files(case)?, ..Call::new(limits) })
}

pub fn execute(launcher: &mut Launcher, io: &Io, case: &Case, input: &File, limits: Limits) -> Result<Execution> {
    let mut call = call_for(case, limits)?;
    let (input_name, output_name) = match io {
        Io::Stdio => (None, None),
        Io::Args => (Some("input.txt"), Some("output.txt")),
        Io::Files { input, output } => (input.as_deref(), output.as_deref()),
    };
    if *io == Io::Args {
        call.arguments.splice(..0, input_name.into_iter().chain(output_name).map(String::from));
    }
    match input_name {
        None => call.stdin = Some(buffer::sealed(buffer::rewound(input)?)?),
        Some(name) => call.files.push(Placed { name: name.to_owned(), content: buffer::duplicate(input)? }),
    }
    call.collect.extend(output_name.map(String::from));
    let outcome = launcher.run(call)?;
    let output = match output_name {
        None => Ok(outcome.stdout),
        Some(name) => {
            let file = outcome.files.into_iter().find(|(found, _)| found == name);
            let which = if *io == Io::Args { "named by its second argument" } else { name };
            file.map(|(_, file)| file).ok_or_else(|| format!("it did not write the output file {which}"))
        }
    };
    Ok(Execution { facts: outcome.facts, output, stderr: outcome.stderr })
}
