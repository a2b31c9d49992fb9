//! The jury's own programs, and the conventions by which they answer.

use super::{Points, Program};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Tool {
    /// What per-validator flags and messages call it.
    pub name: String,
    pub program: Program,
    pub protocol: Protocol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// A share of the case's worth.
    Share(Points),
    Points(Points),
}

/// Which credit a case takes from the checker. Any other is the test set's fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CreditRule {
    /// Any, up to the case's worth.
    #[default]
    Bounded,
    /// Points without a bound, and an accepted case must get some.
    Required,
    Forbidden,
    Ignored,
    /// The share is an outcome, such as a number of queries. The case passes if that is above 0 and at most this.
    Threshold(Points),
}
