//! What a compiler, a parser or another tool says about a place in a contestant's source.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Remark {
    /// `None` where the tool could not tell.
    pub place: Option<SourceLine>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SourceLine {
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(SourceLine { file, line }) => write!(f, "{file}, line {line}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}
