use super::options::{ConfigOption, OutOption, SheetOptions};
use super::{Exit, report};
use crate::model::Result;
use crate::record::Record;
use crate::report::saved;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The results.json of every shard, or their folders
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let shards = arguments.results.into_iter().map(|path| saved::read_part(&path).map(|record| (path, record)));
    let mut record = Record::merged(shards.collect::<Result<_>>()?)?;
    let classroom = report::classroom(&record, &arguments.sheets, &config, &arguments.out)?;
    Ok(super::grade::conclude(&mut record, &classroom, &arguments.sheets, &arguments.out.create(&config)?))
}
