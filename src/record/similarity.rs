//! Which programs of a class are alike, and what was handed out to all.

use super::submission::SourceRecord;
use serde::{Deserialize, Serialize};

/// The teacher's code for one problem. A shard's record carries it to `merge`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct HandedOut {
    pub problem: String,
    pub starter: Vec<SourceRecord>,
    pub provided: Vec<SourceRecord>,
}

/// The comparison of one problem's programs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Similarity {
    pub problem: String,
    /// How many authors were compared, those of earlier years included.
    pub compared: usize,
    /// How many authors have too little code of their own to be compared.
    pub too_short: usize,
    /// How many have a language without a grammar, or a source beyond the parser's bounds.
    pub unread: usize,
    /// How many pairs, kept or not, lie in each hundredth from 0 to 1.
    pub histogram: Vec<u64>,
    /// How many have one and the same program, if they are so many that it passes for a handout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equal_majority: Option<usize>,
    /// Those that the pairs refer to.
    pub programs: Vec<ComparedProgram>,
    /// The most similar, from the highest.
    pub pairs: Vec<SimilarPair>,
    /// The pairs of teammates. No report shows them; they are kept since another roster may have other teams.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub within_teams: Vec<SimilarPair>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ComparedProgram {
    /// The name of the upload. That of an earlier year starts with its folder.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_past: bool,
    /// The files of an earlier year's program, if a pair has passages in them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SimilarPair {
    /// Places in `programs`. The first is never of an earlier year.
    pub first: usize,
    pub second: usize,
    /// From 0 to 1, in thousandths.
    pub similarity: f64,
    /// Whether they share much that is rare in the class, and are far more alike than the class is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stands_out: bool,
    /// It is there for the pairs that the view shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Evidence {
    /// The least similarity with which a pair in this language stands out.
    pub threshold: f64,
    pub passages: Vec<Passage>,
    pub wrong_outputs: Vec<SharedOutput>,
}

/// A run of tokens that both programs have.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Passage {
    pub first: Lines,
    pub second: Lines,
    /// Whether most of the class has it too.
    pub is_common: bool,
}

/// A place in a program's `sources`, then the first and the last line, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Lines(pub usize, pub u32, pub u32);

/// A wrong output that both programs give, and few others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SharedOutput {
    pub case: String,
    /// How many authors have it, these two included.
    pub authors: usize,
    pub excerpt: Option<String>,
}

impl Similarity {
    /// Each pair with its two programs.
    pub fn named_pairs(&self) -> impl Iterator<Item = (&SimilarPair, &ComparedProgram, &ComparedProgram)> {
        self.pairs
            .iter()
            .filter_map(|pair| Some((pair, self.programs.get(pair.first)?, self.programs.get(pair.second)?)))
    }

    pub fn histogram_without_teams(&self) -> Vec<u64> {
        let mut histogram = self.histogram.clone();
        for pair in &self.within_teams {
            if let Some(count) = histogram.get_mut(hundredth_of(pair.similarity)) {
                *count = count.saturating_sub(1);
            }
        }
        histogram
    }

    pub fn standing_out(&self) -> usize {
        self.pairs.iter().filter(|pair| pair.stands_out).count()
    }
}

/// The place of a similarity in a histogram.
pub fn hundredth_of(similarity: f64) -> usize {
    ((similarity * 1000.0).round() as usize / 10).min(99)
}

/// Puts the most similar first, and equals in the order of the class.
pub fn rank_pairs(pairs: &mut [SimilarPair]) {
    pairs.sort_by(|a, b| b.similarity.total_cmp(&a.similarity).then((a.first, a.second).cmp(&(b.first, b.second))));
}
