//! The JSON in index.html that is parsed when the page opens. script/data.js has the same types.

use crate::model::{Finding, Points, Verdict, elapsed_in_words, text};
use crate::record::{Command, ProblemRecord, Record, Row, SubmissionRecord, SubtaskRecord, VerifyOutcome};
use crate::report::analysis::{self, SuspectCase};
use crate::report::input::{MarkingSteps, ReportInput};
use crate::report::standings::{Board, Rejudging, recorded_in_words};
use crate::report::{class_hints, wording};
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// What the tables of the page show.
#[derive(Serialize)]
pub struct Summary<'a> {
    /// How `verify` ended. `None` for a class.
    outcome: Option<VerifyOutcome>,
    max: Points,
    problems: Vec<Problem<'a>>,
    contestants: Vec<Contestant>,
    submissions: Vec<Submission<'a>>,
    /// In a contest, the attempts that are not among the submissions.
    other_attempts: Vec<Submission<'a>>,
    board: Option<Board>,
    rejudging: Option<Rejudging>,
    findings: Vec<Finding>,
    /// How to enter marks, where any are waited for and the page cannot take them itself.
    steps: Option<&'a MarkingSteps>,
    documents_at: &'a str,
}

#[derive(Serialize)]
struct Problem<'a> {
    #[serde(flatten)]
    record: &'a ProblemRecord,
    /// The suspect cases, each with the name of a contestant who has the common output.
    suspects: Vec<(SuspectCase<'a>, String)>,
    gap: Option<String>,
    /// For each kind of hint its heading, and the contestants who have one.
    hint_groups: Vec<(String, Vec<String>)>,
}

#[derive(Serialize)]
struct Contestant {
    name: String,
    total: Option<Points>,
}

#[derive(Serialize)]
struct Submission<'a> {
    contestant: String,
    problem: &'a str,
    verdict: Verdict,
    score: Option<Points>,
    pending: &'a [String],
    late: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    not_attempted: bool,
    expected: String,
    unexpected: bool,
    /// The score that a jury solution should have got instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_score: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    subtasks: &'a [SubtaskRecord],
    #[serde(rename = "refuted")]
    has_counterexample: bool,
    /// A number that is shared by the submissions that fail alike.
    pattern: Option<usize>,
    /// The first letter of each case's verdict.
    letters: String,
    times: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<Attempt>,
}

/// A submission as one of a contest's attempts.
#[derive(Serialize)]
struct Attempt {
    number: usize,
    words: String,
    time: Option<String>,
    is_outside: bool,
    /// What its own tests gave.
    points: Option<Points>,
    recorded: Option<String>,
    differs: bool,
}

/// The attempts whose results differ from the recorded ones, by contestant, problem and number.
type Differing<'a> = HashSet<(&'a str, &'a str, usize)>;

/// The attempts that get a view beside those that count. Only a contest has any.
pub fn other_attempts(record: &Record) -> Vec<&SubmissionRecord> {
    if record.contest.is_none() {
        return Vec::new();
    }
    record.submissions.iter().flat_map(|submission| &submission.other_attempts).collect()
}

impl<'a> Summary<'a> {
    pub fn new(&ReportInput { record, standings, steps, strict, .. }: &'a ReportInput, documents_at: &'a str) -> Self {
        let (outcome, mut findings) = match record.command {
            Command::Grade => (None, [analysis::unjudged(record), class_hints::findings(record)].concat()),
            Command::Verify => (Some(record.verify_outcome(strict)), Vec::new()),
        };
        findings.extend_from_slice(&record.findings);
        let differences = standings.iter().flat_map(|all| &all.comparison).flat_map(|all| &all.differences);
        let differing: Differing = differences.map(|one| (&*one.contestant, &*one.problem, one.attempt)).collect();
        let mut pattern_numbers = HashMap::new();
        let mut summarise = |one: &'a SubmissionRecord| Submission {
            attempt: if standings.is_some() { Attempt::new(one, &differing) } else { None },
            ..Submission::new(one, &mut pattern_numbers)
        };
        Self {
            outcome,
            max: record.max_total(),
            problems: record.problems.iter().map(|problem| Problem::new(record, problem)).collect(),
            contestants: record.rows().iter().map(Contestant::new).collect(),
            submissions: record.submissions.iter().map(&mut summarise).collect(),
            other_attempts: other_attempts(record).into_iter().map(summarise).collect(),
            board: Board::of(record, standings),
            rejudging: Rejudging::of(standings),
            findings,
            steps: steps.filter(|_| record.rows().iter().any(|row| row.is_pending() || row.total().is_none())),
            documents_at,
        }
    }
}

