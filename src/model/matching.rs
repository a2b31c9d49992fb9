//! The rules by which the answer is looked for in an output that holds other text too.

use super::{Comparison, Spacing, Tolerance};

/// Room for a few prompts and a short menu, and not for a long list of guesses.
pub const DEFAULT_MAX_EXTRA_WORDS: usize = 50;

#[derive(Clone, Debug, Hash)]
pub struct Matching {
    pub method: MatchMethod,
    /// A regular expression that picks the parts which the method is applied to.
    pub extract: Option<String>,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub decimal_comma: bool,
    /// How many words may surround the answer, and how often an extracted part may be repeated.
    pub max_extra_words: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatchMethod {
    /// The two texts agree from start to end.
    Whole(Spacing),
    /// The output has the answer's tokens, in order and together.
    Contains,
    /// The two texts have the same numbers in the same order.
    Numbers,
    /// The answer is a regular expression that matches in the output.
    Regex,
}

impl Matching {
    /// `compare = "contains"`, with what `rule` forgives.
    pub fn containing(rule: Comparison) -> Self {
        Self {
            method: MatchMethod::Contains,
            extract: None,
            ignore_case: rule.ignore_case,
            tolerance: rule.tolerance,
            decimal_comma: false,
            max_extra_words: DEFAULT_MAX_EXTRA_WORDS,
        }
    }

    /// What is left of it for texts that have to agree from start to end.
    pub fn whole_comparison(&self) -> Comparison {
        let spacing = if let MatchMethod::Whole(spacing) = self.method { spacing } else { Spacing::Tokens };
        Comparison { spacing, ignore_case: self.ignore_case, tolerance: self.tolerance }
    }

    /// Whether one output can pass for several different answers, by holding them all.
    pub fn admits_guesses(&self) -> bool {
        self.extract.is_none() && matches!(self.method, MatchMethod::Contains | MatchMethod::Regex)
    }
}
