//! The record of a whole run: its problems, contestants, submissions and findings.

use super::batch::{Batch, Shard};
use super::similarity::{HandedOut, Similarity};
use super::submission::SubmissionRecord;
use crate::model::{Contest, Contestant, Finding, HandIn, Points, Ranking, RubricItem, Tier, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// The version of `results.json` that this juror writes, and the newest that it reads.
pub const SCHEMA: u32 = 1;

/// Submissions by contestant and problem: as a run judged them or, inside `Grades`, as they are reported.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Record {
    pub schema: u32,
    pub command: Command,
    pub sandbox: Tier,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<Batch>,
    /// The part of the class that was graded. A shard lists all contestants and findings, but only its own submissions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Those whom `--only` passed over, and who have no earlier results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ungraded: Vec<Contestant>,
    /// The rules of the standings, if there are to be any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    pub problems: Vec<ProblemRecord>,
    #[serde(default)]
    pub contestants: Vec<Contestant>,
    pub submissions: Vec<SubmissionRecord>,
    pub findings: Vec<Finding>,
    /// The teacher's code, until the class is compared. So only a shard's file has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub handed_out: Vec<HandedOut>,
    /// For each problem that has programs to compare.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub similarity: Vec<Similarity>,
}

/// The command that made a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Grade,
    Verify,
}

/// As much of a problem as the reports show.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ProblemRecord {
    pub name: String,
    /// The other names that the problem goes by.
    pub names: Vec<String>,
    /// The points of the tests and the rubric together.
    pub max_score: Points,
    pub test_points: Points,
    pub rubric: Vec<RubricItem>,
    pub time_limit_us: u64,
    pub memory_limit_bytes: u64,
    pub cases: Vec<TestRecord>,
    #[serde(default)]
    pub hand_in: HandIn,
    /// Whether a contestant who fails no public case is shown the first secret one that they fail.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reveals_first_failure: bool,
}

/// One test case of a problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TestRecord {
    pub name: String,
    pub public: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// What a command test runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The first names of the files that the case puts into the working folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
    /// The start of the input file.
    pub input: Option<String>,
    pub answer: Option<String>,
}

impl ProblemRecord {
    /// The place of the secret case that a submission's author is shown, if there is one.
    pub fn revealed_case(&self, submission: &SubmissionRecord) -> Option<usize> {
        if !self.reveals_first_failure || submission.verdict == Verdict::JudgeError {
            return None;
        }
        let failed: Vec<usize> =
            (0..submission.cases.len()).filter(|&at| submission.cases[at].verdict.is_failure()).collect();
        let fails_public_case = failed.iter().any(|&at| self.cases.get(at).is_some_and(|test| test.public));
        if fails_public_case { None } else { failed.first().copied() }
    }
}

impl Record {
    /// Whether everything was judged. A score that a person has set settles a JE.
    pub fn is_complete(&self) -> bool {
        self.unjudged().is_empty()
    }

    /// The JEs that are not settled. In a contest every attempt matters, and only under `ioi` does a score settle it.
    pub fn unjudged(&self) -> Vec<&SubmissionRecord> {
        let goes_by_verdicts = self.contest.as_ref().is_some_and(|contest| contest.ranking == Ranking::Icpc);
        let mut unjudged = Vec::new();
        for submission in self.submissions.iter().filter(|one| goes_by_verdicts || !one.marking.overridden) {
            let attempts = if self.contest.is_some() { submission.all_attempts() } else { vec![submission] };
            unjudged.extend(attempts.into_iter().filter(|attempt| attempt.verdict == Verdict::JudgeError));
        }
        unjudged
    }

    /// Whether its attempts are those of a contest system's log.
    pub fn is_rejudged(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.is_rejudged)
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

    /// The submissions to one problem.
    pub fn submissions_to<'a>(&'a self, problem: &'a ProblemRecord) -> impl Iterator<Item = &'a SubmissionRecord> {
        self.submissions.iter().filter(|submission| submission.problem == problem.name)
    }

    /// One row for each contestant, with a cell for each problem.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut row_by_name = HashMap::new();
        for submission in &self.submissions {
            let row = *row_by_name.entry(&submission.contestant).or_insert(rows.len());
            if row == rows.len() {
                rows.push(Row { contestant: &submission.contestant, cells: vec![None; self.problems.len()] });
            }
            if let Some(column) = self.problems.iter().position(|problem| problem.name == submission.problem) {
                rows[row].cells[column] = Some(submission);
            }
        }
        rows
    }
}

/// One contestant's submissions, in the order of the problems.
pub struct Row<'a> {
    pub contestant: &'a str,
    pub cells: Vec<Option<&'a SubmissionRecord>>,
}

impl Row<'_> {
    /// Whether a person still has to settle any of the scores.
    pub fn is_pending(&self) -> bool {
        self.cells.iter().flatten().any(|submission| !submission.marking.pending.is_empty())
    }

    /// The sum of the scores. `None` while any part could not be judged: a partial sum would pass for a grade.
    pub fn total(&self) -> Option<Points> {
        self.cells.iter().flatten().map(|submission| submission.score).sum()
    }
}
