//! Decides which of a program's cases are tried warm, and whether that counts.
//!
//! A warm run can only accept, far inside the limits. It is trusted once it has agreed with a cold run, and for as long
//! as it agrees with every cold run that repeats it.

use super::executor::CaseExecutor;
use super::outcome::CaseOutcome;
use super::prepared::PreparedProblem;
use crate::model::units::MIB;
use crate::model::{Case, CaseId, Facts, Limits, Task, Verdict};
use crate::toolchain::WarmStart;
use std::time::{Duration, Instant};

/// For fewer cases, starting a server does not pay.
const FEWEST_CASES: usize = 4;

/// Compiled by the JVM's earlier work, code may be several times as fast as in a cold run.
const MARGIN: u32 = 10;

/// A run that is longer than some starts gains little, and costs much if it has to be repeated.
const MOST_STARTS: u32 = 3;
/// Where a start is very short, a run may still take this long.
const ALWAYS_SHORT: Duration = Duration::from_millis(50);

/// A warm run's output is copied once more.
const LARGEST_OUTPUT: u64 = 4 * MIB;

/// Whether a case is one run of the program alone, on files.
pub fn suits(prepared: &PreparedProblem, case: &Case) -> bool {
    let has_shell = case.extras.command.as_ref().is_some_and(|command| command.invocation.shell.is_some());
    matches!(prepared.problem.task, Task::Batch(_) | Task::Call(_) | Task::UnitTests(_)) && !has_shell
}

/// Whether a warm and a cold run of one case did the same.
pub fn agree(warm: &CaseOutcome, cold: &CaseOutcome) -> bool {
    warm.verdict == cold.verdict && warm.credit == cold.credit && warm.output_digest == cold.output_digest
}

/// What came of trying a case warm.
pub enum Tried {
    Accepted(CaseOutcome),
    /// It has to run cold, and should then end like this.
    Failed(CaseOutcome),
    /// It has to run cold, and nothing is known.
    Nothing,
    /// A case that ran cold did something else when it was repeated warm.
    Disagreed,
}

/// One slot's warm runs of one program.
pub struct WarmRuns<'a> {
    prepared: &'a PreparedProblem<'a>,
    /// The job's limits, as they hold for the program's language.
    limits: Limits,
    phase: Phase,
    /// The time of the starts that warm runs have spared, and that of the runs, checks and servers which came to nothing.
    saved: Duration,
    wasted: Duration,
}

#[derive(Clone)]
enum Phase {
    /// No server runs, and the last case gives no reason to start one.
    Cold,
    /// The last case passed cold, so a server can be checked against it.
    Passed { case: CaseId, outcome: Box<CaseOutcome>, cold: Facts },
    /// A server runs. It agreed with the cold run that had these facts.
    Warm(Facts),
}

impl<'a> WarmRuns<'a> {
    pub fn new(prepared: &'a PreparedProblem<'a>, limits: Limits) -> Self {
        Self { prepared, limits, phase: Phase::Cold, saved: Duration::ZERO, wasted: Duration::ZERO }
    }

    /// `elapsed` is the time of the run and its check.
    pub fn note_cold_run(&mut self, case: CaseId, outcome: &CaseOutcome, elapsed: Duration) {
        if matches!(self.phase, Phase::Warm(_)) {
            return;
        }
        self.phase = Phase::Cold;
        let Some(cold) = outcome.facts.filter(|_| outcome.verdict == Verdict::Accepted) else { return };
        let is_far_inside = cold.cpu < self.limits.cpu / 2 && cold.memory < self.limits.memory / 2;
        // A program's sleep and a checker's work would be done twice for nothing.
        let is_mostly_start = elapsed <= MOST_STARTS * cold.cpu + self.limits.wall / (5 * MARGIN);
        if is_far_inside && is_mostly_start && self.pays(&cold) && suits(self.prepared, &self.prepared.cases()[case]) {
            self.phase = Phase::Passed { case, outcome: Box::new(outcome.clone()), cold };
        }
    }

    /// `find_start` is asked only when a server would pay. `cases_left` come after this one.
    pub fn try_case(
        &mut self,
        executor: &mut CaseExecutor,
        case: CaseId,
        cases_left: usize,
        find_start: impl FnOnce() -> Option<WarmStart>,
    ) -> Tried {
        if !suits(self.prepared, &self.prepared.cases()[case]) {
            return Tried::Nothing;
        }
        if let Phase::Passed { case: passed, outcome, cold } = self.phase.clone()
            && cases_left + 1 >= FEWEST_CASES
            && let Some(start) = find_start()
            && let Some(repeated) = self.repeat_in_new_server(executor, start, passed, &cold)
        {
            if !agree(&repeated, &outcome) {
                self.stop_server(executor);
                return Tried::Disagreed;
            }
            self.phase = Phase::Warm(cold);
        }
        let Phase::Warm(cold) = self.phase else { return Tried::Nothing };
        let started = Instant::now();
        let Some(outcome) = self.run(executor, case, self.warm_limits(&cold), &cold) else { return Tried::Nothing };
        if outcome.verdict == Verdict::Accepted {
            self.saved += cold.cpu / 2;
            return Tried::Accepted(outcome);
        }
        self.wasted += started.elapsed();
        if !self.pays(&cold) {
            self.stop_server(executor);
        }
        Tried::Failed(outcome)
    }

    fn repeat_in_new_server(
        &mut self,
        executor: &mut CaseExecutor,
        start: WarmStart,
        case: CaseId,
        cold: &Facts,
    ) -> Option<CaseOutcome> {
        let mut limits = self.warm_limits(cold);
        if start.has_slow_first_run() {
            (limits.cpu, limits.wall) = (limits.cpu + 2 * cold.cpu, limits.wall + 2 * cold.wall);
        }
        executor.set_warm_start(Some(start));
        self.run(executor, case, limits, cold)
    }

    /// `None` if the run passed its limits, or came to no verdict. The server is gone then.
    fn run(&mut self, executor: &mut CaseExecutor, case: CaseId, limits: Limits, cold: &Facts) -> Option<CaseOutcome> {
        let (test, started) = (self.prepared.test(case).ok()?, Instant::now());
        let outcome = executor.judge_warm(&self.prepared.cases()[case], test, self.limits, limits);
        if outcome.is_err() {
            self.wasted += started.elapsed() + 2 * cold.cpu;
            self.stop_server(executor);
        }
        outcome.ok()
    }

    fn stop_server(&mut self, executor: &mut CaseExecutor) {
        executor.set_warm_start(None);
        self.phase = Phase::Cold;
    }

    fn pays(&self, cold: &Facts) -> bool {
        self.wasted <= self.saved + cold.cpu / 2
    }

    /// The time of the `cold` run stands for that of a start, which a warm run does not show.
    fn warm_limits(&self, cold: &Facts) -> Limits {
        let longest = ALWAYS_SHORT.max(MOST_STARTS * cold.cpu);
        Limits {
            cpu: longest.min((self.limits.cpu - cold.cpu) / MARGIN),
            wall: self.limits.wall / MARGIN,
            memory: self.limits.memory / 2,
            output: LARGEST_OUTPUT.min(self.limits.output / 2),
        }
    }
}
