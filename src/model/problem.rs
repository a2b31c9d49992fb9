//! The one shape that every kind of problem folder loads into.

use super::{
    Admission, Authoring, Case, Fault, Finding, Generation, Group, HandIn, Limits, Points, Program, Ranking,
    RubricItem, ScoreMode, Task, TimeRule,
};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// Other file or folder names that mean this problem.
    pub aliases: Vec<String>,
    pub folder: PathBuf,
    pub tests: TestSet,
    pub scoring: ScoringRules,
    pub task: Task,
    pub limits: ProblemLimits,
    pub admission: Admission,
    pub hand_in: HandIn,
    pub authoring: Authoring,
    /// A feature that would affect verdicts and that we lack. Nothing is judged then.
    pub unsupported: Option<Fault>,
    /// What loading noticed about the tests.
    pub findings: Vec<Finding>,
}

/// A problem's cases, and how their files are treated.
#[derive(Clone, Debug)]
pub struct TestSet {
    /// The cases in test order.
    pub cases: Vec<Case>,
    /// Whether a byte order mark and CRLF are evened out in test files that are plainly text.
    pub clean_text: bool,
    pub reveal: Reveal,
    /// Whether the cases' files come from a plain folder's `files/` and `NAME.files/`, and from nowhere else.
    pub has_file_folders: bool,
}

/// Which cases feedback shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reveal {
    Samples,
    /// Also the first case that a contestant fails, unless they fail a sample.
    FirstFailure,
    All,
}

/// How the outcomes of cases become points.
#[derive(Clone, Debug)]
pub struct ScoringRules {
    pub root: Group,
    /// The highest score of the tests alone, without the rubric.
    pub max_score: Points,
    pub rubric: Vec<RubricItem>,
    pub timeouts: Timeouts,
    /// The program that scores the groups which ask for it.
    pub grader: Option<Program>,
    /// How the contest that it belongs to is ranked, if its package says.
    pub ranking: Option<Ranking>,
    pub score_mode: ScoreMode,
}

/// When to stop running a submission that keeps timing out.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// The number of time-outs after which cases are skipped. Zero means never.
    pub most: usize,
    /// Whether to skip cases that could still earn points.
    pub skip_scored_cases: bool,
}

/// What a problem's programs may use.
#[derive(Clone, Copy, Debug)]
pub struct ProblemLimits {
    /// The limits of a submission on one case.
    pub run: Limits,
    pub compile: Limits,
    /// The limits of the jury's own programs, such as the checker and the reference.
    pub tools: Limits,
    /// Whether submissions may start processes.
    pub processes: bool,
    /// Whether standard error counts against the output limit.
    pub counts_stderr: bool,
    /// Whether the output of a batch program decides, whatever code it exits with.
    pub ignores_exit_code: bool,
    pub time_rule: TimeRule,
}

impl Problem {
    /// Its name and its aliases.
    pub fn names(&self) -> Vec<&str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str).collect()
    }
}

impl TestSet {
    /// How the cases are made that a list of tests has.
    pub fn generations(&self) -> impl Iterator<Item = &Generation> {
        self.cases.iter().filter_map(|case| case.extras.generation.as_deref())
    }

    /// Whether contestants may see the case.
    pub fn is_shown(&self, case: &Case) -> bool {
        case.public || self.reveal == Reveal::All
    }

    pub fn shown_and_secret(&self) -> (Vec<&Case>, Vec<&Case>) {
        self.cases.iter().partition(|case| self.is_shown(case))
    }
}
