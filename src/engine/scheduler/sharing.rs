//! Hands out items to slots, and then lets the slots that are left help the others.

use super::slot::Slot;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// An item whose parts any slot can work on.
pub trait SharedWork: Send + Sync {
    fn has_parts_left(&self) -> bool;

    /// Works on its parts until none is left. A panic in a part has to become that part's result.
    fn help(&self, slot: &Slot);
}

pub struct Board<W> {
    items: usize,
    state: Mutex<State<W>>,
    changed: Condvar,
}

struct State<W> {
    next_item: usize,
    /// Items whose owners may still share them.
    open_offers: usize,
    shared: Vec<Arc<W>>,
}

/// What a slot does next.
pub enum Next<'a, W> {
    Own(usize, Offer<'a, W>),
    Help(Arc<W>),
    Done,
}

/// The owner's chance to share its item. Idle slots wait until it is used or dropped.
pub struct Offer<'a, W>(&'a Board<W>);

impl<W> Board<W> {
    pub fn new(items: usize) -> Self {
        let state = State { next_item: 0, open_offers: 0, shared: Vec::new() };
        Self { items, state: Mutex::new(state), changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State<W>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: SharedWork> Board<W> {
    pub fn next(&self) -> Next<'_, W> {
        let mut state = self.state();
        loop {
            state.shared.retain(|work| work.has_parts_left());
            if state.next_item < self.items {
                state.next_item += 1;
                state.open_offers += 1;
                return Next::Own(state.next_item - 1, Offer(self));
            }
            // Each helper holds a reference, so this is the item with the fewest helpers.
            if let Some(work) = state.shared.iter().min_by_key(|work| Arc::strong_count(work)) {
                return Next::Help(work.clone());
            }
            if state.open_offers == 0 {
                return Next::Done;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<W> Offer<'_, W> {
    pub fn share(self, work: Arc<W>) {
        self.0.state().shared.push(work);
    }
}

impl<W> Drop for Offer<'_, W> {
    fn drop(&mut self) {
        self.0.state().open_offers -= 1;
        self.0.changed.notify_all();
    }
}
