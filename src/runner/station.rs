//! One program and its problem's tools on one thread: runs a case once, and judges that run.

use super::execute::{self, Execution};
use super::suite::{Suite, Test};
use crate::checker::{CheckRequest, Judgement, OutputChecker, Transcript};
use crate::files::{TestFile, buffer};
use crate::judge::hints::{self, Hint};
use crate::judge::run::{self, Evidence};
use crate::model::{Case, Credit, End, Facts, Fault, Limits, Resource, Result, Verdict, text};
use crate::record::{CaseRecord, Detail};
use crate::sandbox::inherited;
use crate::toolchain::{Builder, Executable, Launcher, OwnFiles};
use serde::{Deserialize, Serialize};
use std::fs::File;

const EXCERPT: usize = 600;

/// What a case adds to a submission's record.
#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub record: CaseRecord,
    pub credit: Option<Credit>,
    pub hints: Vec<Hint>,
    /// Whether anything was written where the output belongs.
    pub has_output: bool,
}

impl From<CaseRecord> for CaseResult {
    fn from(record: CaseRecord) -> Self {
        Self { has_output: record.verdict == Verdict::Accepted, record, credit: None, hints: Vec::new() }
    }
}

pub struct Station<'a> {
    builder: &'a Builder,
    pub suite: &'a Suite<'a>,
    pub program: Launcher<'a>,
    pub output_checker: OutputChecker<'a>,
}

/// One run of the program, and what followed from it.
struct Pass {
    execution: Execution,
    /// The verdict and its reason, if the run itself failed.
    failure: Option<(Verdict, String)>,
    judgement: Option<Judgement>,
}

impl<'a> Station<'a> {
    pub fn new(builder: &'a Builder, suite: &'a Suite<'a>, executable: &'a Executable) -> Self {
        let program = Launcher::new(builder, executable, suite.problem.limits.processes);
        Self { builder, suite, program, output_checker: OutputChecker::new(builder, suite.problem, &suite.tools) }
    }

    /// A failure counts only if it also happens with the other choices of the author's data files: a program may read
    /// its author's sample if that is there, or need a file that is named like a test.
    pub fn attempt(
        &mut self,
        case: &Case,
        test: &Test,
        limits: Limits,
        transcript: Option<&Transcript>,
    ) -> Result<(CaseResult, Facts)> {
        let usual = self.all_passes(case, test, limits, transcript)?;
        let verdict = usual.0.record.verdict;
        if !matches!(verdict, Verdict::WrongAnswer | Verdict::RunTimeError) {
            return Ok(usual);
        }
        if self.program.executable.has_own_files(OwnFiles::Usual) {
            let bare = self.run_with(OwnFiles::None, case, test, limits);
            if let Some(bare) = bare.ok().filter(|(result, _)| result.record.verdict == Verdict::Accepted) {
                return Ok(bare);
            }
        }
        if self.program.executable.has_own_files(OwnFiles::All) {
            let full = self.run_with(OwnFiles::All, case, test, limits)?;
            let is_better = full.0.record.verdict == Verdict::Accepted || verdict == Verdict::RunTimeError;
            if is_better && self.reads_input(case, test, limits)? {
                return Ok(full);
            }
        }
        Ok(usual)
    }

    fn run_with(&mut self, files: OwnFiles, case: &Case, test: &Test, limits: Limits) -> Result<(CaseResult, Facts)> {
        self.program.own_files = files;
        let result = self.all_passes(case, test, limits, None);
        self.program.own_files = OwnFiles::Usual;
        result
    }

    /// Whether the program reads the test, and not its author's sample: then it behaves otherwise on an empty input.
    fn reads_input(&mut self, case: &Case, test: &Test, limits: Limits) -> Result<bool> {
        let problem = self.suite.problem;
        if !problem.task.as_batch().is_some() {
            return Ok(true);
        }
        self.program.own_files = OwnFiles::All;
        let nothing = buffer::sealed(std::io::empty())?;
        let without_input = execute::execute(&mut self.program, problem.task.io(), case, &nothing, limits);
        let with_input = execute::execute(&mut self.program, problem.task.io(), case, &test.input.open()?, limits);
        self.program.own_files = OwnFiles::Usual;
        Ok(without_input?.summary()? != with_input?.summary()?)
    }

