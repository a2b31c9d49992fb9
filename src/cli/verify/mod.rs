//! `juror verify`, once or again and again.

mod choice;
mod git;
mod options;
mod round;
mod watch;
mod watcher;

pub use options::Arguments;

use super::Exit;
use super::workspace::Workspace;
use crate::model::Result;
use crate::os::CancelToken;
use round::Round;

pub fn run(arguments: Arguments, cancel: &CancelToken) -> Result<Exit> {
    let workspace = Workspace::start(arguments.run.config.load()?, cancel)?;
    let location = workspace.locate(&arguments.problems)?;
    let round = Round { arguments: &arguments, workspace: &workspace, location: &location };
    if arguments.watch {
        return watch::run(&round);
    }
    let problems = round.load()?;
    let selection = round.select(&problems)?;
    let record = round.check(&problems, &Vec::from_iter(&selection.parts))?;
    round::show(&record);
    round.conclude(record, &selection)
}
