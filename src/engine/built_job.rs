//! A job whose program compiles, while its cases are being run or recalled from the cache.

use super::Engine;
use super::executor::CaseExecutor;
use super::job::Job;
use super::outcome::CaseOutcome;
use super::scheduler::{CaseQueue, SharedWork, Slot};
use crate::cache::{Journal, Key};
use crate::model::{CaseId, Fault, Remark, Result, Verdict};
use crate::os::identity;
use crate::toolchain::{Build, BuildPlan, Executable, TrialResult};
use std::sync::OnceLock;

pub struct BuiltJob<'a> {
    pub engine: &'a Engine,
    pub job: Job<'a>,
    pub plan: BuildPlan,
    /// What earlier runs found out about this program under these conditions.
    pub journal: Journal<'a>,
    /// Built only when a case has to run.
    executable: OnceLock<Result<Executable>>,
    queue: CaseQueue<'a, CaseOutcome>,
}

/// One slot's work on a job. It opens sandbox sessions only if a case has to run.
pub struct Worker<'a> {
    pub built: &'a BuiltJob<'a>,
    executor: Option<CaseExecutor<'a>>,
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
        Ok(Self { engine, job, plan, journal, executable: OnceLock::new(), queue: CaseQueue::new(&prepared.run_by) })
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
        self.queue.has_cases_left()
    }

    fn help(&self, slot: &Slot) {
        let mut worker = Worker::new(self);
        while self.queue.run_ahead(&mut |case| worker.recall_or_run(slot, case)) {}
    }
}

impl<'a> Worker<'a> {
    pub fn new(built: &'a BuiltJob<'a>) -> Self {
        Self { built, executor: None }
    }

    /// The outcome of a case, whichever slot runs it. Only the job's owner asks, and in test order.
    pub fn outcome(&mut self, slot: &Slot, case: CaseId) -> CaseOutcome {
        let queue = &self.built.queue;
        let result = queue.result(slot, case, &mut |case| self.recall_or_run(slot, case));
        result.clone().unwrap_or_else(CaseOutcome::unjudged)
    }

    pub fn executor(&mut self) -> Result<&mut CaseExecutor<'a>> {
        let BuiltJob { engine, job, .. } = self.built;
        let executable = self.built.executable()?;
        Ok(self
            .executor
            .get_or_insert_with(|| CaseExecutor::new(&engine.builder, job.prepared, executable, job.setup.own_files)))
    }

    fn recall_or_run(&mut self, slot: &Slot, case: CaseId) -> Result<CaseOutcome> {
        let BuiltJob { engine, job, journal, .. } = self.built;
        engine.check_cancelled()?;
        let test = job.prepared.test(case)?;
        if let Some(known) = journal.get::<CaseOutcome>(test.key) {
            return Ok(CaseOutcome { is_from_cache: true, ..known });
        }
        let outcome = self.executor()?.judge(slot, &job.prepared.cases()[case], test, job.limits)?;
        if self.built.is_certain(&outcome) {
            journal.put(test.key, &outcome);
        }
        Ok(outcome)
    }
}
