//! Plain words for failures whose cause can be seen. Hints never change a verdict.

pub mod calls;
mod crash;
mod matching;
mod output;

pub use crash::{for_crash, for_exception};
pub use matching::for_unmatched_output;
pub use output::{for_overflow, for_wrong_output};

use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The hint in our words only, so that it can be told of a secret case.
    pub general: String,
    /// The same, quoting the case or the program's output.
    pub specific: Option<String>,
}

impl Hint {
    pub fn new(general: impl Into<String>) -> Self {
        Self { general: general.into(), specific: None }
    }

    pub fn from_checker(message: &str) -> Self {
        Self::new("the checker left a message").quoting(message)
    }

    fn quoting(self, quote: impl std::fmt::Display) -> Self {
        Self { specific: Some(format!("{} ({quote})", self.general)), ..self }
    }
}

const MOST_HINTS: usize = 6;

/// Each hint once: for the teacher, and for the contestant. The flag says whether a hint's case is shown to contestants.
pub fn summarize(hints: &[(&Hint, bool)]) -> (Vec<String>, Vec<String>) {
    let mut seen = HashSet::new();
    let (mut for_teacher, mut for_contestant) = (Vec::new(), Vec::new());
    for &(hint, is_shown) in hints {
        if for_teacher.len() < MOST_HINTS && seen.insert(&hint.general) {
            let full = hint.specific.as_ref().unwrap_or(&hint.general);
            for_teacher.push(full.clone());
            for_contestant.push(if is_shown { full.clone() } else { hint.general.clone() });
        }
    }
    (for_teacher, for_contestant)
}
