//! What only shows when results are laid side by side.

use crate::model::units::Time;
use crate::model::{Finding, Severity, Verdict, text};
use crate::record::{CaseRecord, ProblemRecord, Record, SubmissionRecord};
use serde::Serialize;
use std::{collections::HashMap, time::Duration};

/// Fewer equal outputs than this happen by chance.
const FEWEST_ALIKE: usize = 3;
const NEARLY_EVERYONE_PERCENT: usize = 80;

/// A case that nearly everyone fails with one and the same output.
#[derive(Serialize)]
pub struct Suspect<'a> {
    pub case: &'a str,
    pub alike: usize,
    pub ran: usize,
    /// One of the contestants with that output.
    #[serde(skip)]
    pub witness: &'a str,
}

impl Suspect<'_> {
    pub fn finding(&self, problem: &ProblemRecord) -> Finding {
        let Self { case, alike, ran, .. } = self;
        let message = format!("{alike} of {ran} fail case {case} with the same output");
        Finding::warning(message).problem(&problem.name).help("check its answer: the test may be wrong")
    }
}

pub fn suspects<'a>(record: &'a Record, problem: &'a ProblemRecord) -> Vec<Suspect<'a>> {
    let submissions: Vec<_> = submissions_to(record, problem).collect();
    let suspect = |(at, test): (usize, &'a crate::record::TestRecord)| {
        let (mut ran, mut outputs) = (0, HashMap::<&str, (usize, &str)>::new());
        for (submission, case) in submissions.iter().filter_map(|one| Some((one, one.cases.get(at)?))) {
            ran += usize::from(!matches!(case.verdict, Verdict::Skipped | Verdict::JudgeError));
            if let Some(digest) = wrong_output(case) {
                let (count, witness) = outputs.entry(digest).or_insert((0, &submission.contestant));
                *count += 1;
                if case.detail.is_some() {
                    *witness = &submission.contestant;
                }
            }
        }
        let (alike, witness) = outputs.into_values().max()?;
        let is_suspect = alike >= FEWEST_ALIKE && alike * 100 >= ran * NEARLY_EVERYONE_PERCENT;
        is_suspect.then_some(Suspect { case: &test.name, alike, ran, witness })
    };
    problem.cases.iter().enumerate().filter_map(suspect).collect()
}

/// Equal for submissions that fail the same cases with the same verdicts and wrong outputs.
pub fn failure_pattern(submission: &SubmissionRecord) -> Option<blake3::Hash> {
    if submission.verdict == Verdict::JudgeError {
        return None;
    }
    let mut pattern = Vec::new();
    for case in submission.failures() {
        for part in [&case.name, case.verdict.code(), wrong_output(case).unwrap_or_default()] {
            pattern.extend_from_slice(part.as_bytes());
            pattern.push(0);
        }
    }
    (!pattern.is_empty()).then(|| blake3::hash(&pattern))
}

/// What a program had written when it crashed or was stopped is left to chance.
fn wrong_output(case: &CaseRecord) -> Option<&str> {
    case.output_digest.as_deref().filter(|_| case.verdict == Verdict::WrongAnswer)
}

/// The room that the jury's solutions leave for the time limit.
pub struct TimeGap {
    slowest_accepted_us: Option<u64>,
    /// With whether it was stopped, and so would have taken longer.
    fastest_too_slow: Option<(u64, bool)>,
}

impl TimeGap {
    pub fn of(record: &Record, problem: &ProblemRecord) -> Self {
        let timed = || submissions_to(record, problem).filter_map(|one| Some((one, one.slowest()?.cpu_us?)));
        let has_timed_out = |one: &SubmissionRecord| one.failures().any(|case| case.verdict == Verdict::TimeLimit);
        let accepted = timed().filter(|(one, _)| one.expected == [Verdict::Accepted]);
        let too_slow = timed().filter(|(one, _)| {
            one.expected == [Verdict::TimeLimit] || (one.expected.contains(&Verdict::TimeLimit) && has_timed_out(one))
        });
        Self {
            slowest_accepted_us: accepted.map(|(_, time)| time).max(),
            // A sleeper's CPU time says nothing about the gap.
            fastest_too_slow: too_slow
                .filter(|(one, time)| !has_timed_out(one) || *time > problem.time_limit_us)
                .map(|(one, time)| (time, has_timed_out(one)))
                .min(),
        }
    }

    pub fn sentence(&self) -> Option<String> {
        let (fast, (slow, was_stopped)) = (self.slowest_accepted_us?, self.fastest_too_slow?);
        let (or_more, ratio) = (if was_stopped { " or more" } else { "" }, slow as f64 / fast.max(1) as f64);
        Some(format!("slowest accepted {}, fastest too slow {}: a gap of {ratio:.1}×{or_more}", time(fast), time(slow)))
    }
}

pub fn submissions_to<'a>(
    record: &'a Record,
    problem: &'a ProblemRecord,
) -> impl Iterator<Item = &'a SubmissionRecord> {
    record.submissions.iter().filter(|one| one.problem == problem.name)
}

pub fn is_unexpected(solution: &SubmissionRecord) -> bool {
    let is_comparable = !solution.expected.is_empty() && solution.verdict != Verdict::JudgeError;
    is_comparable && !solution.expected.contains(&solution.overall_verdict())
}

/// Names both verdicts where a package's own rules overrule the first failing case.
pub fn verdict_in_words(submission: &SubmissionRecord) -> String {
    let by_cases = submission.verdict.in_words();
    match submission.group_verdict {
        Some(overall) => format!("{} by the problem's rules, {by_cases} by its cases", overall.in_words()),
        None => by_cases.to_owned(),
    }
}

/// How `verify` ended: `passed`, `failed` or `incomplete`.
pub fn check_outcome(record: &Record, strict: bool) -> &'static str {
    let fatal = if strict { Severity::Warning } else { Severity::Error };
    if record.findings.iter().any(|finding| finding.severity >= fatal) {
        "failed"
    } else if record.is_complete() {
        "passed"
    } else {
        "incomplete"
    }
}

/// `1 error, 0 warnings`.
pub fn finding_counts(record: &Record) -> String {
    let count = |severity| record.findings.iter().filter(|finding| finding.severity == severity).count();
    format!("{}, {}", text::count(count(Severity::Error), "error"), text::count(count(Severity::Warning), "warning"))
}

pub fn time(microseconds: u64) -> Time {
    Time(Duration::from_micros(microseconds))
}
