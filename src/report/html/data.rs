//! The JSON inside index.html, whose types are in script/data.js.
//!
//! The summary is parsed when the page opens, and a submission's particulars only when it is shown.

use super::sides::{self, Pair};
use crate::model::{Finding, Points, Verdict, text};
use crate::record::SubmissionRecord;
use crate::record::{Attempt, CaseRecord, Command, Counterexample, ProblemRecord, Record, SourceRecord};
use crate::report::{insight, letter, terminal};
use serde::Serialize;
use std::collections::HashMap;

/// With every case public, a program could otherwise add excerpts for all of them.
const MOST_EXCERPTED_CASES: usize = 12;
const LONGEST_MESSAGE: usize = 500;

#[derive(Serialize)]
struct Summary<'a> {
    /// For `verify` only.
    outcome: Option<&'static str>,
    max: Points,
    problems: Vec<Problem<'a>>,
    contestants: Vec<Contestant>,
    submissions: Vec<Submission<'a>>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Problem<'a> {
    #[serde(flatten)]
    record: &'a ProblemRecord,
    /// Each with the name of a contestant who shows it.
    suspects: Vec<(insight::Suspect<'a>, String)>,
    gap: Option<String>,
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
    expected: &'a [Verdict],
    unexpected: bool,
    refuted: bool,
    /// Shared by those that fail alike.
    pattern: Option<usize>,
    /// A letter for each case.
    letters: String,
    times: Vec<Option<u64>>,
}

#[derive(Serialize)]
struct Particulars<'a> {
    words: String,
    language: Option<&'a str>,
    account: Vec<String>,
    comment: Option<&'a str>,
    documents: &'a [String],
    hints: &'a [String],
    message: Option<&'a str>,
    repeat: Option<&'a str>,
    counterexample: Option<&'a Counterexample>,
    sources: &'a [SourceRecord],
    kibibytes: Vec<Option<u64>>,
    notes: Vec<Note<'a>>,
}

/// What is known of a case beyond its verdict, time and memory.
#[derive(Serialize)]
struct Note<'a> {
    at: usize,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    attempts: &'a [Attempt],
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpts: Option<Excerpts<'a>>,
}

#[derive(Serialize)]
struct Excerpts<'a> {
    diff: Option<Vec<Pair<'a>>>,
    output: &'a str,
    stderr: &'a str,
    transcript: Option<&'a str>,
}

pub fn summary(record: &Record, strict: bool) -> serde_json::Result<String> {
    let is_grading = record.command == Command::Grade;
    let problem = |problem| {
        let suspects = if is_grading { insight::suspects(record, problem) } else { Vec::new() };
        let suspects = suspects.into_iter().map(|suspect| {
            let witness = text::name(suspect.witness);
            (suspect, witness)
        });
        Problem { record: problem, suspects: suspects.collect(), gap: insight::TimeGap::of(record, problem).sentence() }
    };
    let mut patterns = HashMap::new();
    let submissions = record.submissions.iter().map(|one| Submission {
        contestant: text::name(&one.contestant),
        problem: &one.problem,
        verdict: one.overall_verdict(),
        score: one.score,
        pending: &one.marking.pending,
        late: one.marking.late.as_deref(),
        expected: &one.expected,
        unexpected: insight::is_unexpected(one),
        refuted: one.counterexample.is_some(),
        pattern: insight::failure_pattern(one).map(|pattern| {
            let next = patterns.len();
            *patterns.entry(pattern).or_insert(next)
        }),
        letters: one.cases.iter().map(|case| letter_of(case.verdict)).collect(),
        times: one.cases.iter().map(|case| case.cpu_us).collect(),
    });
    let rows = record.rows().into_iter();
    let unjudged = if is_grading { terminal::unjudged(record) } else { Vec::new() };
    inert_json(&Summary {
        outcome: (!is_grading).then(|| insight::check_outcome(record, strict)),
        max: record.max_total(),
        problems: record.problems.iter().map(problem).collect(),
        contestants: rows.map(|row| Contestant { name: text::name(row.contestant), total: row.total() }).collect(),
        submissions: submissions.collect(),
        findings: unjudged.into_iter().chain(record.findings.iter().cloned()).collect(),
    })
}

pub fn particulars(record: &Record, submission: &SubmissionRecord, documents: &[String]) -> serde_json::Result<String> {
    let problem = record.problems.iter().find(|problem| problem.name == submission.problem);
    let mut room = MOST_EXCERPTED_CASES;
    inert_json(&Particulars {
        words: insight::verdict_in_words(submission),
        language: submission.language.as_deref(),
        account: problem.map(|problem| letter::account(problem, submission)).unwrap_or_default(),
        comment: submission.marking.comment.as_deref(),
        documents,
        hints: &submission.hints,
        message: submission.message.as_deref(),
        repeat: submission.repeat.as_deref(),
        counterexample: submission.counterexample.as_deref(),
        sources: &submission.sources,
        kibibytes: submission.cases.iter().map(|case| case.memory_bytes.map(|bytes| bytes >> 10)).collect(),
        notes: submission.cases.iter().enumerate().filter_map(|(at, case)| note(at, case, &mut room)).collect(),
    })
}

fn note<'a>(at: usize, case: &'a CaseRecord, room: &mut usize) -> Option<Note<'a>> {
    let excerpts = case.detail.as_ref().filter(|_| *room > 0).map(|detail| Excerpts {
        diff: detail.diff.as_ref().map(sides::pairs),
        output: &detail.output,
        stderr: &detail.stderr,
        transcript: detail.transcript.as_deref(),
    });
    *room -= usize::from(excerpts.is_some());
    let message = case.message.as_deref().unwrap_or_default();
    let message = &message[..message.floor_char_boundary(LONGEST_MESSAGE)];
    let is_telling = !message.is_empty() || case.score.is_some() || !case.attempts.is_empty() || excerpts.is_some();
    is_telling.then_some(Note { at, message, score: case.score, attempts: &case.attempts, excerpts })
}

fn letter_of(verdict: Verdict) -> char {
    if verdict == Verdict::Missing { '-' } else { char::from(verdict.code().as_bytes()[0]) }
}

/// Without a `<`, no text can end the element that holds it.
fn inert_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
