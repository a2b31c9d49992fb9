//! The JSON in index.html that is parsed only when a submission is shown. script/data.js calls it `Particulars`.

use crate::model::{Points, Remark};
use crate::record::{Attempt, CaseRecord, Counterexample, Detail, Record, SourceRecord, SubmissionRecord};
use crate::report::side_by_side::{self, Pair};
use crate::report::wording;
use serde::Serialize;

/// The most cases of one submission that get excerpts. With every case public, all of them could have some.
const MAX_EXCERPTED_CASES: usize = 12;
const LONGEST_MESSAGE: usize = 500;

/// What the view of one submission shows beyond the summary.
#[derive(Serialize)]
pub struct Details<'a> {
    #[serde(rename = "words")]
    verdict_in_words: String,
    language: Option<&'a str>,
    #[serde(rename = "account")]
    breakdown: Vec<String>,
    comment: Option<&'a str>,
    line_comments: Vec<Remark>,
    hints: &'a [String],
    /// What the tools said, each list after its caption.
    remarks: Vec<(String, Vec<Remark>)>,
    message: Option<&'a str>,
    repeat: Option<&'a str>,
    counterexample: Option<&'a Counterexample>,
    sources: &'a [SourceRecord],
    /// The memory of each case.
    kibibytes: Vec<Option<u64>>,
    /// The places of the cases that passed by a warm run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warm: Vec<usize>,
    notes: Vec<CaseNote<'a>>,
}

/// What is known of a case beyond its verdict, time and memory.
#[derive(Serialize)]
struct CaseNote<'a> {
    #[serde(rename = "at")]
    index: usize,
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

impl<'a> Details<'a> {
    pub fn new(record: &Record, submission: &'a SubmissionRecord) -> Self {
        let problem = record.problems.iter().find(|problem| problem.name == submission.problem);
        Self {
            verdict_in_words: wording::verdict(submission),
            language: submission.language.as_deref(),
            breakdown: problem.map(|problem| wording::score_breakdown(problem, submission)).unwrap_or_default(),
            comment: submission.marking.comment.as_deref(),
            line_comments: wording::line_comments(submission),
            hints: &submission.hints,
            remarks: wording::remarks_of_tools(submission),
            message: submission.message.as_deref(),
            repeat: submission.repeat.as_deref(),
            counterexample: submission.counterexample.as_deref(),
            sources: &submission.sources,
            kibibytes: submission.cases.iter().map(|case| case.memory_bytes.map(|bytes| bytes / 1024)).collect(),
            warm: (0..submission.cases.len()).filter(|&at| submission.cases[at].warm).collect(),
            notes: case_notes(&submission.cases),
        }
    }
}

/// A note for each case that there is something to say about.
fn case_notes(cases: &[CaseRecord]) -> Vec<CaseNote<'_>> {
    let mut notes = Vec::new();
    let mut excerpted = 0;
    for (index, case) in cases.iter().enumerate() {
        let mut excerpts = None;
        if let Some(detail) = &case.detail
            && excerpted < MAX_EXCERPTED_CASES
        {
            excerpts = Some(Excerpts::new(detail));
            excerpted += 1;
        }
        let message = case.message.as_deref().unwrap_or_default();
        let message = &message[..message.floor_char_boundary(LONGEST_MESSAGE)];
        if !message.is_empty() || case.score.is_some() || !case.attempts.is_empty() || excerpts.is_some() {
            notes.push(CaseNote { index, message, score: case.score, attempts: &case.attempts, excerpts });
        }
    }
    notes
}

impl<'a> Excerpts<'a> {
    fn new(detail: &'a Detail) -> Self {
        Self {
            diff: detail.diff.as_ref().map(side_by_side::pairs),
            output: &detail.output,
            stderr: &detail.stderr,
            transcript: detail.transcript.as_deref(),
        }
    }
}
