//! The jury's own programs, and the conventions by which they answer.

use super::{Points, Program};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Tool {
    /// What per-validator flags and messages call it.
    pub name: String,
    pub program: Program,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Exit 42 accepts. A checker gets `INPUT ANSWER FEEDBACK/`, with the output on stdin, and rejects with 43.
    Icpc,
    /// Exit 0 accepts. A checker gets `INPUT OUTPUT ANSWER`.
    Testlib,
    /// A checker gets `INPUT ANSWER OUTPUT`, exits with 0 and prints a share from 0 to 1.
    Cms,
}

/// What a checker awards beside its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Credit {
    /// Of the case's worth.
    Share(Points),
    Points(Points),
}

/// Which credit a case takes from the checker. Any other is the test set's fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CreditRule {
    /// Any, up to the case's worth.
    #[default]
    Bounded,
    /// Points without a bound, and an accepted case must get some.
    Required,
    Forbidden,
    Ignored,
}

/// What only some formats say about a case.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// For the submission.
    pub arguments: Vec<String>,
    /// Put into the working folder of the submission and of the tools.
    pub files: Vec<super::NamedFile>,
    /// For the checker and the interactor.
    pub checker_flags: Vec<String>,
    /// By the name of the input validator.
    pub validator_flags: BTreeMap<String, Vec<String>>,
    pub credit: CreditRule,
    /// What a failure scores.
    pub worth_if_failed: Option<Points>,
}

/// A case that tests the tools rather than a submission.
#[derive(Clone, Debug)]
pub struct SelfTest {
    pub case: super::Case,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub enum Claim {
    InvalidInput,
    InvalidOutput(PathBuf),
    ValidOutput(PathBuf),
}
