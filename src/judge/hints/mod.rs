//! Plain words for failures whose cause can be seen. Hints never change a verdict, and never name a setting.

pub mod calls;
mod crash;
mod limits;
mod matching;
mod output;
mod typed_input;

pub use crash::{Crash, for_crash, for_exception};
pub use limits::for_limit;
pub use matching::for_unmatched_output;
pub use output::{for_overflow, for_wrong_output};
pub use typed_input::for_typed_input;

use crate::model::HintKind;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// A hint about one case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub kind: HintKind,
    /// The hint in our words only, so that it can be told of a secret case.
    pub general: String,
    /// The same, quoting the case or the program's output.
    pub specific: Option<String>,
    /// The settings under any of which the case would pass, the mildest first. They are for the teacher.
    pub forgiven_by: Vec<String>,
}

impl Hint {
    pub fn new(kind: HintKind, general: impl Into<String>) -> Self {
        Self { kind, general: general.into(), specific: None, forgiven_by: Vec::new() }
    }

    pub fn from_checker(message: &str) -> Self {
        Self::new(HintKind::Other, "the checker left a message").quoting(message)
    }

    /// Whether its cause can occur in a program of this language.
    pub fn fits(&self, language: &str) -> bool {
        self.kind != HintKind::Overflow || !["python", "ruby"].contains(&language)
    }

    fn quoting(self, quote: impl std::fmt::Display) -> Self {
        Self { specific: Some(format!("{} ({quote})", self.general)), ..self }
    }

    fn forgiven_by(self, settings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { forgiven_by: settings.into_iter().map(Into::into).collect(), ..self }
    }
}

/// A hint about a whole submission, as each reader gets it.
#[derive(Clone)]
pub struct SubmissionHint {
    pub kind: HintKind,
    pub for_teacher: String,
    /// It has nothing of a secret case. `None` where only the teacher can act.
    pub for_contestant: Option<String>,
}

impl SubmissionHint {
    pub fn for_both(kind: HintKind, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { kind, for_teacher: text.clone(), for_contestant: Some(text) }
    }
}

const MOST_HINTS: usize = 6;

/// Each hint once. The flag says whether a hint's case is shown to contestants.
pub fn summarize(hints: &[(&Hint, bool)], failed_cases: usize) -> Vec<SubmissionHint> {
    let mut seen = HashSet::new();
    let mut summary = Vec::new();
    for &(hint, is_shown) in hints {
        if summary.len() < MOST_HINTS && seen.insert(&hint.general) {
            let full = hint.specific.as_ref().unwrap_or(&hint.general);
            let told = if is_shown { full } else { &hint.general };
            // Otherwise "differs only in spacing" would read as if nothing else were wrong.
            let cases = hints.iter().filter(|(other, _)| other.kind == hint.kind).count();
            let is_partial = hint.kind.is_near_miss() && cases < failed_cases;
            let scope = if is_partial { format!("in {cases} of {failed_cases} failed cases, ") } else { String::new() };
            let for_contestant = if hint.kind.is_flaw_of_tests() { None } else { Some(format!("{scope}{told}")) };
            summary.push(SubmissionHint { kind: hint.kind, for_teacher: format!("{scope}{full}"), for_contestant });
        }
    }
    summary
}
