//! What came of one program on one case. This is what the cache keeps; the record gets a copy in its own format.

use crate::judge::hints::Hint;
use crate::model::{Credit, Facts, Fault, Verdict};
use crate::record::{Attempt, CaseRecord, Detail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseOutcome {
    pub verdict: Verdict,
    /// The facts of the run that counts, unless there is none.
    pub facts: Option<Facts>,
    pub message: Option<String>,
    pub credit: Option<Credit>,
    pub hints: Vec<Hint>,
    /// Equal for equal outputs, and `None` if nothing was written where the output belongs.
    pub output_digest: Option<String>,
    /// A short output that passed, where it could have done so by guessing.
    pub accepted_output: Option<Vec<u8>>,
    /// Excerpts that explain a failure.
    pub detail: Option<Box<Detail>>,
    /// Every run of a case that was repeated alone. Empty for all other cases.
    pub repeated_runs: Vec<(Verdict, Facts)>,
    /// Whether it ran in a runtime that had started already.
    pub is_warm: bool,
    /// The reason for JE, which is never cached.
    #[serde(skip)]
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub is_from_cache: bool,
}

impl CaseOutcome {
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            facts: None,
            message: None,
            credit: None,
            hints: Vec::new(),
            output_digest: None,
            accepted_output: None,
            detail: None,
            repeated_runs: Vec::new(),
            is_warm: false,
            fault: None,
            is_from_cache: false,
        }
    }

    pub fn unjudged(fault: Fault) -> Self {
        Self { message: Some(fault.to_string()), fault: Some(fault), ..Self::new(Verdict::JudgeError) }
    }

    pub fn record(&self, case_name: &str) -> CaseRecord {
        let start = match &self.facts {
            Some(facts) => CaseRecord::measured(case_name, self.verdict, facts),
            None => CaseRecord::unmeasured(case_name, self.verdict),
        };
        CaseRecord {
            cached: self.is_from_cache,
            warm: self.is_warm,
            message: self.message.clone(),
            output_digest: if self.verdict == Verdict::Accepted { None } else { self.output_digest.clone() },
            borderline: !self.repeated_runs.is_empty(),
            attempts: self.repeated_runs.iter().map(|(verdict, facts)| Attempt::new(*verdict, facts)).collect(),
            detail: self.detail.clone(),
            ..start
        }
    }
}
