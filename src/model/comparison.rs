//! The rules by which an output may differ from the answer, and how a difference is described.

use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize)]
pub struct Comparison {
    pub spacing: Spacing,
    /// Whether the case of ASCII letters does not count.
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// Whitespace is the space and the bytes 0x09 to 0x0D.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Spacing {
    /// Whitespace only separates tokens.
    Tokens,
    /// Every line holds the same tokens. Blank lines at the end do not count.
    Lines,
    /// Every run of whitespace is the same bytes.
    Exact,
}

/// A number passes when it meets either bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
    /// Whether an answer written as an integer gets the tolerance too, as in ICPC packages.
    pub covers_integers: bool,
}

impl Hash for Tolerance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { absolute, relative, covers_integers } = self;
        (absolute.map(f64::to_bits), relative.map(f64::to_bits), covers_integers).hash(state);
    }
}

/// The first difference between an output and the answer. Lines and tokens count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mismatch {
    pub answer: Position,
    pub output: Position,
    /// The answer's token, cut short. `None` where the answer, or its line, has ended.
    pub expected: Option<String>,
    /// The output's token, likewise.
    pub found: Option<String>,
    /// One sentence for people. It quotes both files.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Position {
    pub line: u64,
    /// The number of the token within its line.
    pub token: u64,
    /// The offset of the first differing byte.
    pub offset: u64,
}

/// The lines of both files around a [`Mismatch`], with invisible characters made visible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diff {
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DiffLine {
    /// The line's number in the answer, unless only the output has it.
    pub answer_line: Option<u64>,
    /// The line's number in the output, unless only the answer has it.
    pub output_line: Option<u64>,
    pub text: String,
    /// The bytes of `text` that hold the first differing token.
    pub mark: Option<(usize, usize)>,
}