    /// The facts are those of the slowest pass, or of the one that failed.
    fn all_passes(
        &mut self,
        case: &Case,
        test: &Test,
        limits: Limits,
        transcript: Option<&Transcript>,
    ) -> Result<(CaseResult, Facts)> {
        let (mut input, answer, mut notes) = (test.input.open()?, test.answer.open()?, Vec::new());
        let mut slowest: Option<Facts> = None;
        for _ in 0..self.suite.problem.task.most_passes() {
            let question = CheckRequest { case, input: &input, answer: &answer, notes: &notes };
            let pass = self.pass(&question, &test.answer, limits, transcript);
            // A changed file may be why the pass failed, so it is the first thing to report.
            test.check_unchanged()?;
            let mut pass = pass?;
            self.rule_out_low_limit(&pass, limits)?;
            let own = pass.execution.facts;
            let facts = *slowest
                .insert(slowest.filter(|slowest| slowest.cpu > own.cpu && pass.failure.is_none()).unwrap_or(own));
            let is_on = pass.failure.is_none();
            match pass.judgement.take_if(|judgement| is_on && judgement.next_input.is_some()) {
                Some(Judgement { next_input: Some(next), files, .. }) => (input, notes) = (next, files),
                _ => return Ok((self.result(&question, pass, &facts)?, facts)),
            }
        }
        Err(Fault::new(format!(
            "on case {} the checker asked for more passes than the {} allowed",
            case.name,
            self.suite.problem.task.most_passes()
        ))
        .help("mend the checker, or raise `passes`"))
    }

    fn pass(
        &mut self,
        question: &CheckRequest,
        answer: &TestFile,
        limits: Limits,
        transcript: Option<&Transcript>,
    ) -> Result<Pass> {
        let problem = self.suite.problem;
        let stop_at = run::with_grace(limits, self.suite.grace());
        if problem.task.interactor().is_some() {
            let call = execute::call_for(question.case, stop_at)?;
            let talk = self.output_checker.converse(question, &mut self.program, call, transcript)?;
            let execution = Execution { facts: talk.facts, output: Err(String::new()), stderr: talk.stderr };
            let failure = if talk.was_rejected_first { None } else { self.failure(&execution, limits)? };
            return Ok(Pass { execution, failure, judgement: Some(talk.judgement) });
        }
        let execution = execute::execute(&mut self.program, problem.task.io(), question.case, question.input, stop_at)?;
        let (failure, judgement) = match (self.failure(&execution, limits)?, &execution.output) {
            (Some(failure), _) => (Some(failure), None),
            (None, Err(why)) => (Some((Verdict::WrongAnswer, why.clone())), None),
            (None, Ok(output)) => (None, Some(self.check(question, answer, output)?)),
        };
        Ok(Pass { execution, failure, judgement })
    }

    /// An output that equals the stored answer is right under every comparison, and a checker gets it evened out too.
    fn check(&mut self, question: &CheckRequest, answer: &TestFile, output: &File) -> Result<Judgement> {
        let judgement = self.output_checker.check(question, output)?;
        if judgement.is_accepted || !answer.equals(output)? {
            Ok(judgement)
        } else if self.suite.problem.task.compares_with_answers() {
            Ok(Judgement::new(true, None))
        } else if answer.original.is_some() {
            self.output_checker.check(question, &answer.open()?)
        } else {
            Ok(judgement)
        }
    }

    fn rule_out_low_limit(&self, pass: &Pass, limits: Limits) -> Result<()> {
        if pass.failure.is_none() && pass.judgement.as_ref().is_some_and(|judgement| judgement.is_accepted) {
            return Ok(());
        }
        inherited::rule_out_low_limit(limits, pass.execution.facts.end, &self.stderr(&pass.execution)?)
    }

