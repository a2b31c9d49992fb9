//! How the attempts of a contest become its standings.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    /// By problems solved, then penalty time, then the last solve.
    Icpc,
    /// By the sum of each subtask's best score over all attempts.
    Ioi,
}

/// What a problem's attempts score together, as CMS's `score_mode` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScoreMode {
    #[default]
    BestSubtasks,
    BestAttempt,
    /// The last attempt, or a better one on which a token was played. No log says which those are.
    LastOrTokened,
}