impl<'a> Problem<'a> {
    fn new(record: &'a Record, problem: &'a ProblemRecord) -> Self {
        let mut suspects = Vec::new();
        if record.command == Command::Grade {
            for suspect in analysis::suspect_cases(record, problem) {
                let name = text::name(suspect.example_contestant);
                suspects.push((suspect, name));
            }
        }
        let mut hint_groups = Vec::new();
        for (kind, submissions) in class_hints::groups(record, problem) {
            let names = submissions.iter().map(|one| text::name(&one.contestant)).collect();
            hint_groups.push((kind.counted(submissions.len()), names));
        }
        Self { record: problem, suspects, hint_groups, gap: analysis::time_gap(record, problem) }
    }
}

impl Contestant {
    fn new(row: &Row) -> Self {
        Self { name: text::name(row.contestant), total: row.total() }
    }
}

impl<'a> Submission<'a> {
    fn new(submission: &'a SubmissionRecord, pattern_numbers: &mut HashMap<blake3::Hash, usize>) -> Self {
        let next_number = pattern_numbers.len();
        let pattern = analysis::failure_pattern(submission);
        Self {
            contestant: text::name(&submission.contestant),
            problem: &submission.problem,
            verdict: submission.overall_verdict(),
            score: submission.score,
            pending: &submission.marking.pending,
            late: submission.marking.late.as_deref(),
            not_attempted: submission.not_attempted,
            expected: wording::expected(submission).replace('/', " or "),
            missed_score: missed_score(submission),
            subtasks: &submission.subtasks,
            unexpected: analysis::is_unexpected(submission),
            has_counterexample: submission.counterexample.is_some(),
            pattern: pattern.map(|pattern| *pattern_numbers.entry(pattern).or_insert(next_number)),
            letters: submission.cases.iter().map(|case| first_letter(case.verdict)).collect(),
            times: submission.cases.iter().map(|case| case.cpu_us).collect(),
            attempt: None,
        }
    }
}

impl Attempt {
    fn new(submission: &SubmissionRecord, differing: &Differing) -> Option<Self> {
        if submission.verdict == Verdict::Missing {
            return None;
        }
        // An upload whose attempts have no clear order is one attempt without a label.
        let (label, entry) = (submission.attempt.as_ref(), submission.contest_entry());
        let number = label.map_or(1, |label| label.number);
        Some(Self {
            number,
            words: label.map_or_else(|| "attempt 1".to_owned(), |label| label.in_words()),
            time: entry.and_then(|entry| entry.elapsed_ms).map(elapsed_in_words),
            is_outside: entry.is_some_and(|entry| entry.is_outside),
            points: submission.test_score,
            recorded: entry.and_then(|entry| entry.recorded.as_ref()).map(recorded_in_words),
            differs: differing.contains(&(&submission.contestant, &submission.problem, number)),
        })
    }
}

fn missed_score(solution: &SubmissionRecord) -> Option<String> {
    if analysis::has_unexpected_score(solution) { Some(solution.expected_score?.to_string()) } else { None }
}

fn first_letter(verdict: Verdict) -> char {
    if verdict == Verdict::Missing { '-' } else { char::from(verdict.code().as_bytes()[0]) }
}
