//! The one way to compile, run and judge, shared by `grade`, `verify`, `regen` and `stress`.

mod calibrate;
pub mod capacity;
mod convention;
mod doubts;
mod evidence;
mod execute;
mod fairness;
mod final_newline;
mod generate;
pub mod grade;
mod job;
mod reference;
pub mod regen;
mod schedule;
mod second_opinion;
mod station;
mod strength;
pub mod stress;
mod suite;
mod validate;
pub mod verify;

use crate::toolchain::Builder;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, RwLock};

pub struct Runner<'a> {
    pub builder: &'a Builder,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
    /// Held for reading by all work, and for writing by a run that needs the machine to itself.
    machine: RwLock<()>,
}

/// Counts steps of work, for a progress bar.
pub trait Progress: Sync {
    fn begin(&self, stage: &'static str, steps: usize);
    fn advance(&self, steps: usize);
}

impl<'a> Runner<'a> {
    pub fn new(builder: &'a Builder, jobs: usize, progress: &'a dyn Progress) -> Self {
        Self { builder, jobs, progress, machine: RwLock::new(()) }
    }

    fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read();
        work()
    }

    fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _alone = self.machine.write();
        work()
    }

    /// Maps `items` on threads of our own, since waiting for programs would starve rayon's pool.
    fn on_slots<T: Sync, S, R: Send>(
        &self,
        items: &[T],
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Vec<R> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.min(items.len()) {
                scope.spawn(|| {
                    let mut state = new_state();
                    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < items.len());
                    while let Some(at) = claim() {
                        let result = work(&mut state, &items[at]);
                        results.lock().expect("no holder panics").push((at, result));
                    }
                });
            }
        });
        let mut results = results.into_inner().expect("no holder panics");
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
