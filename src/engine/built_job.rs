//! A job whose program compiles, while its cases are being run or recalled from the cache.

use super::Engine;
use super::executor::CaseExecutor;
use super::job::Job;
use super::outcome::CaseOutcome;
use super::scheduler::{CaseQueue, SharedWork, Slot};
use super::warm::{self, Tried, WarmRuns};
use crate::cache::{Journal, Key};
use crate::model::{CaseId, Fault, Remark, Result, Verdict};
use crate::os::identity;
use crate::toolchain::{Build, BuildPlan, Executable, TrialResult, WarmStart};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// In a journal, the note that a warm and a cold run have disagreed.
const DISAGREEMENT: &str = "disagreement";

pub struct BuiltJob<'a> {
    pub engine: &'a Engine,
    pub job: Job<'a>,
    pub plan: BuildPlan,
    /// What earlier runs found out about this program under these conditions.
    pub journal: Journal<'a>,
    /// Built only when a case has to run.
    executable: OnceLock<Result<Executable>>,
    queue: CaseQueue<'a, CaseOutcome>,
    warm_start: OnceLock<Option<WarmStart>>,
    /// Once this is cleared, no warm run counts, not even an earlier one.
    trusts_warm_runs: AtomicBool,
}

/// One slot's work on a job. It opens sandbox sessions only if a case has to run.
pub struct Worker<'a> {
    pub built: &'a BuiltJob<'a>,
    executor: Option<CaseExecutor<'a>>,
    warm_runs: Option<WarmRuns<'a>>,
}

impl<'a> BuiltJob<'a> {
    pub fn new(engine: &'a Engine, job: Job<'a>, plan: BuildPlan) -> Result<Self> {
        let (prepared, problem) = (job.prepared, job.prepared.problem);
        let mut commands = problem.tests.cases.iter().filter_map(|case| case.extras.command.as_ref());
        let uses_shell = commands.any(|command| command.invocation.shell.is_some());
        let key = Key::of((
            "runs",
            if uses_shell { Some(engine.builder.shell()?.key()) } else { None },
            engine.builder.key(&plan, problem.limits.compile)?,
            (job.limits, prepared.grace().map(f64::to_bits), job.setup.own_files),
            (
                problem.task.io(),
                problem.limits.processes,
                problem.limits.counts_stderr,
                problem.limits.ignores_exit_code,
            ),
            prepared.tools.key(problem),
            identity::machine(),
        ));
        let journal = engine.builder.cache.journal(key);
        let has_disagreed = journal.get::<()>(Key::of(DISAGREEMENT)).is_some();
        let trusts_warm_runs = job.may_run_warm && !engine.builder.is_cold && !has_disagreed;
        Ok(Self {
            engine,
            job,
            plan,
            journal,
            executable: OnceLock::new(),
            queue: CaseQueue::new(&prepared.run_by),
            warm_start: OnceLock::new(),
            trusts_warm_runs: AtomicBool::new(trusts_warm_runs),
        })
    }

    /// Builds the program, unless earlier results show that it compiles.
    /// Returns the messages if it does not compile.
    pub fn compile_error(&self) -> Result<Option<String>> {
        if !self.journal.is_empty() {
            return Ok(None);
        }
        match self.build()? {
            Build::Ready(executable) => {
                self.executable.get_or_init(|| Ok(*executable));
                Ok(None)
            }
            Build::Failed(log) => Ok(Some(log)),
        }
    }

    /// What the compiler warned of in the author's files.
    pub fn warnings(&self) -> Vec<Remark> {
        let find = || self.executable().map(|executable| self.plan.warnings_in(&executable.compiler_log));
        self.journal.get_or_compute(Key::of("warnings"), find).unwrap_or_default()
    }

    /// Tells the other slots that no more outcomes are needed.
    pub fn stop_helpers(&self) {
        self.queue.close();
    }

    /// The last word on the warm runs. It waits for the cases that other slots ran ahead, since those may yet disagree.
    pub fn do_warm_runs_count(&self, slot: &Slot) -> bool {
        self.queue.wait_for_helpers(slot);
        self.trusts_warm_runs()
    }

    fn trusts_warm_runs(&self) -> bool {
        self.trusts_warm_runs.load(Relaxed)
    }

    fn note_disagreement(&self) {
        self.trusts_warm_runs.store(false, Relaxed);
        self.journal.put(Key::of(DISAGREEMENT), &());
    }

    fn warm_start(&self) -> Option<WarmStart> {
        self.warm_start.get_or_init(|| WarmStart::of(&self.plan, self.executable().ok()?)).clone()
    }

    fn build(&self) -> Result<Build> {
        self.engine.builder.build(&self.plan, self.job.prepared.problem.limits.compile)
    }

