//! How a run of `verify` ended.

use super::run::Record;
use crate::model::{Finding, Severity};
use serde::Serialize;
use std::fmt;

/// The result of `verify` as a whole. It displays as one lowercase word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum VerifyOutcome {
    Passed,
    /// Nothing failed, but the options left something out.
    Partial,
    Failed,
    /// Nothing failed, but something could not be judged.
    Incomplete,
}

impl Record {
    /// How `verify` ended. With `strict`, a warning fails it too.
    pub fn verify_outcome(&self, strict: bool) -> VerifyOutcome {
        if self.findings.iter().any(|finding| fails_verify(finding.severity, strict)) {
            VerifyOutcome::Failed
        } else if !self.is_complete() {
            VerifyOutcome::Incomplete
        } else if self.findings.iter().any(Finding::is_about_left_out) {
            VerifyOutcome::Partial
        } else {
            VerifyOutcome::Passed
        }
    }
}

/// Whether a finding of this severity makes `verify` fail.
pub fn fails_verify(severity: Severity, strict: bool) -> bool {
    match severity {
        Severity::Note => false,
        Severity::Warning => strict,
        Severity::Error => true,
    }
}

impl fmt::Display for VerifyOutcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Passed => "passed",
            Self::Partial => "partial",
            Self::Failed => "failed",
            Self::Incomplete => "incomplete",
        })
    }
}
