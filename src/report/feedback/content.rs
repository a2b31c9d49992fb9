//! All that one contestant may be told. Feedback is rendered from this alone, so no renderer can leak a secret.

use crate::model::{Diff, Points, Remark, SourceLine, Tier, Verdict, text};
use crate::record::{
    CaseRecord, Counterexample, ProblemRecord, Record, Row, SourceRecord, SubmissionRecord, TestRecord,
};
use crate::report::{grade::Grade, wording};

/// The feedback for one contestant.
pub struct Feedback<'a> {
    pub contestant: String,
    pub total: String,
    pub sandbox: Tier,
    pub sections: Vec<Section<'a>>,
}

/// The feedback on one problem.
pub struct Section<'a> {
    pub problem: &'a str,
    pub verdict: Verdict,
    pub verdict_in_words: String,
    pub points: String,
    /// How the score comes about, a line for each part.
    pub breakdown: Vec<String>,
    pub comment: Option<String>,
    pub is_unjudged: bool,
    pub compiler_log: Option<&'a str>,
    pub hints: &'a [String],
    /// Lists of remarks on the source, each after its caption.
    pub remarks: Vec<(String, Vec<Remark>)>,
    pub cases: Vec<CaseOutcome<'a>>,
    pub failures: Vec<Failure<'a>>,
    /// The contestant's own files.
    pub sources: &'a [SourceRecord],
}

/// A line in the list of all cases.
pub struct CaseOutcome<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    /// Time and memory, of a public case only.
    pub usage: Option<String>,
}

/// A failed case that is public or revealed, or a counterexample, which may be shown in full.
pub struct Failure<'a> {
    pub title: String,
    pub verdict: Verdict,
    pub message: &'a str,
    /// How a counterexample was found.
    pub origin: Option<&'a str>,
    /// The input and the outputs, each after its caption.
    pub excerpts: Vec<(&'static str, &'a str)>,
    pub diff: Option<&'a Diff>,
}

impl<'a> Feedback<'a> {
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
    pub fn new(problem: &'a ProblemRecord, submission: &'a SubmissionRecord) -> Self {
        let mut section = Self {
            problem: &problem.name,
            verdict: submission.overall_verdict(),
            verdict_in_words: wording::verdict(submission),
            points: points(Grade::of(submission), submission.max_score),
            breakdown: wording::score_breakdown(problem, submission),
            comment: submission.marking.comment.as_deref().map(text::prose),
            is_unjudged: submission.verdict == Verdict::JudgeError,
            compiler_log: None,
            hints: &[],
            remarks: wording::remarks(submission),
            sources: &submission.sources,
            cases: Vec::new(),
            failures: Vec::new(),
        };
        if let Some(entry) = &submission.entry {
            section.breakdown.insert(0, format!("program: {entry}"));
        }
        match submission.verdict {
            // The reason for a JE may quote a secret case.
            Verdict::JudgeError | Verdict::Missing => {}
            Verdict::CompileError => {
                section.compiler_log = submission.message.as_deref();
                section.hints = &submission.public_hints;
            }
            _ => {
                section.hints = &submission.public_hints;
                let revealed = problem.revealed_case(submission);
                for (at, (test, case)) in problem.cases.iter().zip(&submission.cases).enumerate() {
                    section.add_case(test, case, test.public || revealed == Some(at));
                }
            }
        }
        // A counterexample to an accepted program shows a gap in the tests, which is the teacher's business.
        if let Some(found) = &submission.counterexample
            && submission.verdict != Verdict::Accepted
            && !matches!(found.verdict, Verdict::Accepted | Verdict::JudgeError)
        {
            section.failures.push(Failure::of_counterexample(found));
        }
        section
    }

    /// Lists a case. Of a secret one, only the name and the verdict are kept.
    fn add_case(&mut self, test: &'a TestRecord, case: &'a CaseRecord, is_shown: bool) {
        let may_be_shown = is_shown && test.name == case.name && case.verdict != Verdict::JudgeError;
        let usage = if may_be_shown { wording::usage(case) } else { None };
        self.cases.push(CaseOutcome { name: &case.name, verdict: case.verdict, usage });
        if may_be_shown && case.verdict.is_failure() {
            self.failures.push(Failure::of_case(test, case));
        }
    }

    /// The remarks on one line of a source.
    pub fn remarks_on(&self, source: &SourceRecord, line: usize) -> Vec<&str> {
        let is_here = |place: &SourceLine| place.line == line && place.file == source.name;
        let all = self.remarks.iter().flat_map(|(_, remarks)| remarks);
        all.filter(|remark| remark.place.as_ref().is_some_and(is_here)).map(|remark| remark.text.as_str()).collect()
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count()
    }
}

impl<'a> Failure<'a> {
    fn of_case(test: &'a TestRecord, case: &'a CaseRecord) -> Self {
        let mut excerpts = Vec::new();
        if let Some(description) = test.description.as_deref() {
            excerpts.push(("what it tests", description));
        }
        if let Some(command) = test.command.as_deref() {
            excerpts.push(("command", command));
        }
        if let Some(input) = test.input.as_deref() {
            excerpts.push(("input", input));
        }
        if let Some(answer) = test.answer.as_deref() {
            excerpts.push(("expected output", answer));
        }
        if let Some(detail) = &case.detail {
            match &detail.transcript {
                Some(transcript) => excerpts.push(("conversation (> is you)", transcript)),
                // A unit test asks for no output.
                None if test.answer.is_none() && detail.output.is_empty() => {}
                None => excerpts.push(("your output", &detail.output)),
            }
            if !detail.stderr.is_empty() {
                excerpts.push(("your error output", &detail.stderr));
            }
        }
        Self {
            title: format!("Case {}", case.name),
            verdict: case.verdict,
            message: case.message.as_deref().unwrap_or_default(),
            origin: None,
            excerpts,
            diff: case.detail.as_ref().and_then(|detail| detail.diff.as_ref()),
        }
    }

    fn of_counterexample(found: &'a Counterexample) -> Self {
        let mut excerpts: Vec<(_, &str)> =
            vec![("input", &found.input), ("expected output", &found.answer), ("your output", &found.output)];
        if !found.stderr.is_empty() {
            excerpts.push(("your error output", &found.stderr));
        }
        let title = "A small input that your program fails".to_owned();
        Self {
            title,
            verdict: found.verdict,
            message: &found.message,
            origin: found.origin.as_deref(),
            excerpts,
            diff: None,
        }
    }
}

fn points(grade: Grade, max_score: Points) -> String {
    match grade {
        Grade::Final(score) => format!("{score} of {max_score} points"),
        Grade::SoFar(score) => format!("{score} of {max_score} points so far"),
        Grade::Unjudged => "no score yet".to_owned(),
    }
}
