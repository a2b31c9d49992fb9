//! The results of a run and the grades derived from them, which are saved together as `results.json`.
//!
//! Released fields keep their names and meanings. New ones must be optional, so that older files still open.

mod batch;
mod case;
mod grades;
mod marking;
mod merge;
mod partial;

pub use batch::*;
pub use case::*;
pub use grades::*;
pub use marking::*;

use crate::model::{Contestant, Finding, Points, RubricItem, Tier, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

pub const SCHEMA: u32 = 1;

/// Submissions by contestant and problem: as a run judged them or, inside [`Grades`], as they are reported.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub schema: u32,
    pub command: Command,
    pub sandbox: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<Batch>,
    /// A shard lists all contestants and findings, but only its own submissions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Those whom `--only` passed over, and who have no earlier results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ungraded: Vec<Contestant>,
    pub problems: Vec<ProblemRecord>,
    #[serde(default)]
    pub contestants: Vec<Contestant>,
    pub submissions: Vec<SubmissionRecord>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Grade,
    Verify,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProblemRecord {
    pub name: String,
    /// Its other names.
    pub names: Vec<String>,
    /// Of the tests and the rubric together.
    pub max_score: Points,
    pub test_points: Points,
    pub rubric: Vec<RubricItem>,
    pub time_limit_us: u64,
    pub memory_limit_bytes: u64,
    pub cases: Vec<TestRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestRecord {
    pub name: String,
    pub public: bool,
    /// The start of the file.
    pub input: Option<String>,
    pub answer: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// The compiler's messages for CE, and the reason for JE.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The verdicts that a jury solution may get.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expected: Vec<Verdict>,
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceRecord {
    pub name: String,
    pub text: String,
}

/// All texts are excerpts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    pub message: String,
    pub input: String,
    pub answer: String,
    pub output: String,
    pub stderr: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupRecord {
    pub name: String,
    pub passed: bool,
    pub score: Points,
    pub max_score: Points,
}

impl Record {
    /// A score that a person has set settles a JE.
    pub fn is_complete(&self) -> bool {
        self.submissions.iter().all(|one| one.verdict != Verdict::JudgeError || one.marking.overridden)
    }

    pub fn max_total(&self) -> Points {
        self.problems.iter().map(|problem| problem.max_score).sum()
    }

    pub fn contestants_by_name(&self) -> HashMap<&str, &Contestant> {
        self.contestants.iter().map(|contestant| (contestant.name.as_str(), contestant)).collect()
    }

    /// The names of those who handed in anything, even if it holds no program.
    pub fn contestants_with_work(&self) -> HashSet<&str> {
        let mut names = HashSet::new();
        for submission in &self.submissions {
            if submission.verdict != Verdict::Missing {
                names.insert(submission.contestant.as_str());
            }
        }
        for contestant in &self.contestants {
            if !contestant.documents.is_empty() || contestant.submitted.is_some() {
                names.insert(contestant.name.as_str());
            }
        }
        names
    }

    /// One row for each contestant, with a cell for each problem.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut places = HashMap::new();
        for submission in &self.submissions {
            let place = *places.entry(&submission.contestant).or_insert_with(|| {
                rows.push(Row { contestant: &submission.contestant, cells: vec![None; self.problems.len()] });
                rows.len() - 1
            });
            if let Some(column) = self.problems.iter().position(|problem| problem.name == submission.problem) {
                rows[place].cells[column] = Some(submission);
            }
        }
        rows
    }
}

pub struct Row<'a> {
    pub contestant: &'a str,
    pub cells: Vec<Option<&'a SubmissionRecord>>,
}

impl Row<'_> {
    pub fn is_pending(&self) -> bool {
        self.cells.iter().flatten().any(|submission| !submission.marking.pending.is_empty())
    }

    /// `None` while any part could not be judged: a partial sum would pass for a grade.
    pub fn total(&self) -> Option<Points> {
        self.cells.iter().flatten().map(|submission| submission.score).sum()
    }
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
            message: None,
            expected: Vec::new(),
            cases: Vec::new(),
            sources: Vec::new(),
            repeat: None,
            counterexample: None,
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseRecord> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    pub fn overall_verdict(&self) -> Verdict {
        self.group_verdict.unwrap_or(self.verdict)
    }

    pub fn slowest(&self) -> Option<&CaseRecord> {
        self.cases.iter().filter(|case| case.cpu_us.is_some()).max_by_key(|case| case.cpu_us)
    }
}
