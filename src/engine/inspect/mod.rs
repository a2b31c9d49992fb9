//! The stage after judging, for contestants' programs: sanitizers explain failures, and rubric items inspect them.
//! No verdict and no test's score depends on it.

mod forbidden;
mod memory;
mod source_command;
mod unused_files;

use super::job::{Job, Judged, Results};
use super::scheduler::Slot;
use super::{Engine, Stage};
use crate::model::{Inspection, Marker, Result, RubricItem};
use crate::toolchain::BuildPlan;

/// One program that has been judged, in one slot.
struct Subject<'a, 'e> {
    engine: &'a Engine,
    slot: &'a Slot<'e>,
    job: Job<'a>,
    results: &'a Results,
}

/// `results` has one item for each job. Failures are explained only if `explains` is set.
pub fn inspect(engine: &Engine, jobs: &[Job], results: &mut [Result<Judged>], explains: bool) {
    let mut wanted = Vec::new();
    for (at, (job, result)) in jobs.iter().zip(&*results).enumerate() {
        if let Ok(Judged::Ran(results @ Results { fault: None, .. })) = result {
            let has_items = job.prepared.problem.scoring.rubric.iter().any(|item| item.given_by.inspects());
            let needs_cause = explains && memory::may_find_cause(job, results);
            if has_items || needs_cause {
                wanted.push((at, results, needs_cause));
            }
        }
    }
    if wanted.is_empty() {
        return;
    }
    engine.events.start_stage(Stage::Inspecting, wanted.len());
    let inspected = engine.scheduler.map(&wanted, |slot, &(at, results, needs_cause)| {
        let subject = Subject { engine, slot, job: Job { setup: results.setup, ..jobs[at] }, results };
        let inspected = subject.inspected(needs_cause);
        engine.events.step_done();
        Ok((at, inspected))
    });
    // After a panic the results stay as they were, and a mark without an inspection is pending.
    for (at, inspected) in inspected.into_iter().flatten() {
        results[at] = Ok(Judged::Ran(inspected));
    }
}

impl Subject<'_, '_> {
    fn inspected(&self, needs_cause: bool) -> Results {
        let mut results = self.results.clone();
        if needs_cause {
            memory::add_cause(self, &mut results.diagnosis);
        }
        for item in &self.job.prepared.problem.scoring.rubric {
            let inspection = self.inspect_for(item).unwrap_or_else(|fault| Some(Inspection::Undecided(fault.what)));
            results.inspections.extend(inspection.map(|inspection| (item.name.clone(), inspection)));
        }
        results
    }

    fn inspect_for(&self, item: &RubricItem) -> Result<Option<Inspection>> {
        let (builder, problem) = (&self.engine.builder, self.job.prepared.problem);
        let inspection = match item.given_by {
            Marker::Person | Marker::Convention => return Ok(None),
            Marker::NoWarnings => Inspection::of(builder.all_warnings(self.plan()?, problem.limits.compile)?),
            Marker::Memcheck => memory::check(self)?,
            Marker::Forbid => forbidden::check(&self.plan()?, builder, &item.forbid)?,
            Marker::Command => source_command::check(self, item.command.as_deref().unwrap_or_default())?,
        };
        let has_unit_tests = problem.admission.unit_tests.is_some();
        Ok(Some(if has_unit_tests { unused_files::set_aside(inspection, &self.plan()?) } else { inspection }))
    }

    fn plan(&self) -> Result<BuildPlan> {
        self.job.plan(&self.engine.builder)
    }
}
