//! One program's result on one case.

use crate::model::{Diff, Facts, Mismatch, Points, Verdict};
use serde::{Deserialize, Serialize};

/// One program's result on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CaseRecord {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_us: Option<u64>,
    pub wall_us: Option<u64>,
    pub memory_bytes: Option<u64>,
    pub cached: bool,
    /// Whether it ran in a runtime that had started already, so that its figures are not those of a cold run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warm: bool,
    /// Why it failed. It may quote the case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The case's score, where a checker gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Points>,
    /// A digest of a wrong output, to find the programs that fail alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output_digest: Option<String>,
    /// Whether it was run again alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub borderline: bool,
    /// Every run of a borderline case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Attempt>,
    /// What the program wrote. It is kept for the first few failures of a submission.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

/// One run of a borderline case.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Attempt {
    pub verdict: Verdict,
    pub cpu_us: u64,
    pub wall_us: u64,
    pub memory_bytes: u64,
}

/// What helps to understand a failure.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Detail {
    pub mismatch: Option<Mismatch>,
    pub diff: Option<Diff>,
    /// An excerpt of the output.
    pub output: String,
    pub stderr: String,
    /// The conversation of an interactive case: `>` marks the program's lines and `<` the interactor's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
}

impl CaseRecord {
    pub fn unmeasured(name: &str, verdict: Verdict) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            cpu_us: None,
            wall_us: None,
            memory_bytes: None,
            cached: false,
            warm: false,
            message: None,
            score: None,
            output_digest: None,
            borderline: false,
            attempts: Vec::new(),
            detail: None,
        }
    }

    pub fn measured(name: &str, verdict: Verdict, facts: &Facts) -> Self {
        let Attempt { cpu_us, wall_us, memory_bytes, .. } = Attempt::new(verdict, facts);
        Self {
            cpu_us: Some(cpu_us),
            wall_us: Some(wall_us),
            memory_bytes: Some(memory_bytes),
            ..Self::unmeasured(name, verdict)
        }
    }
}

impl Attempt {
    pub fn new(verdict: Verdict, facts: &Facts) -> Self {
        Self {
            verdict,
            cpu_us: facts.cpu.as_micros() as u64,
            wall_us: facts.wall.as_micros() as u64,
            memory_bytes: facts.memory,
        }
    }
}
