//! Takes jobs from their build, through their cases and their score, to their diagnosis.
//!
//! A slot owns one job at a time and scores its cases in test order, while slots with no job left run cases ahead for it.

use super::built_job::{BuiltJob, Worker};
use super::events::{Event, Stage};
use super::job::{Job, Judged, Results};
use super::outcome::CaseOutcome;
use super::scheduler::{Offer, Slot};
use super::{Engine, diagnose, rule_out};
use crate::cache::Key;
use crate::judge::score::{self, CaseSource, Score};
use crate::model::{Case, CaseId, Credit, Fault, Points, Result, Verdict, catch_panic};
use crate::record::CaseRecord;
use std::sync::Arc;

/// Failures of secret cases beyond these keep only their message, so that no program can bloat the record.
const DETAILED_FAILURES: usize = 5;

/// Lets the tests of a debug build make the job of a program of this name panic.
const PANIC_VARIABLE: &str = "JUROR_TEST_PANIC";

/// One result for each job.
pub fn run_jobs(engine: &Engine, stage: Stage, jobs: &[Job]) -> Vec<Result<Judged>> {
    if jobs.is_empty() {
        return Vec::new();
    }
    let cases = jobs.iter().map(|job| job.prepared.tests.len()).sum();
    engine.events.start_stage(stage, cases);
    // Whatever fails here fails again in the build, and is reported there.
    engine.scheduler.map(jobs, |_, job| engine.builder.announce(job.program, job.prepared.problem));
    let mut results = engine
        .scheduler
        .map_sharing(jobs.len(), cases, |slot, index, offer| judge(engine, slot, index, jobs[index], offer));
    rule_out::broken_toolchains(&engine.builder, jobs, &mut results);
    results
}

pub fn run_job(engine: &Engine, stage: Stage, job: Job) -> Result<Judged> {
    run_jobs(engine, stage, &[job]).remove(0)
}

fn judge<'a>(
    engine: &'a Engine,
    slot: &Slot,
    index: usize,
    job: Job<'a>,
    offer: Offer<BuiltJob<'a>>,
) -> Result<Judged> {
    if cfg!(debug_assertions) && std::env::var(PANIC_VARIABLE).is_ok_and(|name| name == job.program.entry) {
        panic!("{PANIC_VARIABLE} is set");
    }
    let mut steps = StepCounter { engine, left: job.prepared.tests.len() };
    let plan = job.plan(&engine.builder)?;
    let admission = &job.prepared.problem.admission;
    if let Some(refusal) = admission.refusal(&job.program.language, plan.size_without_jury()) {
        return Ok(Judged::DoesNotCompile(refusal));
    }
    admission.check_provided(&job.program.language)?;
    let built = Arc::new(BuiltJob::new(engine, job, plan)?);
    let judged = match built.compile_error()? {
        Some(log) => Judged::DoesNotCompile(log),
        None => {
            offer.share(built.clone());
            Judged::Ran(score_and_diagnose(&built, slot, index, &mut steps.left)?)
        }
    };
    rule_out::shortfall(&engine.builder, &job, &built.plan, &judged)?;
    Ok(judged)
}

fn score_and_diagnose(built: &BuiltJob, slot: &Slot, index: usize, cases_left: &mut usize) -> Result<Results> {
    let problem = built.job.prepared.problem;
    let cases = &problem.tests.cases;
    let outcomes = vec![CaseOutcome::new(Verdict::Skipped); cases.len()];
    let mut source = JobCases { worker: Worker::new(built), slot, index, cases_left, outcomes };
    let watched = built.job.expected_grades;
    let score = catch_panic(|| Ok(score::score_and_watch(&problem.scoring, cases, watched, &mut source)));
    built.stop_helpers();
    let mut score = score?;
    if source.outcomes.iter().any(|outcome| outcome.is_warm) && !built.do_warm_runs_count(slot) {
        let unasked = vec![CaseOutcome::new(Verdict::Skipped); cases.len()];
        let first_pass = std::mem::replace(&mut source.outcomes, unasked);
        let mut cold_source = ColdCases { job_cases: &mut source, first_pass };
        score = score::score_and_watch(&problem.scoring, cases, watched, &mut cold_source);
    }
    let JobCases { mut worker, outcomes, .. } = source;

    let mut records = case_records(cases, &outcomes, &score);
    let diagnosis = diagnose::diagnose(&mut worker, slot, &outcomes, &mut records, score.points)?;
    let fault = first_fault(&score, &outcomes);
    Ok(Results { cases: records, score, fault, diagnosis, setup: built.job.setup, inspections: Default::default() })
}