    fn executable(&self) -> Result<&Executable> {
        let built = self.executable.get_or_init(|| match self.build()? {
            Build::Ready(executable) => Ok(*executable),
            Build::Failed(log) => {
                let role = "program, which compiled before,";
                Err(self.engine.builder.compile_fault(self.job.program, &self.plan, role, &log))
            }
        });
        built.as_ref().map_err(Fault::clone)
    }

    /// The executor in a worker's `place`, which is made when it is first needed.
    fn executor_in<'p>(&'a self, place: &'p mut Option<CaseExecutor<'a>>) -> Result<&'p mut CaseExecutor<'a>> {
        let (job, executable) = (self.job, self.executable()?);
        let make = || CaseExecutor::new(&self.engine.builder, job.prepared, executable, job.setup.own_files);
        Ok(place.get_or_insert_with(make))
    }

    fn run_cold(&self, executor: &mut CaseExecutor, slot: &Slot, case: CaseId) -> Result<CaseOutcome> {
        let Job { prepared, limits, .. } = self.job;
        executor.judge(slot, &prepared.cases()[case], prepared.test(case)?, limits)
    }

    /// Whether the outcome may be kept for later runs.
    fn is_certain(&self, outcome: &CaseOutcome) -> bool {
        if outcome.verdict == Verdict::JudgeError || !outcome.repeated_runs.is_empty() {
            return false;
        }
        if outcome.verdict != Verdict::RunTimeError {
            return true;
        }
        let trial = self.engine.builder.check_toolchain(&self.plan.language, self.job.prepared.problem.limits.compile);
        matches!(trial, Ok(TrialResult::Works))
    }
}

impl SharedWork for BuiltJob<'_> {
    fn has_parts_left(&self) -> bool {
        self.queue.cases_left() > 0
    }

    fn help(&self, slot: &Slot) {
        let mut worker = Worker::new(self);
        while self.queue.run_ahead(&mut |case| worker.recall_or_run(slot, case)) {}
    }
}

impl<'a> Worker<'a> {
    pub fn new(built: &'a BuiltJob<'a>) -> Self {
        Self { built, executor: None, warm_runs: None }
    }

    /// The outcome of a case, whichever slot runs it. Only the job's owner asks, and in test order.
    pub fn outcome(&mut self, slot: &Slot, case: CaseId) -> CaseOutcome {
        let queue = &self.built.queue;
        let result = queue.result(slot, case, &mut |case| self.recall_or_run(slot, case));
        result.clone().unwrap_or_else(CaseOutcome::unjudged)
    }

    pub fn executor(&mut self) -> Result<&mut CaseExecutor<'a>> {
        self.built.executor_in(&mut self.executor)
    }

    /// The outcome of a case in this slot, whatever others have made of it.
    pub fn recall_or_run(&mut self, slot: &Slot, case: CaseId) -> Result<CaseOutcome> {
        let BuiltJob { engine, job, journal, .. } = self.built;
        engine.check_cancelled()?;
        let cold_key = job.prepared.test(case)?.key;
        let warm_key = Key::of(("warm", cold_key));
        let mut known = journal.get::<CaseOutcome>(cold_key);
        if known.is_none() && self.built.trusts_warm_runs() {
            known = journal.get(warm_key);
        }
        if let Some(known) = known {
            return Ok(CaseOutcome { is_from_cache: true, ..known });
        }
        let outcome = if self.built.trusts_warm_runs() {
            self.run_warm_or_cold(slot, case)?
        } else {
            self.built.run_cold(self.executor()?, slot, case)?
        };
        if self.built.is_certain(&outcome) {
            journal.put(if outcome.is_warm { warm_key } else { cold_key }, &outcome);
        }
        Ok(outcome)
    }

    fn run_warm_or_cold(&mut self, slot: &Slot, case: CaseId) -> Result<CaseOutcome> {
        let built = self.built;
        let executor = built.executor_in(&mut self.executor)?;
        let limits = executor.for_language(built.job.limits);
        let warm_runs = self.warm_runs.get_or_insert_with(|| WarmRuns::new(built.job.prepared, limits));
        slot.give_way();
        let failed = match warm_runs.try_case(executor, case, built.queue.cases_left(), || built.warm_start()) {
            Tried::Accepted(outcome) => return Ok(outcome),
            Tried::Failed(outcome) => Some(outcome),
            Tried::Nothing => None,
            Tried::Disagreed => {
                built.note_disagreement();
                None
            }
        };
        let started = Instant::now();
        let cold = built.run_cold(executor, slot, case)?;
        if failed.is_some_and(|failed| !warm::agree(&failed, &cold)) {
            built.note_disagreement();
        }
        warm_runs.note_cold_run(case, &cold, started.elapsed());
        Ok(cold)
    }
}
