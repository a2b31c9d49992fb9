//! An input calls a program's functions, and the value that it gives is checked.

use super::{CaseRequest, Decision, Evaluation, Evaluator, Participants};
use crate::checker::{CheckRequest, Judgement, by_value};
use crate::engine::call::{self, CallRun, Progress, Report};
use crate::engine::execution::{self, Execution};
use crate::files::buffer;
use crate::judge::hints::{self, Hint};
use crate::judge::run::{self, Evidence, RunFailure};
use crate::model::{CallTask, Checker, HintKind, Limits, Result, Verdict};
use std::fs::File;

/// So much of what a function printed is searched for its result.
const PRINTED_BYTES: usize = 64 << 10;

impl Evaluator for CallTask {
    fn evaluate(&self, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
        let CaseRequest { case, test, input, notes, limits, .. } = *request;
        let call = execution::call_for(case, participants.stopping_limits(limits))?;
        let run = call::run(&mut participants.program, call, case, input)?;
        let execution = Execution::of_call(&run)?;
        let failure = match too_much_output(&run, limits)? {
            Some(failure) => Some(failure),
            None => participants.run_failure(&execution, limits)?,
        };
        let decision = match (failure, &execution.output) {
            (Some(failure), _) => {
                let hints = hints_for_failure(participants, &execution, &run.report, failure.verdict)?;
                Decision::RunFailed(failure, hints)
            }
            (None, Err(why)) => without_value(self, participants, &run.report, why.clone()),
            (None, Ok(output)) => {
                let check = CheckRequest { case, input, answer: &test.answer.open()?, notes };
                Decision::Checked(check_value(self, participants, &check, output, &run)?)
            }
        };
        Ok(Evaluation { execution, decision })
    }
}

/// What the program prints is no part of the result, but it is bounded like any output, and so is the report.
fn too_much_output(run: &CallRun, limits: Limits) -> Result<Option<RunFailure>> {
    let output_size = buffer::size(&run.outcome.stdout)?.max(run.report_size);
    let evidence = Evidence { facts: &run.outcome.facts, output_size, reported_no_memory: false };
    let limits = Limits { memory: u64::MAX, ..limits };
    Ok(run::failure(&evidence, limits).filter(|failure| failure.verdict == Verdict::OutputLimit))
}

fn check_value(
    task: &CallTask,
    participants: &mut Participants,
    check: &CheckRequest,
    output: &File,
    run: &CallRun,
) -> Result<Judgement> {
    let language = call::language_of(&participants.program)?;
    let mut judgement = match task.checker {
        Checker::Value(rule) => by_value::check(rule, language, check, output)?,
        _ => participants.output_checker.check(check, output)?,
    };
    if judgement.is_accepted {
        return Ok(judgement);
    }
    let printed = buffer::tail(&run.outcome.stdout, PRINTED_BYTES)?;
    let texts = [buffer::head(output, PRINTED_BYTES)?, printed, buffer::head(check.answer, PRINTED_BYTES)?];
    let [returned, printed, answer] = texts.each_ref().map(|bytes| String::from_utf8_lossy(bytes));
    if let Some(hint) = hints::calls::for_printed_result(language, &returned, &printed, &answer) {
        judgement.hints = vec![hint];
    }
    judgement.hints.extend(load_error_hint(&run.report));
    Ok(judgement)
}

/// The decision about a run that ended well, but gave nothing to check.
fn without_value(task: &CallTask, participants: &Participants, report: &Report, reason: String) -> Decision {
    let (verdict, hint) = match &report.progress {
        Progress::NotPlain(_) => {
            let hint = "the function has to return plain data, such as a number, a string, a list or a dictionary";
            (Verdict::WrongAnswer, Hint::new(HintKind::WrongResult, hint))
        }
        Progress::Absent(name) => {
            let defined = &participants.program.executable.definitions;
            (Verdict::RunTimeError, hints::calls::for_absent_name(name, &task.called, defined))
        }
        _ => (Verdict::RunTimeError, Hint::new(HintKind::Other, reason.replacen("it", "the function", 1))),
    };
    let hints = [hint].into_iter().chain(load_error_hint(report)).collect();
    Decision::RunFailed(RunFailure { verdict, reason }, hints)
}

fn hints_for_failure(
    participants: &Participants,
    execution: &Execution,
    report: &Report,
    verdict: Verdict,
) -> Result<Vec<Hint>> {
    if report.progress == Progress::Loading && verdict != Verdict::RunTimeError {
        return Ok(vec![hints::calls::for_endless_loading()]);
    }
    let mut found = Vec::new();
    if verdict == Verdict::RunTimeError || run::was_idle(&execution.facts) {
        found = participants.crash_hints(execution, false)?;
        found.retain(|hint| hint.kind != HintKind::EndOfInput);
        found.extend(hints::calls::for_reading_input(&participants.stderr(execution)?));
    }
    found.extend(load_error_hint(report));
    Ok(found)
}

fn load_error_hint(report: &Report) -> Option<Hint> {
    report.has_load_error.then(hints::calls::for_load_error)
}
