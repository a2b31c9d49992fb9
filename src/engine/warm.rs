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
use std::time::Duration;

/// For fewer cases, starting a server does not pay.
const FEWEST_CASES: usize = 4;

/// Compiled by the JVM's earlier work, code may be several times as fast as in a cold run.
const MARGIN: u32 = 10;

/// A run that is longer than some starts gains little, and costs much if it has to be repeated.
const LONGEST_IN_STARTS: u32 = 3;
const LEAST_LONGEST: Duration = Duration::from_millis(50);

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
    /// The CPU time of the starts that warm runs have spared, and that of the runs and servers which came to nothing.
    saved: Duration,
    wasted: Duration,
}

enum Phase {
    /// No server runs, and the last case gives no reason to start one.
    Cold,
    /// The last case passed cold, so a server can be checked against it.
    Passed(CaseId, Box<CaseOutcome>),
    /// A server runs. It agreed with the cold run that had these facts.
    Warm(Facts),
}

impl<'a> WarmRuns<'a> {
    pub fn new(prepared: &'a PreparedProblem<'a>, limits: Limits) -> Self {
        Self { prepared, limits, phase: Phase::Cold, saved: Duration::ZERO, wasted: Duration::ZERO }
    }

    pub fn note_cold_run(&mut self, case: CaseId, outcome: &CaseOutcome) {
        if matches!(self.phase, Phase::Warm(_)) {
            return;
        }
        let has_passed = outcome.verdict == Verdict::Accepted && suits(self.prepared, &self.prepared.cases()[case]);
        self.phase = if has_passed { Phase::Passed(case, Box::new(outcome.clone())) } else { Phase::Cold };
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
        if cases_left + 1 >= FEWEST_CASES && self.start_server(executor, find_start) == Some(false) {
            return Tried::Disagreed;
        }
        let Phase::Warm(cold) = self.phase else { return Tried::Nothing };
        let Some(outcome) = self.run(executor, case, self.warm_limits(&cold), &cold) else { return Tried::Nothing };
        if outcome.verdict == Verdict::Accepted {
            self.saved += cold.cpu / 2;
            return Tried::Accepted(outcome);
        }
        self.wasted += outcome.facts.map_or(Duration::ZERO, |facts| facts.cpu);
        if !self.pays(&cold) {
            self.stop_server(executor);
        }
        Tried::Failed(outcome)
    }

    /// Starts a server if that pays, and repeats the last cold run in it. Returns whether the two agree, if both ended.
    fn start_server(&mut self, executor: &mut CaseExecutor, find: impl FnOnce() -> Option<WarmStart>) -> Option<bool> {
        let Phase::Passed(case, cold_outcome) = &self.phase else { return None };
        let (case, cold_outcome, cold) = (*case, cold_outcome.clone(), cold_outcome.facts?);
        let is_far_inside = cold.cpu < self.limits.cpu / 2 && cold.memory < self.limits.memory / 2;
        if !is_far_inside || cold.wall > self.limits.wall / 2 || !self.pays(&cold) {
            return None;
        }
        let start = find()?;
        let mut limits = self.warm_limits(&cold);
        if start.has_slow_first_run() {
            (limits.cpu, limits.wall) = (limits.cpu + 2 * cold.cpu, limits.wall + 2 * cold.wall);
        }
        executor.set_warm_start(Some(start));
        let warm_outcome = self.run(executor, case, limits, &cold)?;
        self.phase = Phase::Warm(cold);
        Some(agree(&warm_outcome, &cold_outcome))
    }

    /// `None` if the run passed its limits, or came to no verdict.
    fn run(&mut self, executor: &mut CaseExecutor, case: CaseId, limits: Limits, cold: &Facts) -> Option<CaseOutcome> {
        let test = self.prepared.test(case).ok()?;
        let outcome = executor.judge_warm(&self.prepared.cases()[case], test, self.limits, limits);
        if outcome.is_err() {
            self.wasted += cold.cpu + limits.cpu;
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
        let longest = LEAST_LONGEST.max(LONGEST_IN_STARTS * cold.cpu);
        Limits {
            cpu: longest.min((self.limits.cpu - cold.cpu) / MARGIN),
            wall: self.limits.wall / MARGIN,
            memory: self.limits.memory / 2,
            output: LARGEST_OUTPUT.min(self.limits.output / 2),
        }
    }
}