pub(super) fn first_fault(score: &Score, outcomes: &[CaseOutcome]) -> Option<Fault> {
    score.fault.clone().or_else(|| outcomes.iter().find_map(|outcome| outcome.fault.clone()))
}

pub(super) fn case_records(cases: &[Case], outcomes: &[CaseOutcome], score: &Score) -> Vec<CaseRecord> {
    let mut records: Vec<_> = cases.iter().zip(outcomes).map(|(case, outcome)| outcome.record(&case.name)).collect();
    let mut failures = 0;
    for id in CaseId::all(cases) {
        if records[id].detail.is_some() {
            failures += 1;
        }
        if failures > DETAILED_FAILURES && !cases[id].public {
            records[id].detail = None;
        }
    }
    for credited in &score.credited {
        records[credited.case].verdict = credited.verdict;
        records[credited.case].score = Some(credited.points);
    }
    records
}

/// Gets the scoring the outcomes that it asks for, and keeps them.
struct JobCases<'a, 'e> {
    worker: Worker<'a>,
    slot: &'a Slot<'e>,
    /// The job's place among those of the stage.
    index: usize,
    cases_left: &'a mut usize,
    outcomes: Vec<CaseOutcome>,
}

impl CaseSource for JobCases<'_, '_> {
    fn case(&mut self, case: CaseId) -> (Verdict, Option<Credit>) {
        let outcome = self.worker.outcome(self.slot, case);
        let (verdict, credit) = (outcome.verdict, outcome.credit);
        self.outcomes[case] = outcome;
        *self.cases_left = self.cases_left.saturating_sub(1);
        self.worker.built.engine.events.emit(Event::CaseJudged { job: self.index, case, verdict });
        (verdict, credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        let BuiltJob { engine, job, journal, .. } = self.worker.built;
        let tools = &job.prepared.tools;
        journal.get_or_compute(Key::of((tools.grader_key(), arguments, children)), || {
            tools.grade(&engine.builder, job.prepared.problem, arguments, children)
        })
    }
}

/// Scores a job once more, since its warm runs turned out not to count.
struct ColdCases<'s, 'a, 'e> {
    job_cases: &'s mut JobCases<'a, 'e>,
    first_pass: Vec<CaseOutcome>,
}

impl CaseSource for ColdCases<'_, '_, '_> {
    fn case(&mut self, case: CaseId) -> (Verdict, Option<Credit>) {
        let JobCases { worker, slot, outcomes, .. } = self.job_cases;
        let counts = |outcome: &CaseOutcome| outcome.verdict != Verdict::Skipped && !outcome.is_warm;
        // Cases that are alike share the run of the first of them.
        let place = if counts(&self.first_pass[case]) { case } else { worker.built.job.prepared.run_by[case] };
        if !counts(&self.first_pass[place]) {
            self.first_pass[place] = worker.recall_or_run(slot, place).unwrap_or_else(CaseOutcome::unjudged);
        }
        outcomes[case] = self.first_pass[place].clone();
        (outcomes[case].verdict, outcomes[case].credit)
    }

    fn grader(&mut self, arguments: &[String], children: &[(Verdict, Points)]) -> Result<(Verdict, Points)> {
        self.job_cases.grader(arguments, children)
    }
}

/// Reports the steps of a job's unjudged cases as done, however the job ends.
struct StepCounter<'a> {
    engine: &'a Engine,
    left: usize,
}

impl Drop for StepCounter<'_> {
    fn drop(&mut self) {
        self.engine.events.emit(Event::StepsDone(self.left));
    }
}
