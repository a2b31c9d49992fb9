//! `juror schema`: the JSON Schemas, which a test in `report/saved` and one in `config` generate from the types.

use super::{Exit, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file that the schema describes
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    Config,
    Problem,
    Results,
}

pub fn run(arguments: Arguments) -> Exit {
    let schema = match arguments.file {
        File::Config => include_str!("../../schemas/config.schema.json"),
        File::Problem => include_str!("../../schemas/problem.schema.json"),
        File::Results => include_str!("../../schemas/results.schema.json"),
    };
    output::print(schema.trim_end());
    Exit::Done
}
