//! All that one contestant may be told. Feedback is rendered from this alone, so no renderer can leak a secret.

use super::{grades::Grade, insight};
use crate::model::units::Size;
use crate::model::{Diff, Points, Tier, Verdict, text};
use crate::record::{CaseRecord, Counterexample, ProblemRecord, Record, Row, SubmissionRecord, TestRecord};

pub struct Letter<'a> {
    pub contestant: String,
    pub total: String,
    pub sandbox: Tier,
    pub sections: Vec<Section<'a>>,
}

pub struct Section<'a> {
    pub problem: &'a str,
    pub verdict: Verdict,
    pub verdict_in_words: String,
    pub points: String,
    pub account: Vec<String>,
    pub comment: Option<String>,
    pub is_unjudged: bool,
    pub compiler_log: Option<&'a str>,
    pub hints: &'a [String],
    pub cases: Vec<Outcome<'a>>,
    pub failures: Vec<Failure<'a>>,
}

pub struct Outcome<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    /// Time and memory, of a public case only.
    pub usage: Option<String>,
}

/// A public case or a counterexample.
pub struct Failure<'a> {
    pub title: String,
    pub verdict: Verdict,
    pub message: &'a str,
    /// Each with its caption.
    pub excerpts: Vec<(&'static str, &'a str)>,
    pub diff: Option<&'a Diff>,
}

impl<'a> Letter<'a> {
    pub fn new(record: &'a Record, row: &Row<'a>) -> Self {
        let cells = record.problems.iter().zip(&row.cells);
        Self {
            contestant: text::name(row.contestant),
            total: points(Grade::total(row), record.max_total()),
            sandbox: record.sandbox,
            sections: cells.filter_map(|(problem, cell)| Some(Section::new(problem, (*cell)?))).collect(),
        }
    }
}

impl<'a> Section<'a> {
    fn new(problem: &'a ProblemRecord, submission: &'a SubmissionRecord) -> Self {
        // The reason for a JE may quote a secret case.
        let has_run = !matches!(submission.verdict, Verdict::JudgeError | Verdict::CompileError | Verdict::Missing);
        let cases = || problem.cases.iter().zip(&submission.cases).filter(|_| has_run);
        let is_open = |test: &TestRecord, case: &CaseRecord| {
            test.public && test.name == case.name && case.verdict != Verdict::JudgeError
        };
        let outcome = |(test, case): (&TestRecord, &'a CaseRecord)| {
            let used = case.cpu_us.zip(case.memory_bytes).filter(|_| is_open(test, case));
            let usage = used.map(|(cpu, memory)| format!("{}, {}", insight::time(cpu), Size(memory)));
            Outcome { name: &case.name, verdict: case.verdict, usage }
        };
        let failed = cases().filter(|(test, case)| is_open(test, case) && case.verdict.is_failure());
        // A counterexample to an accepted program shows a gap in the tests, which is the teacher's business.
        let counterexample = submission
            .counterexample
            .as_deref()
            .filter(|found| ![submission.verdict, found.verdict].contains(&Verdict::Accepted))
            .filter(|found| found.verdict != Verdict::JudgeError);
        Self {
            problem: &problem.name,
            verdict: submission.overall_verdict(),
            verdict_in_words: insight::verdict_in_words(submission),
            points: points(Grade::of(submission), submission.max_score),
            account: program_line(submission).into_iter().chain(account(problem, submission)).collect(),
            comment: submission.marking.comment.as_ref().map(|comment| text::prose(comment)),
            is_unjudged: submission.verdict == Verdict::JudgeError,
            compiler_log: submission.message.as_deref().filter(|_| submission.verdict == Verdict::CompileError),
            hints: if has_run { &submission.public_hints } else { &[] },
            cases: cases().map(outcome).collect(),
            failures: failed.map(Failure::of_case).chain(counterexample.map(Failure::of_counterexample)).collect(),
        }
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count()
    }
}

impl<'a> Failure<'a> {
    fn of_case((test, case): (&'a TestRecord, &'a CaseRecord)) -> Self {
        let mut excerpts = Vec::new();
        excerpts.extend(test.input.as_deref().map(|input| ("input", input)));
        excerpts.extend(test.answer.as_deref().map(|answer| ("expected output", answer)));
        if let Some(detail) = &case.detail {
            excerpts.push(match &detail.transcript {
                Some(transcript) => ("conversation (> is you)", transcript),
                None => ("your output", &detail.output),
            });
            excerpts.extend(error_output(&detail.stderr));
        }
        Self {
            title: format!("Case {}", case.name),
            verdict: case.verdict,
            message: case.message.as_deref().unwrap_or_default(),
            excerpts,
            diff: case.detail.as_ref().and_then(|detail| detail.diff.as_ref()),
        }
    }

    fn of_counterexample(found: &'a Counterexample) -> Self {
        let mut excerpts: Vec<(_, &str)> =
            vec![("input", &found.input), ("expected output", &found.answer), ("your output", &found.output)];
        excerpts.extend(error_output(&found.stderr));
        let title = "A small input that your program fails".to_owned();
        Self { title, verdict: found.verdict, message: &found.message, excerpts, diff: None }
    }
}

fn program_line(submission: &SubmissionRecord) -> Option<String> {
    submission.entry.as_ref().map(|entry| format!("program: {entry}"))
}

fn error_output(stderr: &str) -> Option<(&'static str, &str)> {
    (!stderr.is_empty()).then_some(("your error output", stderr))
}

fn points(grade: Grade, most: Points) -> String {
    match grade {
        Grade::Final(score) => format!("{score} of {most} points"),
        Grade::SoFar(score) => format!("{score} of {most} points so far"),
        Grade::Unjudged => "no score yet".to_owned(),
    }
}

/// How the score comes about, a line for each part.
pub fn account(problem: &ProblemRecord, submission: &SubmissionRecord) -> Vec<String> {
    let marking = &submission.marking;
    let groups = submission.groups.iter();
    let mut lines: Vec<_> =
        groups.map(|group| format!("{}: {} of {}", group.name, group.score, group.max_score)).collect();
    if let Some(score) = submission.test_score
        && !marking.is_empty()
    {
        lines.push(format!("tests: {score} of {}", problem.test_points));
    }
    let is_scored_pass = |(test, case): (&TestRecord, &CaseRecord)| {
        !test.public && case.verdict == Verdict::Accepted && case.score.is_none()
    };
    let earned_nothing = submission.test_score == Some(Points::ZERO) && problem.test_points > Points::ZERO;
    if earned_nothing && submission.groups.is_empty() && problem.cases.iter().zip(&submission.cases).any(is_scored_pass)
    {
        lines.push("the tests give points only if every case passes".to_owned());
    }
    for mark in &marking.marks {
        let points = mark.points.map_or("pending, up to".to_owned(), |points| format!("{points} of"));
        lines.push(format!("{}: {points} {}", mark.name, mark.max_points));
    }
    lines.extend(marking.team.iter().map(|team| format!("team: {}", text::name(team))));
    lines.extend(marking.late.iter().map(|late| format!("handed in {late}")));
    lines.extend(marking.penalty.iter().map(|penalty| format!("late penalty: {penalty}")));
    lines.extend(marking.overridden.then(|| "the score was set by the teacher".to_owned()));
    lines
}
