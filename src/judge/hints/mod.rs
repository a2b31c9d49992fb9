//! Plain words for failures whose cause can be seen. Hints never change a verdict.

mod crash;
mod output;

pub use crash::for_crash;
pub use output::{for_overflow, for_wrong_output};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// Made of our words only, so that it can be told of a secret case.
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

/// Each hint once: for the teacher, and for the contestant. The flag says whether a hint comes from a public case.
pub fn summarize<'a>(hints: impl Iterator<Item = (&'a Hint, bool)>) -> (Vec<String>, Vec<String>) {
    let mut seen = std::collections::HashSet::new();
    let texts = |(hint, is_public): (&Hint, bool)| {
        let full = hint.specific.as_ref().unwrap_or(&hint.general);
        (full.clone(), if is_public { full } else { &hint.general }.clone())
    };
    hints.filter(|(hint, _)| seen.insert(&hint.general)).take(MOST_HINTS).map(texts).unzip()
}
