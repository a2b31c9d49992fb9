//! The one way to prepare a problem, and to build, run and judge programs on it. Every command uses it.
//!
//! A problem is [`prepare`]d, and [`run_jobs`] then builds each program, has its task's evaluator run the cases that the
//! scoring asks for, and diagnoses the failures. [`review`] looks again before a failure counts.

pub mod authoring;
mod built_job;
pub mod calibrate;
mod call;
mod diagnose;
pub mod effects;
mod evaluate;
mod events;
mod execution;
mod executor;
mod handed_in;
mod inspect;
mod job;
mod outcome;
mod prepare;
mod prepared;
mod replaced_files;
pub mod review;
mod rule_out;
mod run;
mod scheduler;
mod stored_case;
mod submission_record;
mod test;
#[cfg(test)]
mod tests;
mod tool_complaints;
pub mod unit_tests;
mod warm;

pub use diagnose::{final_newline_warning, guessing_warning};
pub use events::{Event, EventStream, Observer, Stage};
pub use executor::CaseExecutor;
pub use handed_in::{HandedIn, digest_of_outputs, judge_outputs};
pub use inspect::inspect;
pub use job::{Job, Judged, Setup};
pub use outcome::CaseOutcome;
pub use prepare::prepare;
pub use prepared::{PreparedProblem, Purpose};
pub use run::{run_job, run_jobs};
pub use scheduler::{Scheduler, Slot};
pub use stored_case::StoredCase;
pub use submission_record::{first_failure, submission_record};
pub use test::{Test, check_file};

use crate::model::Result;
use crate::toolchain::Builder;

/// What one run of a command works with.
pub struct Engine {
    pub builder: Builder,
    pub scheduler: Scheduler,
    pub events: EventStream,
}

impl Engine {
    /// `slots` is the number of programs that may run at once.
    pub fn new(builder: Builder, slots: usize, observers: Vec<Box<dyn Observer>>) -> Self {
        let scheduler = Scheduler::new(slots, builder.cancel.clone());
        Self { builder, scheduler, events: EventStream::new(observers) }
    }

    /// Fails once the run is cancelled.
    pub fn check_cancelled(&self) -> Result<()> {
        self.builder.cancel.check()
    }
}
