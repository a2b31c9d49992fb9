//! Spreads programs over the slots. A slot owns one program at a time and judges its cases in test order; a slot with
//! no program left runs cases ahead for the others. Results thus never depend on the number of slots.

use super::Runner;
use super::job::{Job, Judged, Open};
use crate::model::{Fault, Result, catch_panic};
use crate::sandbox::interrupt;
use rayon::prelude::*;
use std::sync::{Arc, Condvar, Mutex, OnceLock};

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
    pub(super) fn run_jobs(&self, stage: &'static str, jobs: &[Job]) -> Vec<Result<Judged>> {
        if jobs.is_empty() {
            return Vec::new();
        }
        let steps = jobs.iter().map(|job| job.suite.tests.len()).sum();
        self.progress.begin(stage, steps);
        // Whatever fails here fails again in the build, and is reported there.
        jobs.par_iter().for_each(|job| drop(catch_panic(|| self.builder.foresee(job.program, job.suite.problem))));
        let board = Mutex::new(Board { next_job: 0, compiling: 0, open: Vec::new() });
        let results = jobs.iter().map(|_| OnceLock::new()).collect();
        let schedule = Schedule { runner: self, jobs, board, changed: Condvar::new(), results };
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.min(steps) {
                scope.spawn(|| schedule.work());
            }
        });
        let unfinished = || Err(Fault::new("interrupted"));
        let results = schedule.results.into_iter().map(|result| result.into_inner().unwrap_or_else(unfinished));
        let mut results: Vec<_> = results.collect();
        self.rule_out_toolchains(jobs, &mut results);
        results
    }
}

impl<'a> Schedule<'a> {
    fn board(&self) -> std::sync::MutexGuard<'_, Board<'a>> {
        self.board.lock().expect("no holder panics")
    }

    fn work(&self) {
        let mut board = self.board();
        while !interrupt::requested() {
            board.open.retain(|open| open.has_cases_left());
            if board.next_job < self.jobs.len() {
                let index = board.next_job;
                board.next_job += 1;
                board.compiling += 1;
                drop(board);
                let _ = self.results[index].set(self.own(&self.jobs[index]));
            } else if let Some(open) = board.open.iter().min_by_key(|open| Arc::strong_count(open)).cloned() {
                drop(board);
                open.help();
            } else if board.compiling > 0 {
                board = self.changed.wait(board).expect("no holder panics");
                continue;
            } else {
                return;
            }
            board = self.board();
        }
    }

    fn own(&self, job: &'a Job<'a>) -> Result<Judged> {
        let open = catch_panic(|| Open::build(self.runner, job)).map(|built| built.map(Arc::new));
        let mut board = self.board();
        board.compiling -= 1;
        board.open.extend(open.iter().flatten().cloned());
        drop(board);
        self.changed.notify_all();
        if !matches!(open, Ok(Ok(_))) {
            self.runner.progress.advance(job.suite.tests.len());
        }
        catch_panic(|| {
            let judged = match open? {
                Ok(open) => Judged::Ran(open.judge()?),
                Err(log) => Judged::DoesNotCompile(log),
            };
            self.runner.rule_out_shortfall(job, &judged)?;
            Ok(judged)
        })
    }
}
