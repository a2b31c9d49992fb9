//! What became of a case or of a submission.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RTE")]
    RunTimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// Our fault or the test set's. It never comes with a score.
    #[serde(rename = "JE")]
    JudgeError,
    #[serde(rename = "MISSING")]
    Missing,
    #[serde(rename = "SKIPPED")]
    Skipped,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    /// Whether a case ran, or should have, and did not pass.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::RunTimeError => ("RTE", "run-time error"),
            Self::CompileError => ("CE", "compile error"),
            Self::JudgeError => ("JE", "could not be judged"),
            Self::Missing => ("MISSING", "nothing handed in"),
            Self::Skipped => ("SKIPPED", "not run"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}
