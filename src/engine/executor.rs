//! Judges one program case by case in one slot, and keeps the machine's load out of the verdicts.

use super::evaluate::{CaseRequest, Decision, Evaluation, Participants, evaluator_of};
use super::execution::{self, Execution};
use super::outcome::CaseOutcome;
use super::prepared::PreparedProblem;
use super::scheduler::Slot;
use super::test::Test;
use crate::checker::{Transcript, phrases};
use crate::files::{TestFile, buffer};
use crate::judge::hints;
use crate::judge::run::{self, SecondLook};
use crate::model::{Case, End, Facts, Fault, Limits, Result, Verdict, catch_panic, text};
use crate::record::Detail;
use crate::sandbox::inherited;
use crate::toolchain::{Builder, Executable, OwnFiles, WarmStart};
use std::fs::File;

const OUTPUT_EXCERPT: usize = 600;

/// So much of an output's start goes into its digest, beside its size.
const DIGESTED_BYTES: usize = 1 << 16;
/// Room for a list of guesses.
const LONGEST_KEPT_OUTPUT: usize = 2000;

/// How much longer a repeated run may take by the wall clock, in case other users keep the machine busy.
const WALL_FACTOR_ALONE: u32 = 4;

pub struct CaseExecutor<'a> {
    pub(super) participants: Participants<'a>,
}

impl<'a> CaseExecutor<'a> {
    pub fn new(
        builder: &'a Builder,
        prepared: &'a PreparedProblem<'a>,
        executable: &'a Executable,
        own_files: OwnFiles,
    ) -> Self {
        Self { participants: Participants::new(builder, prepared, executable, own_files) }
    }

    /// Runs a case, and once more alone if the machine's load may have decided it.
    pub fn judge(&mut self, slot: &Slot, case: &Case, test: &Test, limits: Limits) -> Result<CaseOutcome> {
        slot.give_way();
        let limits = self.for_language(limits);
        let (first, first_facts) = self.run_once(case, test, limits, None)?;
        if !run::is_borderline(&first_facts, limits) {
            return Ok(first);
        }
        let longer = Limits { wall: limits.wall * WALL_FACTOR_ALONE, ..limits };
        let (second, second_facts) = slot.alone(|| self.run_once(case, test, longer, None))?;
        let repeated_runs = vec![(first.verdict, first_facts), (second.verdict, second_facts)];
        let counted = choose_between(first, &first_facts, second, &second_facts, limits);
        Ok(CaseOutcome { repeated_runs, ..counted.unwrap_or_else(CaseOutcome::unjudged) })
    }

    pub(super) fn set_warm_start(&mut self, start: Option<WarmStart>) {
        self.participants.program.set_warm_start(start);
    }

    /// Runs a case warm. `limits` hold for the language already, and to pass `warm_limits` is an error.
    pub(super) fn judge_warm(
        &mut self,
        case: &Case,
        test: &Test,
        limits: Limits,
        warm_limits: Limits,
    ) -> Result<CaseOutcome> {
        self.participants.program.warm_limits = Some(warm_limits);
        let ran = catch_panic(|| self.run_once(case, test, limits, None));
        self.participants.program.warm_limits = None;
        Ok(CaseOutcome { is_warm: true, ..ran?.0 })
    }

    /// Runs a case for what a tool inside the program says: how it ended, and all of its standard error.
    pub(super) fn observe(&mut self, case: &Case, test: &Test, limits: Limits) -> Result<(End, String)> {
        let request = CaseRequest { case, test, input: &test.input.open()?, notes: &[], limits, transcript: None };
        let task = &self.participants.prepared.problem.task;
        let Evaluation { execution, .. } = evaluator_of(task).evaluate(&mut self.participants, &request)?;
        test.check_unchanged()?;
        Ok((execution.facts.end, String::from_utf8_lossy(&buffer::bytes(&execution.stderr)?).into_owned()))
    }

    /// What the program makes of an input that has no answer yet, if it ends well.
    pub fn output_for(&mut self, case: &Case, input: &TestFile, limits: Limits) -> Result<Option<File>> {
        let io = self.participants.prepared.problem.task.io();
        let execution = execution::execute(&mut self.participants.program, io, case, &input.open()?, limits)?;
        let failure = self.participants.run_failure(&execution, limits)?;
        Ok(if failure.is_none() { execution.output.ok() } else { None })
    }

    /// Runs a case while recording its conversation, which slows it.
    pub(super) fn transcribe(
        &mut self,
        case: &Case,
        test: &Test,
        limits: Limits,
        into: &Transcript,
    ) -> Result<Verdict> {
        Ok(self.run_once(case, test, self.for_language(limits), Some(into))?.0.verdict)
    }

