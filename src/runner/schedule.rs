//! Spreads programs over the slots. A slot owns one program at a time and judges its cases in test order; a slot with
//! no program left runs cases ahead for the others. Results thus never depend on the number of slots.

use super::{Runner, case::CaseResult, suite::Suite};
use crate::judge::{self, hints::Hint, score::Score};
use crate::model::{Fault, Program, Result, Verdict};
use crate::record::CaseRecord;
use crate::sandbox::interrupt;
use crate::toolchain::{Build, Executable, Launcher};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock};

/// Failures beyond these keep only their message, so that no program can bloat the record.
const DETAILED_FAILURES: usize = 5;

pub struct Job<'a> {
    pub suite: &'a Suite<'a>,
    pub program: &'a Program,
}

#[derive(Clone)]
pub enum Judged {
    Ran(Results),
    DoesNotCompile(String),
}

#[derive(Clone)]
pub struct Results {
    pub cases: Vec<CaseRecord>,
    pub score: Score,
    pub hints: Vec<String>,
    pub public_hints: Vec<String>,
    pub keeps_convention: bool,
}

/// A built program whose cases are being run.
struct Open<'a> {
    suite: &'a Suite<'a>,
    executable: Executable,
    claimed: Vec<AtomicBool>,
    results: Vec<OnceLock<CaseResult>>,
    /// Cases before this one are of no use to run ahead.
    cursor: AtomicUsize,
}

struct Board<'a> {
    next_job: usize,
    compiling: usize,
    open: Vec<Arc<Open<'a>>>,
}

struct Schedule<'a> {
    runner: &'a Runner<'a>,
    jobs: &'a [Job<'a>],
    board: Mutex<Board<'a>>,
    changed: Condvar,
    results: Vec<OnceLock<Result<Judged>>>,
}

impl Runner<'_> {
    /// One result for each job.
    pub(super) fn run_jobs(&self, jobs: &[Job]) -> Vec<Result<Judged>> {
        let steps = jobs.iter().map(|job| job.suite.tests.len()).sum();
        self.progress.begin("running", steps);
        let board = Mutex::new(Board { next_job: 0, compiling: 0, open: Vec::new() });
        let results = jobs.iter().map(|_| OnceLock::new()).collect();
        let schedule = Schedule { runner: self, jobs, board, changed: Condvar::new(), results };
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.min(steps) {
                scope.spawn(|| schedule.work());
            }
        });
        let unfinished = || Err(Fault::new("interrupted"));
        schedule.results.into_iter().map(|result| result.into_inner().unwrap_or_else(unfinished)).collect()
    }
}

impl<'a> Schedule<'a> {
    fn board(&self) -> std::sync::MutexGuard<'_, Board<'a>> {
        self.board.lock().expect("no holder panics")
    }

    fn work(&self) {
        let mut board = self.board();
        while !interrupt::requested() {
            board.open.retain(|open| open.cursor.load(Relaxed) < open.results.len());
            if board.next_job < self.jobs.len() {
                let index = board.next_job;
                board.next_job += 1;
                board.compiling += 1;
                drop(board);
                let _ = self.results[index].set(self.own(&self.jobs[index]));
            } else if let Some(open) = board.open.iter().min_by_key(|open| Arc::strong_count(open)).cloned() {
                drop(board);
                let mut launcher = open.launcher(self.runner);
                while open.run_ahead(self.runner, &mut launcher) {}
            } else if board.compiling > 0 {
                board = self.changed.wait(board).expect("no holder panics");
                continue;
            } else {
                return;
            }
            board = self.board();
        }
    }

    fn own(&self, job: &Job<'a>) -> Result<Judged> {
        let Job { suite, program } = *job;
        let workshop = self.runner.workshop;
        let built =
            self.runner.beside_others(|| workshop.build(&workshop.sources(program)?, suite.problem.compile_limits));
        let open = built.map(|build| match build {
            Build::Ready(executable) => Ok(Arc::new(Open::new(suite, executable))),
            Build::Failed(log) => Err(log),
        });
        let mut board = self.board();
        board.compiling -= 1;
        board.open.extend(open.iter().flatten().cloned());
        drop(board);
        self.changed.notify_all();
        if !matches!(open, Ok(Ok(_))) {
            self.runner.progress.advance(suite.tests.len());
        }
        Ok(open?.map_or_else(Judged::DoesNotCompile, |open| Judged::Ran(open.judge(self.runner, program))))
    }
}

