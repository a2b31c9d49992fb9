//! Runs work on a fixed number of slots. It owns the threads, the right to run alone, and what becomes of a panic.
//!
//! Results come back in the order of the items, so they never depend on the number of slots.

mod case_queue;
mod machine;
mod sharing;
mod slot;

pub use case_queue::CaseQueue;
pub use sharing::{Offer, SharedWork};
pub use slot::Slot;

use crate::model::{Fault, Result, catch_panic};
use crate::os::CancelToken;
use machine::Machine;
use sharing::{Board, Next};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

pub struct Scheduler {
    slots: usize,
    cancel: CancelToken,
    machine: Machine,
}

impl Scheduler {
    pub fn new(slots: usize, cancel: CancelToken) -> Self {
        Self { slots, cancel, machine: Machine::new(slots) }
    }

    /// Does one piece of work in a slot. If it calls the scheduler again, that slot serves the inner work meanwhile.
    pub fn in_one_slot<R>(&self, work: impl FnOnce(&Slot) -> Result<R>) -> Result<R> {
        self.cancel.check()?;
        catch_panic(|| work(&Slot::new(&self.machine)))
    }

    /// One result for each item.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&Slot, &T) -> Result<R> + Sync) -> Vec<Result<R>> {
        self.map_with(items, || (), |(), slot, item| work(slot, item))
    }

    /// As [`Self::map`], where each slot keeps a state from one item to the next, such as a sandbox session.
    pub fn map_with<T: Sync, S, R: Send>(
        &self,
        items: &[T],
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Slot, &T) -> Result<R> + Sync,
    ) -> Vec<Result<R>> {
        self.map_on_threads(self.slots, items, new_state, work)
    }

    /// As [`Self::map`], for items that each call the scheduler stage by stage. Up to `most` are under way at once, so
    /// that the slots which one leaves idle serve another.
    pub fn map_overlapping<T: Sync, R: Send>(
        &self,
        items: &[T],
        most: usize,
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Vec<Result<R>> {
        self.map_on_threads(if self.slots > 1 { most } else { 1 }, items, || (), |(), _, item| work(item))
    }

    fn map_on_threads<T: Sync, S, R: Send>(
        &self,
        threads: usize,
        items: &[T],
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Slot, &T) -> Result<R> + Sync,
    ) -> Vec<Result<R>> {
        let next = AtomicUsize::new(0);
        let results = Results::new(items.len());
        self.on_threads(threads.min(items.len()), || {
            let mut state = None;
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return };
                results.set(index, self.in_one_slot(|slot| work(state.get_or_insert_with(&new_state), slot, item)));
            }
        });
        results.into_vec()
    }

    /// As [`Self::map`], where the slot that owns an item may offer parts of it to slots that have no item left.
    /// `parts` is the number of parts in all.
    pub fn map_sharing<W: SharedWork, R: Send>(
        &self,
        items: usize,
        parts: usize,
        work: impl Fn(&Slot, usize, Offer<W>) -> Result<R> + Sync,
    ) -> Vec<Result<R>> {
        let board = Board::new(items);
        let results = Results::new(items);
        self.on_threads(self.slots.min(parts.max(items)), || {
            loop {
                match board.next() {
                    Next::Own(index, offer) => results.set(index, self.in_one_slot(|slot| work(slot, index, offer))),
                    Next::Help(shared) => {
                        if let Some(slot) = Slot::spare(&self.machine) {
                            shared.help(&slot);
                        }
                    }
                    Next::Done => return,
                }
            }
        });
        results.into_vec()
    }

    /// Calls `work` on each of so many threads. Where the machine allows fewer, those do it all.
    fn on_threads(&self, threads: usize, work: impl Fn() + Sync) {
        if threads == 0 {
            return;
        }
        slot::without_slot(&self.machine, || {
            thread::scope(|scope| {
                let started = (0..threads).take_while(|_| thread::Builder::new().spawn_scoped(scope, &work).is_ok());
                if started.count() == 0 {
                    work();
                }
            });
        });
    }
}

/// Results that arrive in any order.
struct Results<R>(Mutex<Vec<Option<Result<R>>>>);

impl<R> Results<R> {
    fn new(count: usize) -> Self {
        Self(Mutex::new((0..count).map(|_| None).collect()))
    }

    fn set(&self, index: usize, result: Result<R>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)[index] = Some(result);
    }

    fn into_vec(self) -> Vec<Result<R>> {
        let results = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.into_iter().map(|result| result.unwrap_or_else(|| Err(Fault::bug()))).collect()
    }
}
