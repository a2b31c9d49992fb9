//! A contest's standings, and how they differ from those that its own system gave. `standings` derives them.

use crate::model::{Points, Ranking, Recorded, Verdict};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Standings {
    pub ranking: Ranking,
    /// From the first rank to the last.
    pub rows: Vec<Standing>,
    /// `None` if no verdict is recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
}

/// One contestant's line.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Standing {
    pub contestant: String,
    /// The rank while the attempts that could not be judged count for nothing.
    pub rank: usize,
    /// The ranks that those attempts could lead to, at best and at worst.
    pub best_rank: usize,
    pub worst_rank: usize,
    #[serde(flatten)]
    pub tally: Tally,
    /// What their own such attempts could lead to.
    #[serde(skip)]
    pub best: Tally,
    #[serde(skip)]
    pub worst: Tally,
    /// In the order of the problems.
    pub cells: Vec<Cell>,
}

/// What a rank goes by. The figures of the other ranking are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tally {
    pub solved: usize,
    /// In minutes, as is the time of the last solve.
    pub penalty: i64,
    pub last_solve: i64,
    pub total: Points,
}

/// One contestant's attempts at one problem.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Cell {
    /// The attempts that count. For `icpc` these are the first accepted one, and those before it that cost a penalty.
    pub tries: usize,
    pub solved_at: Option<i64>,
    pub points: Option<Points>,
    /// Whether an attempt that could not be judged may change it.
    pub is_provisional: bool,
}

/// The new verdicts beside the recorded ones.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Comparison {
    /// How many attempts have both.
    pub compared: usize,
    pub differences: Vec<Difference>,
    /// The contestants whose rank or tally is not what the recorded verdicts give, by their new ranks.
    pub moves: Vec<Move>,
}

/// An attempt whose result is not the recorded one.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Difference {
    pub contestant: String,
    pub problem: String,
    /// Its number among the contestant's attempts at the problem, and its name in the log.
    pub attempt: usize,
    pub name: String,
    pub elapsed_ms: Option<i64>,
    pub recorded: Recorded,
    pub verdict: Verdict,
    pub score: Points,
    /// The case that shows most: the first failed one, or else the slowest.
    pub case: Option<String>,
    pub cpu_us: Option<u64>,
    /// Whether the speed of the machine may be all that differs.
    pub is_borderline: bool,
}

/// Where the recorded verdicts put a contestant.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Move {
    pub contestant: String,
    pub recorded_rank: usize,
    pub recorded: Tally,
    /// The best and the worst rank, where the recorded scores leave it open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded_ranks: Option<[usize; 2]>,
    /// The total if those scores came from different subtasks, where the one in `recorded` is only the lowest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded_highest_total: Option<Points>,
}

impl Standings {
    pub fn row_of(&self, contestant: &str) -> Option<&Standing> {
        self.rows.iter().find(|row| row.contestant == contestant)
    }
}

impl Standing {
    pub fn is_provisional(&self) -> bool {
        self.best_rank != self.worst_rank
    }
}

impl Move {
    /// Whether the recorded line is only known within bounds.
    pub fn is_open(&self) -> bool {
        self.recorded_ranks.is_some() || self.recorded_highest_total.is_some()
    }
}

impl Tally {
    pub const NOTHING: Self = Self { solved: 0, penalty: 0, last_solve: 0, total: Points::ZERO };
}
