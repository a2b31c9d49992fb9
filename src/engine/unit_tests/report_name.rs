//! Names for reports that a program cannot guess, and so cannot forge without looking into the framework.

use std::hash::{BuildHasher, RandomState};

pub fn unguessable(ending: &str) -> String {
    format!("juror-{:016x}-{ending}", RandomState::new().hash_one(()))
}
