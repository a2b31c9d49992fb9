//! Gives a program its input and takes its output, by the problem's convention.

use super::call::{self, CallRun};
use crate::checker;
use crate::files::buffer;
use crate::model::{Case, Facts, Io, Limits, Result};
use crate::sandbox::PlacedFile;
use crate::toolchain::{Call, Launcher};
use std::fs::File;

/// One run of a program on one input.
pub struct Execution {
    pub facts: Facts,
    /// The output, or why there is none.
    pub output: Result<File, String>,
    pub stderr: File,
}

impl Execution {
    /// The value of a call is its output.
    pub fn of_call(run: &CallRun) -> Result<Self> {
        Ok(Self { facts: run.outcome.facts, output: run.output()?, stderr: buffer::duplicate(&run.outcome.stderr)? })
    }

    pub fn output_size(&self) -> Result<u64> {
        match &self.output {
            Ok(output) => buffer::size(output),
            Err(_) => Ok(0),
        }
    }
}

/// A call with the case's own arguments and files.
pub fn call_for(case: &Case, limits: Limits) -> Result<Call> {
    Ok(Call { arguments: case.extras.arguments.clone(), files: checker::case_files(case)?, ..Call::new(limits) })
}

pub fn execute(launcher: &mut Launcher, io: &Io, case: &Case, input: &File, limits: Limits) -> Result<Execution> {
    let mut call = call_for(case, limits)?;
    let (input_name, output_name) = match io {
        Io::Call => return Execution::of_call(&call::run(launcher, call, case, input)?),
        Io::Stdio => (None, None),
        Io::Args => {
            let [input, output] = ["input.txt", "output.txt"];
            call.arguments.splice(..0, [input.to_owned(), output.to_owned()]);
            (Some(input), Some(output))
        }
        Io::Files { input, output } => (input.as_deref(), output.as_deref()),
    };
    match input_name {
        None => call.stdin = Some(buffer::sealed(buffer::rewound(input)?)?),
        Some(name) => call.files.push(PlacedFile { name: name.to_owned(), content: buffer::duplicate(input)? }),
    }
    if let Some(name) = output_name {
        call.collect.push(name.to_owned());
    }
    let outcome = launcher.run(call)?;
    let output = match output_name {
        None => Ok(outcome.stdout),
        Some(name) => match outcome.files.into_iter().find(|(found, _)| found == name) {
            Some((_, file)) => Ok(file),
            None if *io == Io::Args => Err("it did not write the output file named by its second argument".to_owned()),
            None => Err(format!("it did not write the output file {name}")),
        },
    };
    Ok(Execution { facts: outcome.facts, output, stderr: outcome.stderr })
}
