//! Decides whose end counts, where a manager and a program did not both end well.

use super::ends::Ends;
use super::wiring::Mode;
use crate::model::{End, Resource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// Every process ended well, so the manager decides about a program that kept its limits.
    Nobody,
    /// A process failed of its own accord.
    Program,
    /// The manager rejected or failed first, and what became of the program is a consequence.
    Manager,
    /// The program waited in vain, and the manager did not end even after that, so it may not have been waiting.
    HangingManager,
    /// A process crashed, and the manager gave no points. Either may have caused the other.
    Unclear,
    /// A process crashed, and the manager's rejection counts whichever came first.
    Both,
}

pub fn of(ends: &Ends, mode: Mode) -> Blame {
    let manager = &ends.manager;
    let Some(failed) = ends.first_failure() else {
        let was_cut_short = ends.processes.iter().any(|process| process.facts.end == End::Cancelled);
        return if was_cut_short { Blame::Manager } else { Blame::Nobody };
    };
    if manager.gives_points() {
        return Blame::Program;
    }
    match (failed.facts.end, mode) {
        // The sandbox notes the time before it stops a process, so this order is certain.
        (End::Stopped(_), _) if manager.facts.ended_at < failed.facts.ended_at => Blame::Manager,
        (End::Stopped(Resource::Wall), Mode::Plain) if manager.was_cancelled() => Blame::HangingManager,
        (End::Stopped(_), _) => Blame::Program,
        (_, Mode::Plain) => Blame::Unclear,
        (_, Mode::Held) if manager.was_cancelled() => Blame::Program,
        (_, Mode::Held) => Blame::Manager,
    }
}

/// Settles an unclear `first` run by its `repeat` in [`Mode::Held`].
pub fn by_repeat(first: &Ends, repeat: &Ends) -> Blame {
    if !repeat.manager.was_cancelled() && !repeat.manager.gives_points() {
        return Blame::Manager;
    }
    let crashes_again = repeat.first_failure().is_some_and(|process| !matches!(process.facts.end, End::Stopped(_)));
    // Otherwise the repeat shows nothing. After a rejection the score is 0 either way, but a failed manager is JE.
    if crashes_again || first.manager.judgement.is_ok() { Blame::Program } else { Blame::Manager }
}
