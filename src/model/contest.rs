//! What standings need to know of a contest, beside the results of its attempts.

use super::{Fault, Group, Node, Points, Problem, Ranking, Result, ScoreMode, Scoring, Verdict};
use serde::{Deserialize, Serialize};

pub const MILLISECONDS_IN_MINUTE: i64 = 60_000;

/// The rules of a contest. Results keep them, so that `report` and `merge` rank as `grade` does.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Contest {
    pub name: Option<String>,
    pub ranking: Ranking,
    /// Whether a contest system's log lists the attempts. Otherwise they are those of a class.
    pub is_rejudged: bool,
    /// What a rejected attempt costs.
    pub penalty_minutes: i64,
    /// The rejections that cost nothing.
    pub free_verdicts: Vec<Verdict>,
    /// Whether the attempts have dates, and no start is known to count their minutes from.
    pub lacks_start: bool,
    /// In the order of the results' problems.
    pub problems: Vec<ContestProblem>,
    /// The teams that are judged and get no rank.
    pub unranked: Vec<String>,
    /// How many entries of the log are left out, since they name no known team or problem or cannot be read.
    pub left_out: usize,
    /// The contest system's own standings, where the package has them.
    pub scoreboard: Vec<RecordedRow>,
}

/// One problem as a part of a contest.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ContestProblem {
    pub label: Option<String>,
    /// The groups whose scores add up to the problem's.
    pub subtasks: Vec<String>,
    /// The cases that are subtasks by themselves, as those of an output-only problem are: each one's place and worth.
    pub single_cases: Vec<(usize, Points)>,
    /// Whether it gives points outside those, which then count as one more subtask.
    pub has_other_points: bool,
    /// The decimals that its score is rounded to, if it is.
    pub decimals: Option<u32>,
}

/// An attempt's place in a contest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ContestEntry {
    /// The time from the start, if it is known.
    pub elapsed_ms: Option<i64>,
    /// Whether it came before the start or after the end, and so does not count.
    pub is_outside: bool,
    pub recorded: Option<Recorded>,
}

/// What a contest system made of an attempt.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Recorded {
    /// The verdict in the system's words. It is empty where there is only a score.
    pub name: String,
    /// Ours for the same. `None` for a rejection that gives no reason, and where there is only a score.
    pub verdict: Option<Verdict>,
    pub costs_penalty: bool,
    pub score: Option<Points>,
    /// The time of its slowest case.
    pub cpu_us: Option<u64>,
}

/// A team's line in a contest system's standings.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RecordedRow {
    pub contestant: String,
    pub rank: Option<usize>,
    pub solved: Option<usize>,
    pub penalty: Option<i64>,
    pub total: Option<Points>,
}

impl Contest {
    /// Fails if the ranking needs what is not known.
    pub fn check_ranking(&self) -> Result<()> {
        if self.ranking == Ranking::Icpc && self.lacks_start {
            return Err(Fault::new("the attempts have dates, and penalty time counts from a start that is not known")
                .help(
                    "add a table [contest] to config.toml, with a line like start = \"2026-03-01 10:00\", and grade",
                ));
        }
        Ok(())
    }
}

impl ContestProblem {
    pub fn of(problem: &Problem) -> Self {
        let (label, decimals) = (label_of(problem).cloned(), problem.scoring.root.rules.decimals);
        let mut parts = Self { label, decimals, ..Self::default() };
        match problem.scoring.score_mode {
            ScoreMode::BestAttempt => parts.has_other_points = true,
            ScoreMode::BestSubtasks | ScoreMode::LastOrTokened => {
                add_subtasks(&problem.scoring.root, problem, &mut parts)
            }
        }
        parts
    }

    pub fn count_of_subtasks(&self) -> usize {
        self.subtasks.len() + self.single_cases.len() + usize::from(self.has_other_points)
    }
}

/// Takes a group apart as far as its score is the sum of its named groups. Outputs are handed in case by case, so
/// there a sum of cases is taken apart too.
fn add_subtasks(group: &Group, problem: &Problem, parts: &mut ContestProblem) {
    let by_case = problem.admission.outputs.is_some() && !group.rules.stops_at_failure;
    let has_only_cases = group.children.iter().all(|child| matches!(child, Node::Case(_)));
    let has_parts = by_case && has_only_cases || !group.named_groups().is_empty();
    if group.scoring != Scoring::Sum || !has_parts {
        if !group.name.is_empty() {
            parts.subtasks.push(group.name.clone());
        } else if group.scoring != Scoring::LowestShare(Points::ZERO) {
            parts.has_other_points = true;
        }
        return;
    }
    let first_counted = if group.rules.counts_last_only { group.children.len().saturating_sub(1) } else { 0 };
    for child in &group.children[first_counted..] {
        match child {
            Node::Group(inner) => add_subtasks(inner, problem, parts),
            Node::Case(id) if by_case => parts.single_cases.push((id.0, problem.tests.cases[*id].worth.rounded())),
            Node::Case(id) => parts.has_other_points |= problem.tests.cases[*id].worth != Points::ZERO,
        }
    }
}

impl Recorded {
    pub fn has_verdict(&self) -> bool {
        !self.name.is_empty()
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }
}

/// As in `1:22:05`.
pub fn elapsed_in_words(milliseconds: i64) -> String {
    let (sign, seconds) = (if milliseconds < 0 { "-" } else { "" }, milliseconds.unsigned_abs() / 1000);
    format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// The name of a problem that is short enough to be its letter.
pub fn label_of(problem: &Problem) -> Option<&String> {
    problem.aliases.iter().find(|alias| alias.chars().count() <= 2)
}