impl<'a> Open<'a> {
    fn new(suite: &'a Suite<'a>, executable: Executable) -> Self {
        let claimed = suite.tests.iter().map(|_| AtomicBool::new(false)).collect();
        let results = suite.tests.iter().map(|_| OnceLock::new()).collect();
        Self { suite, executable, claimed, results, cursor: AtomicUsize::new(0) }
    }

    fn launcher<'s>(&'s self, runner: &'s Runner) -> Launcher<'s> {
        Launcher::new(runner.workshop, &self.executable, self.suite.problem.processes)
    }

    fn judge(&self, runner: &Runner, program: &Program) -> Results {
        let problem = self.suite.problem;
        let mut launcher = self.launcher(runner);
        let mut cases: Vec<_> =
            problem.cases.iter().map(|case| CaseRecord::unmeasured(&case.name, Verdict::Skipped)).collect();
        let mut failures = 0;
        let score = judge::score::score(problem, |index| {
            self.cursor.fetch_max(index + 1, Relaxed);
            self.run_unless_claimed(index, runner, &mut launcher);
            while self.results[index].get().is_none() && self.run_ahead(runner, &mut launcher) {}
            cases[index] = self.results[index].wait().record.clone();
            failures += usize::from(cases[index].detail.is_some());
            if failures > DETAILED_FAILURES && !problem.cases[index].public {
                cases[index].detail = None;
            }
            runner.progress.advance(1);
            cases[index].verdict
        });
        self.cursor.store(cases.len(), Relaxed);
        runner.progress.advance(cases.iter().filter(|case| case.verdict == Verdict::Skipped).count());

        let judged = || {
            (0..cases.len())
                .filter(|&index| cases[index].verdict != Verdict::Skipped)
                .map(|index| (index, self.results[index].wait()))
        };
        let has_output = judged().any(|(_, result)| result.has_output);
        let mismatch = self.wrong_convention(runner, program, &cases, has_output, &mut launcher);
        let is_public = |index: usize| problem.cases[index].public || problem.reveals_secrets;
        // The wrong convention explains all the other symptoms.
        let of_cases = judged()
            .filter(|_| mismatch.is_none())
            .flat_map(|(index, result)| result.hints.iter().map(move |hint| (hint, is_public(index))));
        let (hints, public_hints) = judge::hints::summarize(mismatch.iter().map(|hint| (hint, true)).chain(of_cases));
        Results { cases, score, hints, public_hints, keeps_convention: has_output && mismatch.is_none() }
    }

    /// Looked for only where most cases fail, since a program that reads nothing can pass a few by luck.
    fn wrong_convention(
        &self,
        runner: &Runner,
        program: &Program,
        cases: &[CaseRecord],
        has_output: bool,
        launcher: &mut Launcher,
    ) -> Option<Hint> {
        let count = |is_counted: fn(Verdict) -> bool| cases.iter().filter(|case| is_counted(case.verdict)).count();
        let is_telling = |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError);
        let first = cases.iter().position(|case| is_telling(case.verdict));
        let index = first.filter(|_| count(is_telling) > 2 * count(|verdict| verdict == Verdict::Accepted))?;
        let (test, sources) = (self.suite.tests[index].as_ref().ok()?, runner.workshop.sources(program).ok()?);
        runner.other_convention(self.suite.problem, test, &sources, !has_output, launcher).ok()?
    }

    /// False when no case is left.
    fn run_ahead(&self, runner: &Runner, launcher: &mut Launcher) -> bool {
        let index = self.cursor.fetch_add(1, Relaxed);
        if index < self.results.len() {
            self.run_unless_claimed(index, runner, launcher);
        }
        index < self.results.len()
    }

    fn run_unless_claimed(&self, index: usize, runner: &Runner, launcher: &mut Launcher) {
        if !self.claimed[index].swap(true, Relaxed) {
            let _ = self.results[index].set(runner.judge_case(self.suite, index, launcher));
        }
    }
}
