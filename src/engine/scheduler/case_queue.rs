//! The cases of one program. Its owner asks for them in test order, while other slots run ahead.

use super::slot::Slot;
use crate::model::{CaseId, Result, catch_panic};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub struct CaseQueue<'a, T> {
    /// For each case, the case whose run gives its result.
    run_by: &'a [CaseId],
    claimed: Vec<AtomicBool>,
    results: Vec<OnceLock<Result<T>>>,
    /// Cases before this one are of no use to run ahead.
    cursor: AtomicUsize,
}

impl<'a, T> CaseQueue<'a, T> {
    pub fn new(run_by: &'a [CaseId]) -> Self {
        Self {
            run_by,
            claimed: run_by.iter().map(|_| AtomicBool::new(false)).collect(),
            results: run_by.iter().map(|_| OnceLock::new()).collect(),
            cursor: AtomicUsize::new(0),
        }
    }

    /// How many come after those that have been started.
    pub fn cases_left(&self) -> usize {
        self.results.len().saturating_sub(self.cursor.load(Relaxed))
    }

    /// Leaves no case to run ahead.
    pub fn close(&self) {
        self.cursor.fetch_max(self.results.len(), Relaxed);
    }

    /// Waits for the cases that other slots have started. No result may be asked for afterwards.
    pub fn wait_for_helpers(&self, slot: &Slot) {
        for (claimed, result) in self.claimed.iter().zip(&self.results) {
            if claimed.swap(true, Relaxed) && result.get().is_none() {
                slot.idle(|| result.wait());
            }
        }
    }

    /// Runs the next case that nobody has asked for yet. False if none is left.
    pub fn run_ahead(&self, run: &mut impl FnMut(CaseId) -> Result<T>) -> bool {
        let next = self.cursor.fetch_add(1, Relaxed);
        if next >= self.results.len() {
            return false;
        }
        self.run_unless_claimed(CaseId(next), run);
        true
    }

    /// The result of a case. While another slot is at it, this one runs ahead.
    pub fn result(&self, slot: &Slot, case: CaseId, run: &mut impl FnMut(CaseId) -> Result<T>) -> &Result<T> {
        self.cursor.fetch_max(case.0 + 1, Relaxed);
        self.run_unless_claimed(case, run);
        let result = &self.results[self.run_by[case]];
        while result.get().is_none() && self.run_ahead(run) {}
        result.get().unwrap_or_else(|| slot.idle(|| result.wait()))
    }

    fn run_unless_claimed(&self, case: CaseId, run: &mut impl FnMut(CaseId) -> Result<T>) {
        let place = self.run_by[case];
        if !self.claimed[place].swap(true, Relaxed) {
            self.results[place].get_or_init(|| catch_panic(|| run(place)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::scheduler::Scheduler;
    use crate::os::CancelToken;
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    #[test]
    fn once_the_owner_has_waited_no_case_is_running_and_none_starts() {
        let run_by = [CaseId(0), CaseId(1)];
        let (queue, runs) = (CaseQueue::new(&run_by), AtomicUsize::new(0));
        let (started, has_started) = mpsc::channel();
        let mut run = |_| {
            started.send(()).unwrap();
            thread::sleep(Duration::from_millis(50));
            Ok(runs.fetch_add(1, Relaxed))
        };
        thread::scope(|scope| {
            scope.spawn(|| queue.run_ahead(&mut run));
            has_started.recv().unwrap();
            let wait = |slot: &Slot| {
                queue.wait_for_helpers(slot);
                Ok(runs.load(Relaxed))
            };
            assert_eq!(Scheduler::new(1, CancelToken::new().unwrap()).in_one_slot(wait).unwrap(), 1);
        });
        queue.run_ahead(&mut run);
        assert_eq!(runs.load(Relaxed), 1);
    }
}
