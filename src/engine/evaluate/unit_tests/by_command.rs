//! One test of any other framework, which the teacher's command runs and reports on.

use super::decisions;
use crate::engine::evaluate::{CaseRequest, Evaluation, Participants};
use crate::engine::execution::Execution;
use crate::engine::unit_tests::LONGEST_MESSAGE;
use crate::engine::unit_tests::command::{self, CommandRun};
use crate::files::buffer;
use crate::judge::test_report::{ReportedTest, Status};
use crate::model::{End, Fault, Limits, Result, TestCommand, Verdict, code, text};
use std::rc::Rc;

const MOST_TRACE_LINES: usize = 8;

pub fn evaluate(command: &TestCommand, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
    let [class, name] = &request.case.extras.arguments[..] else { return Err(Fault::bug()) };
    let run = run_or_reuse(command, participants, (class, name), request.limits)?;
    let mut entries: Vec<&ReportedTest> = run.report.tests.iter().collect();
    entries.retain(|test| test.name == *name && test.class() == *class);
    let reported = entries.iter().find(|test| test.status != Status::Passed).or(entries.first());

    // What the framework prints quotes the tests, and in a run of all it tells of the secret ones too.
    let tested = &participants.program.executable.tested;
    let stderr = match reported {
        Some(test) => own_trace(&test.trace, &tested.student_files),
        None if command.selects => {
            let printed = participants.program.error_text(&run.outcome.stderr, LONGEST_MESSAGE)?;
            tested.secret_code.hidden_in(&[printed, remarks(&run)].join("\n"))
        }
        None => String::new(),
    };
    let mut facts = run.outcome.facts;
    // That is how a shell tells of a signal.
    if let End::Exited(code @ 129..160) = facts.end {
        facts.end = End::Signalled(code - 128);
    }
    let execution = Execution {
        facts,
        output: Ok(buffer::empty()?),
        stderr: buffer::sealed(stderr.as_bytes())?,
        effects: Vec::new(),
        is_end_of_other_tool: false,
    };

    // A framework exits with an error code when a test fails, and in a run of all that may be another test.
    let mut failure = participants.run_failure(&execution, request.limits)?;
    failure.take_if(|failure| failure.verdict == Verdict::RunTimeError && matches!(facts.end, End::Exited(_)));
    let decision = match (failure, reported) {
        (Some(failure), _) if command.selects || reported.is_none() => {
            decisions::run_failed(participants, &execution, failure)?
        }
        (_, None) => decisions::unreported(),
        (_, Some(test)) => {
            let message = text::excerpt(test.message.as_bytes(), LONGEST_MESSAGE);
            match test.status {
                Status::Passed => decisions::passed(),
                Status::Failed if message.is_empty() => decisions::failed("the test failed".to_owned()),
                Status::Failed => decisions::failed(message),
                Status::Error => decisions::raised(message),
                Status::Skipped => decisions::skipped(&message),
            }
        }
    };
    Ok(Evaluation { execution, decision })
}

/// A command that cannot select a test runs all of them, once.
fn run_or_reuse(
    command: &TestCommand,
    participants: &mut Participants,
    test: (&str, &str),
    limits: Limits,
) -> Result<Rc<CommandRun>> {
    let stop_at = participants.stopping_limits(limits);
    if command.selects {
        return Ok(Rc::new(command::run(&mut participants.program, command, Some(test), stop_at)?));
    }
    if let Some((_, run)) = participants.run_of_all_tests.as_ref().filter(|(earlier, _)| *earlier == limits) {
        return Ok(run.clone());
    }
    let run = Rc::new(command::run(&mut participants.program, command, None, stop_at)?);
    participants.run_of_all_tests = Some((limits, run.clone()));
    Ok(run)
}

/// The lines of a trace that name a file of the student's, without the folder of the run.
fn own_trace(trace: &str, student_files: &[String]) -> String {
    let is_own = |line: &&str| student_files.iter().any(|name| code::has_word(line, name));
    trace.lines().filter(is_own).take(MOST_TRACE_LINES).map(str::trim).collect::<Vec<_>>().join("\n")
}

/// What the report says outside its tests, without the counts that Node ends it with.
fn remarks(run: &CommandRun) -> String {
    let said = run.report.remarks.iter().take_while(|remark| !remark.starts_with("tests "));
    said.map(String::as_str).collect::<Vec<_>>().join("\n")
}
