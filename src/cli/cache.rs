//! `juror cache`: shows or clears the cache.

use super::options::{CacheOption, ConfigOption};
use super::{Exit, output};
use crate::cache::{self, Cache};
use crate::model::{Fault, Result, text, units::Size};

#[derive(clap::Args)]
pub struct Arguments {
    /// `show` says where the cache is and how much it holds, and `clear` removes all of that
    #[arg(value_enum, default_value = "show")]
    action: Action,
    /// The same as `juror cache clear`
    #[arg(long, hide = true)]
    clear: bool,
    #[command(flatten)]
    config: ConfigOption,
    #[command(flatten)]
    cache: CacheOption,
}

#[derive(Clone, PartialEq, clap::ValueEnum)]
enum Action {
    Show,
    Clear,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let config = arguments.config.load()?;
    let folder = arguments
        .cache
        .folder(&config)
        .ok_or_else(|| Fault::new("there is no home folder for a cache").help("name one with --cache-dir"))?;
    let limit = config.cache_limit.map_or(cache::DEFAULT_LIMIT, |size| size.0);
    let cache = if folder.exists() { Cache::open(&folder, limit)? } else { Cache::default() };
    let usage = cache.usage();
    let held =
        format!("{} {}, {}", usage.entries, if usage.entries == 1 { "entry" } else { "entries" }, Size(usage.bytes));
    if arguments.action == Action::Clear || arguments.clear {
        cache.clear()?;
        output::say(format!("{}: removed {held}", text::path(&folder)));
    } else {
        output::say(format!("{}: {held} of at most {}", text::path(&folder), Size(limit)));
    }
    Ok(Exit::Done)
}