    pub(super) fn for_language(&self, limits: Limits) -> Limits {
        let limits = limits.stretched(self.participants.program.executable.language().time_factor);
        let Some(suite) = self.participants.prepared.problem.task.as_unit_tests() else { return limits };
        Limits { cpu: limits.cpu + suite.start_up_time(), wall: limits.wall + suite.start_up_time(), ..limits }
    }

    fn run_once(
        &mut self,
        case: &Case,
        test: &Test,
        limits: Limits,
        transcript: Option<&Transcript>,
    ) -> Result<(CaseOutcome, Facts)> {
        let task = &self.participants.prepared.problem.task;
        let request = CaseRequest { case, test, input: &test.input.open()?, notes: &[], limits, transcript };
        let evaluation = evaluator_of(task).evaluate(&mut self.participants, &request);
        // A changed file may be why the evaluation failed, so it is the first thing to report.
        test.check_unchanged()?;
        let evaluation = evaluation?;
        if matches!(&evaluation.decision, Decision::Checked(judgement) if judgement.next_input.is_some()) {
            let (name, most) = (&case.name, task.most_passes());
            return Err(Fault::new(format!(
                "on case {name} the checker asked for more passes than the {most} allowed"
            ))
            .help("mend the checker, or raise `passes`"));
        }
        let facts = evaluation.execution.facts;
        Ok((self.outcome_of(evaluation, limits)?, facts))
    }

    fn outcome_of(&self, Evaluation { execution, decision }: Evaluation, limits: Limits) -> Result<CaseOutcome> {
        let mut outcome = CaseOutcome::new(Verdict::WrongAnswer);
        outcome.facts = Some(execution.facts);
        let output_start = match &execution.output {
            Ok(output) => buffer::head(output, DIGESTED_BYTES)?,
            Err(_) => Vec::new(),
        };
        outcome.output_digest = output_digest(&output_start, &execution)?;
        let mut detail = Detail::default();
        match decision {
            Decision::RunFailed(failure, hints) => {
                outcome.verdict = failure.verdict;
                outcome.message = Some(failure.reason);
                outcome.hints = hints;
                outcome.hints.extend(hints::for_limit(failure.verdict, execution.facts.end, limits));
            }
            Decision::Checked(mut judgement) => {
                phrases::restore(&mut judgement, self.participants.prepared.problem)?;
                outcome.credit = judgement.credit;
                if judgement.is_accepted {
                    let rule = self.participants.prepared.problem.task.matching();
                    if rule.is_some_and(|rule| rule.admits_guesses()) && output_start.len() <= LONGEST_KEPT_OUTPUT {
                        outcome.accepted_output = Some(output_start);
                    }
                    return Ok(CaseOutcome { verdict: Verdict::Accepted, message: judgement.message, ..outcome });
                }
                outcome.message = Some(judgement.reason());
                let language = self.participants.program.executable.language().written_in();
                outcome.hints = judgement.hints.into_iter().filter(|hint| hint.fits(language)).collect();
                detail.mismatch = judgement.mismatch;
                detail.diff = judgement.diff;
            }
        }
        detail.stderr = self.participants.stderr(&execution)?;
        detail.output = text::excerpt(&output_start, OUTPUT_EXCERPT);
        inherited::rule_out_low_limit(limits, execution.facts.end, &detail.stderr)?;
        outcome.detail = Some(Box::new(detail));
        Ok(outcome)
    }
}

fn output_digest(start: &[u8], execution: &Execution) -> Result<Option<String>> {
    if start.is_empty() {
        return Ok(None);
    }
    let digest = blake3::Hasher::new().update(start).update(&execution.output_size()?.to_le_bytes()).finalize();
    Ok(Some(digest.to_hex()[..12].to_owned()))
}

/// Which of a borderline run and its repeat counts. The error is that neither can.
fn choose_between(
    first: CaseOutcome,
    first_facts: &Facts,
    second: CaseOutcome,
    second_facts: &Facts,
    limits: Limits,
) -> Result<CaseOutcome> {
    let was_killed = first_facts.end.is_kill_from_outside();
    if first.verdict != Verdict::TimeLimit && !was_killed {
        return Ok(first);
    }
    if second_facts.end.is_kill_from_outside() {
        let what = format!("the program was killed from outside, even when it ran alone: it {}", second_facts.end);
        return Err(Fault::new(what).help("see to it that the machine has memory to spare, and grade again"));
    }
    match run::second_look(second_facts, limits) {
        SecondLook::Stands => Ok(second),
        SecondLook::Slept if !was_killed => Ok(first),
        SecondLook::Slept | SecondLook::Starved => {
            Err(Fault::new("the machine was too busy, or the interactor too slow, to time this run")
                .help("grade again when it is quieter, or raise `wall_limit`"))
        }
    }
}
