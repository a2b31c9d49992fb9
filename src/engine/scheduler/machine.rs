//! Counts the slots that are in use, and keeps all of them free while one thread runs alone.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// After this, whoever wants a spare slot looks whether it is still needed.
const WAIT_FOR_SPARE: Duration = Duration::from_millis(5);

pub struct Machine {
    slots: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    in_use: usize,
    /// Threads that wait for a slot.
    waiting: usize,
    /// Threads that run alone, or wait to.
    exclusive: usize,
}

impl Machine {
    pub fn new(slots: usize) -> Self {
        Self { slots, state: Mutex::default(), changed: Condvar::new() }
    }

    pub fn take_slot(&self) {
        let mut state = self.state();
        state.waiting += 1;
        let mut state = self.wait_until(state, |state| self.has_free_slot(state));
        state.waiting -= 1;
        state.in_use += 1;
    }

    /// Takes a slot that nobody else waits for, if there is one soon.
    pub fn take_spare_slot(&self) -> bool {
        let is_spare = |state: &State| self.has_free_slot(state) && state.waiting == 0;
        let waited = self.changed.wait_timeout_while(self.state(), WAIT_FOR_SPARE, |state| !is_spare(state));
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let is_taken = is_spare(&state);
        if is_taken {
            state.in_use += 1;
        }
        is_taken
    }

    pub fn free_slot(&self) {
        self.state().in_use -= 1;
        self.changed.notify_all();
    }

    /// Waits until no slot is in use. The caller holds none, and none is handed out until `end_alone`.
    pub fn start_alone(&self) {
        let mut state = self.state();
        state.exclusive += 1;
        self.wait_until(state, |state| state.in_use == 0).in_use = 1;
    }

    pub fn end_alone(&self) {
        self.state().exclusive -= 1;
        self.free_slot();
    }

    pub fn is_wanted_alone(&self) -> bool {
        self.state().exclusive > 0
    }

    fn has_free_slot(&self, state: &State) -> bool {
        state.in_use < self.slots && state.exclusive == 0
    }

    fn wait_until<'a>(&self, state: MutexGuard<'a, State>, holds: impl Fn(&State) -> bool) -> MutexGuard<'a, State> {
        self.changed.wait_while(state, |state| !holds(state)).unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
