//! A thread's right to work beside the others.

use crate::model::{Result, catch_panic};
use std::cell::RefCell;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// Whoever has one may run programs. Only the scheduler hands them out.
pub struct Slot<'a> {
    machine: &'a RwLock<()>,
    /// `None` while the slot waits, or runs alone.
    share: RefCell<Option<RwLockReadGuard<'a, ()>>>,
}

impl<'a> Slot<'a> {
    pub(super) fn new(machine: &'a RwLock<()>) -> Self {
        let slot = Self { machine, share: RefCell::new(None) };
        slot.take_share();
        slot
    }

    /// Waits until no other slot works, and keeps them waiting until `work` is done.
    pub fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.idle(|| {
            let _whole_machine = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            catch_panic(work)
        })
    }

    /// Lets a slot that waits to run alone go first.
    pub fn give_way(&self) {
        self.idle(|| ());
    }

    /// Gives up its share while it waits for another slot, which may need to run alone.
    pub(super) fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.share.replace(None);
        let value = wait();
        self.take_share();
        value
    }

    fn take_share(&self) {
        self.share.replace(Some(self.machine.read().unwrap_or_else(PoisonError::into_inner)));
    }
}
