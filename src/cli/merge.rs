//! `juror merge`: one set of reports from the results of all shards.

use super::options::{ConfigOption, OutOption, RankingOption, SheetOptions};
use super::past::{self, Past, PastOption};
use super::{Exit, conclude, lock, report, similarity};
use crate::files::WorkFolder;
use crate::model::Result;
use crate::os::CancelToken;
use crate::record::Record;
use crate::report::{documents, saved};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The results.json of every shard, or their folders
    #[arg(required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    past: PastOption,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    ranking: RankingOption,
    #[command(flatten)]
    out: OutOption,
    #[command(flatten)]
    sheets: SheetOptions,
}

pub fn run(mut arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let config = arguments.config.load()?;
    arguments.past.find_years(&arguments.results, &arguments.out.path(&config))?;
    let folders: Vec<PathBuf> = arguments.results.iter().map(|path| report::folder_with(path)).collect();
    let mut shards = Vec::new();
    for path in arguments.results {
        let shard = saved::read_part(&path)?.table;
        shards.push((path, shard));
    }
    let mut results = Record::merged(shards)?;
    arguments.ranking.apply(&mut results)?;
    let out = arguments.out.create(&config)?;
    let _lock = lock::acquire(&out, cancel)?;
    let classroom = report::classroom(&results, &arguments.sheets, &config, &arguments.out)?;
    let past = if arguments.past.past.is_empty() {
        Past::default()
    } else {
        let names: Vec<_> = results.problems.iter().map(past::names_of).collect();
        arguments.past.read(&names, &config, WorkFolder::create()?.path())
    };
    let earlier = saved::earlier_grades(&out);
    let teams = classroom.teams(&results, &earlier);
    similarity::compare(&mut results, &teams, past, &config, None);
    let has_documents = conclude::is_written(documents::keep_from(&folders, &results, &out));
    let options = arguments.sheets.as_given(&config);
    let (_, exit) = conclude::class(&results, &earlier, &classroom, &options, &out);
    Ok(exit.unless_unwritten(has_documents))
}
