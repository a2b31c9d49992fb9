//! How far one toolchain's prebuilt files have come. All threads share it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use tempfile::TempDir;

#[derive(Default)]
pub struct Prebuilt {
    /// How many builds to come would use them.
    pub users: AtomicUsize,
    /// Whether a thread has set out to make them.
    pub is_claimed: AtomicBool,
    /// Holds them once they are made, or nothing if that failed.
    pub folder: OnceLock<Option<TempDir>>,
}

impl Prebuilt {
    pub fn add_user(&self) {
        self.users.fetch_add(1, Ordering::Relaxed);
    }
}
