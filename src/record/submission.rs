//! One contestant's result on one problem.

use super::case::CaseRecord;
use super::marking::Marking;
use super::subtask::{ExpectedScore, SubtaskRecord};
use crate::model::{AttemptLabel, ContestEntry, HintKind, Inspection, Points, Remark, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// One contestant's result on one problem. In a run's results, `score` is `test_score` and `marking` is empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SubmissionRecord {
    pub contestant: String,
    pub problem: String,
    pub language: Option<String>,
    /// The contestant's file that was built or run as the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    pub verdict: Verdict,
    /// All points so far. `None` for JE, unless a person has set the score.
    pub score: Option<Points>,
    pub max_score: Points,
    /// What the tests gave. `None` exactly when the verdict is JE.
    pub test_score: Option<Points>,
    /// Whether the program builds, and reads and writes where it should.
    pub keeps_convention: bool,
    /// How `score` follows from `test_score`.
    #[serde(default, skip_serializing_if = "Marking::is_empty")]
    pub marking: Marking,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupRecord>,
    /// The verdict by a package's own rules, where it is not that of the first failing case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group_verdict: Option<Verdict>,
    pub hints: Vec<String>,
    /// The hints as the contestant may see them, with nothing of a secret case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub public_hints: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub hint_kinds: BTreeSet<HintKind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forgiven: Vec<Forgiven>,
    /// What the compiler warned of in a program that fails.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Remark>,
    /// By the names of the rubric's items that inspect the program.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inspections: BTreeMap<String, Inspection>,
    /// The compiler's messages for CE, and the reason for JE.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The verdicts that a jury solution may get.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expected: Vec<Verdict>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_score: Option<ExpectedScore>,
    /// A jury solution's results on the parts of a problem that has several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subtasks: Vec<SubtaskRecord>,
    pub cases: Vec<CaseRecord>,
    /// Excerpts of the program's files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceRecord>,
    /// The shell command that runs it again, once `--case PROBLEM/CASE` is added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    /// A small generated input that it fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Box<Counterexample>>,
    /// Which attempt this is, where the problem grades each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<AttemptLabel>,
    /// The attempts that do not count, from the first. Before grades are derived, any one may stand outside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_attempts: Vec<Self>,
    /// Whether the download has other attempts, which have no results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_ungraded_attempts: bool,
    /// Whether the program is the starter code as it was handed out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_attempted: bool,
}

/// A setting under which a submission would score more, since it forgives what a hint of this kind names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Forgiven {
    pub kind: HintKind,
    /// In backticks. It may name two keys.
    pub setting: String,
    pub test_score: Points,
    /// Whether that score needs cases to pass that were not run.
    pub is_upper_bound: bool,
}

/// An excerpt of one of a program's files.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SourceRecord {
    pub name: String,
    pub text: String,
}

impl SourceRecord {
    /// The most that a record quotes of one program.
    pub const MOST_FILES: usize = 64;
    pub const MOST_BYTES: usize = 256 << 10;

    /// Whether they are sure to be all of a program.
    pub fn are_whole(sources: &[Self]) -> bool {
        let bytes: usize = sources.iter().map(|source| source.text.len()).sum();
        sources.len() < Self::MOST_FILES && bytes < Self::MOST_BYTES
    }
}

/// A generated input that a program fails. All texts are excerpts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Counterexample {
    pub verdict: Verdict,
    pub message: String,
    pub input: String,
    pub answer: String,
    pub output: String,
    pub stderr: String,
    /// How it was found, in words for the contestant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
}

/// A submission's result on one group of cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GroupRecord {
    pub name: String,
    pub passed: bool,
    pub score: Points,
    pub max_score: Points,
    /// The case that cost the points, in a group where one case decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost_on: Option<String>,
}

impl SubmissionRecord {
    pub fn new(contestant: &str, problem: &str, verdict: Verdict, score: Option<Points>, max_score: Points) -> Self {
        Self {
            contestant: contestant.to_owned(),
            problem: problem.to_owned(),
            language: None,
            entry: None,
            verdict,
            score,
            max_score,
            test_score: score,
            keeps_convention: false,
            marking: Marking::default(),
            groups: Vec::new(),
            group_verdict: None,
            hints: Vec::new(),
            public_hints: Vec::new(),
            hint_kinds: BTreeSet::new(),
            forgiven: Vec::new(),
            warnings: Vec::new(),
            inspections: BTreeMap::new(),
            message: None,
            expected: Vec::new(),
            expected_score: None,
            subtasks: Vec::new(),
            cases: Vec::new(),
            sources: Vec::new(),
            repeat: None,
            counterexample: None,
            attempt: None,
            other_attempts: Vec::new(),
            has_ungraded_attempts: false,
            not_attempted: false,
        }
    }

    /// This attempt and the others, from the first to the last.
    pub fn all_attempts(&self) -> Vec<&Self> {
        let mut all: Vec<&Self> = self.other_attempts.iter().chain([self]).collect();
        all.sort_by_key(|one| one.attempt.as_ref().map(|attempt| attempt.number));
        all
    }

    pub fn contest_entry(&self) -> Option<&ContestEntry> {
        self.attempt.as_ref()?.contest.as_deref()
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseRecord> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    /// The verdict by the package's own rules if it has any, and otherwise that of the cases.
    pub fn overall_verdict(&self) -> Verdict {
        self.group_verdict.unwrap_or(self.verdict)
    }

    /// The case that took the most CPU time.
    pub fn slowest(&self) -> Option<&CaseRecord> {
        self.cases.iter().filter(|case| case.cpu_us.is_some()).max_by_key(|case| case.cpu_us)
    }
}
