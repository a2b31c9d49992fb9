//! A thread's right to work beside the others.

use super::machine::Machine;
use crate::model::{Result, catch_panic};
use std::cell::Cell;

thread_local! {
    /// Whether this thread has a slot. It never takes a second one.
    static HAS_SLOT: Cell<bool> = const { Cell::new(false) };
}

/// Whoever has one may run programs. Only the scheduler hands them out.
pub struct Slot<'a> {
    machine: &'a Machine,
    /// False if the thread had a slot already, which outlasts this one.
    is_own: bool,
}

impl<'a> Slot<'a> {
    pub(super) fn new(machine: &'a Machine) -> Self {
        let is_own = !HAS_SLOT.replace(true);
        if is_own {
            machine.take_slot();
        }
        Self { machine, is_own }
    }

    /// One that no other work is waiting for.
    pub(super) fn spare(machine: &'a Machine) -> Option<Self> {
        if !machine.take_spare_slot() {
            return None;
        }
        HAS_SLOT.set(true);
        Some(Self { machine, is_own: true })
    }

    /// Waits until no other slot works, and keeps them waiting until `work` is done.
    pub fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.idle(|| {
            self.machine.start_alone();
            let result = catch_panic(work);
            self.machine.end_alone();
            result
        })
    }

    /// Lets a slot that waits to run alone go first.
    pub fn give_way(&self) {
        if self.machine.is_wanted_alone() {
            self.idle(|| ());
        }
    }

    /// Gives up its place while it waits for another slot, which may need to run alone.
    pub(super) fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        without_slot(self.machine, wait)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        if self.is_own && HAS_SLOT.replace(false) {
            self.machine.free_slot();
        }
    }
}

/// Frees this thread's slot, if it has one, until `wait` returns.
pub fn without_slot<T>(machine: &Machine, wait: impl FnOnce() -> T) -> T {
    if !HAS_SLOT.replace(false) {
        return wait();
    }
    machine.free_slot();
    let value = wait();
    machine.take_slot();
    HAS_SLOT.set(true);
    value
}