    fn failure(&self, execution: &Execution, limits: Limits) -> Result<Option<(Verdict, String)>> {
        let (facts, language) = (&execution.facts, self.program.executable.language());
        let last_words = if facts.end == End::Exited(0) { String::new() } else { self.stderr(execution)? };
        let reported_no_memory = language.out_of_memory.iter().any(|sign| last_words.contains(sign));
        let stderr_size = if self.suite.problem.limits.counts_stderr { buffer::size(&execution.stderr)? } else { 0 };
        let evidence = Evidence { facts, output_size: execution.output_size()? + stderr_size, reported_no_memory };
        let failure = run::failure(&evidence, limits.with_more_memory(language.memory_allowance));
        if matches!(failure, Some((Verdict::RunTimeError, _))) {
            inherited::rule_out_low_limit(limits, facts.end, &last_words)?;
            self.builder.rule_out_own_fault(
                self.program.executable,
                facts.end,
                &last_words,
                self.suite.problem.limits.compile,
            )?;
        }
        Ok(failure)
    }

    fn result(&mut self, question: &CheckRequest, pass: Pass, facts: &Facts) -> Result<CaseResult> {
        let Pass { execution, failure, mut judgement } = pass;
        if let Some(judgement) = &mut judgement {
            crate::checker::phrases::restore(judgement, self.suite.problem)?;
        }
        let record =
            |verdict, message| CaseRecord { message, ..CaseRecord::measured(&question.case.name, verdict, facts) };
        let mut detail = Detail::default();
        let mut result = match (failure, judgement) {
            (None, Some(judgement)) if judgement.is_accepted => {
                return Ok(CaseResult {
                    credit: judgement.credit,
                    ..record(Verdict::Accepted, judgement.message).into()
                });
            }
            (None, Some(judgement)) => {
                let record = record(Verdict::WrongAnswer, Some(judgement.reason()));
                (detail.mismatch, detail.diff) = (judgement.mismatch, judgement.diff);
                CaseResult { credit: judgement.credit, hints: judgement.hints, ..record.into() }
            }
            (Some((verdict, reason)), _) => CaseResult {
                hints: self.crash_hints(question, &execution, verdict)?,
                ..record(verdict, Some(reason)).into()
            },
            (None, None) => unreachable!("a run that did not fail is checked"),
        };
        detail.stderr = self.stderr(&execution)?;
        if let Ok(output) = &execution.output {
            let start = buffer::head(output, 1 << 16)?;
            detail.output = text::excerpt(&start, EXCERPT);
            let digest =
                blake3::Hasher::new().update(&start).update(&execution.output_size()?.to_le_bytes()).finalize();
            result.record.output_digest = (!start.is_empty()).then(|| digest.to_hex()[..12].to_owned());
        }
        result.has_output = result.record.output_digest.is_some() || self.suite.problem.task.interactor().is_some();
        result.record.detail = Some(detail.into());
        Ok(result)
    }

    fn crash_hints(&mut self, question: &CheckRequest, execution: &Execution, verdict: Verdict) -> Result<Vec<Hint>> {
        let Facts { end, cpu, starved, wall, .. } = execution.facts;
        let was_idle = end == End::Stopped(Resource::Wall) && cpu + starved < wall / 2;
        if verdict != Verdict::RunTimeError && !was_idle {
            return Ok(Vec::new());
        }
        if self.suite.problem.task.interactor().is_some() && verdict == Verdict::TimeLimit {
            return Ok(vec![Hint::new("both sides were waiting; flush the output after each line")]);
        }
        let output = execution.output.as_ref().ok().filter(|output| buffer::size(output).is_ok_and(|size| size > 0));
        let is_right = output.is_some_and(|output| {
            self.output_checker.check(question, output).is_ok_and(|judgement| judgement.is_accepted)
        });
        Ok(hints::for_crash(end, &self.stderr(execution)?, is_right))
    }

    fn stderr(&self, execution: &Execution) -> Result<String> {
        self.program.error_text(&execution.stderr, EXCERPT * 2)
    }
}
