//! One test of pytest, unittest or JUnit, which a driver of ours runs and reports on.

use super::decisions;
use crate::checker::Judgement;
use crate::engine::evaluate::{CaseRequest, Decision, Evaluation, Participants};
use crate::engine::execution::Execution;
use crate::engine::unit_tests::driver::{self, DriverReport, Ending};
use crate::files::buffer;
use crate::judge::hints::Hint;
use crate::judge::run::RunFailure;
use crate::model::units::Size;
use crate::model::{
    Case, Credit, End, Facts, Fault, Framework, HintKind, Limits, Points, Result, TestSuite, UNCOMPILED_TEST, Verdict,
    code,
};
use std::time::Duration;

pub fn evaluate(suite: &TestSuite, participants: &mut Participants, request: &CaseRequest) -> Result<Evaluation> {
    let CaseRequest { case, limits, .. } = *request;
    let executable = participants.program.executable;
    if let Some(uncompiled) = &executable.tested.uncompiled
        && suite.files.iter().any(|file| file.path == case.input && uncompiled.files.contains(&file.name))
    {
        return not_compiled(&uncompiled.log);
    }
    let mut arguments = case.extras.arguments.clone();
    if suite.framework == Framework::JUnit {
        let base_names = executable.tested.student_files.iter().map(|name| &name[code::folder_of(name).len()..]);
        arguments.insert(1, base_names.collect::<Vec<_>>().join("/"));
    }
    let stop_at = participants.stopping_limits(limits);
    let (outcome, report) = driver::run(&mut participants.program, arguments, stop_at)?;
    let execution = Execution {
        facts: outcome.facts,
        output: Ok(outcome.stdout),
        stderr: outcome.stderr,
        effects: Vec::new(),
        is_end_of_other_tool: false,
    };
    let decision =
        match (participants.run_failure(&execution, limits)?, report.as_deref().and_then(DriverReport::parse)) {
            (Some(failure), _) if is_own_exit(&failure, &execution, participants)? => decisions::unreported(),
            (Some(failure), _) => decisions::run_failed(participants, &execution, failure)?,
            (None, None) => decisions::unreported(),
            (None, Some(report)) => decide(report, suite, case, limits)?,
        };
    Ok(Evaluation { execution, decision })
}

/// Whether the program exited with an error code, and nothing says that it crashed.
fn is_own_exit(failure: &RunFailure, execution: &Execution, participants: &Participants) -> Result<bool> {
    let has_exited = failure.verdict == Verdict::RunTimeError && matches!(execution.facts.end, End::Exited(_));
    Ok(has_exited && participants.stderr(execution)?.is_empty())
}

fn decide(report: DriverReport, suite: &TestSuite, case: &Case, limits: Limits) -> Result<Decision> {
    let DriverReport { ending, message, share } = report;
    if let (Some(share), Ending::Passed | Ending::Failed | Ending::Error) = (share, ending) {
        return Ok(with_own_score(share, message));
    }
    let mut decision = match ending {
        Ending::Passed => decisions::passed(),
        Ending::Failed => decisions::failed(message),
        Ending::Error | Ending::ErrorOnImport if message.starts_with("SystemExit") => decisions::unreported(),
        Ending::Error | Ending::ErrorOnImport => decisions::raised(message),
        Ending::Skipped => decisions::skipped(&message),
        Ending::Unreported => decisions::unreported(),
        Ending::OutOfMemory => {
            let reason = format!("it needed more than {} of memory", Size(limits.memory));
            Decision::RunFailed(RunFailure { verdict: Verdict::MemoryLimit, reason }, Vec::new())
        }
        Ending::AbsentModule => absent_module(&message, suite, case)?,
        Ending::Broken => {
            return Err(Fault::at(&case.input, format!("the test {} cannot run: {message}", case.name))
                .help("mend the test, and check the problem's lib/"));
        }
    };
    if let (Ending::ErrorOnImport, Decision::RunFailed(_, hints)) = (ending, &mut decision) {
        hints.push(Hint::new(
            HintKind::TopLevelCode,
            "the file fails while it is imported; code outside functions belongs under `if __name__ == \"__main__\":`",
        ));
    }
    Ok(decision)
}

fn with_own_score(share: Points, message: String) -> Decision {
    let is_full = share >= Points::ONE;
    let message = if message.is_empty() { "the test gave a part of its points".to_owned() } else { message };
    let judgement = Judgement::new(is_full, if is_full { None } else { Some(message) });
    Decision::Checked(Judgement { credit: Some(Credit::Share(share)), ..judgement })
}

/// The error is that the module may be a library or a helper of the teacher's.
fn absent_module(module: &str, suite: &TestSuite, case: &Case) -> Result<Decision> {
    let path = module.replace('.', "/");
    let mut certain = suite.expected_files.iter().filter(|expected| expected.is_certain);
    if let Some(expected) =
        certain.find(|one| one.name == format!("{path}.py") || one.name.starts_with(&format!("{path}/")))
    {
        let reason = format!("the test imports {}, which was not handed in", expected.name);
        return Ok(Decision::RunFailed(RunFailure { verdict: Verdict::RunTimeError, reason }, Vec::new()));
    }
    Err(Fault::at(&case.input, format!("it or the program imports {module}, which is neither in the upload nor installed")).help(format!(
        "install it if it is a library; put {path}.py in provided/ if it is yours, or in starter/ if students hand it in"
    )))
}

fn not_compiled(log: &str) -> Result<Evaluation> {
    let zero = Duration::ZERO;
    let facts = Facts { end: End::Exited(0), cpu: zero, wall: zero, memory: 0, starved: zero, ended_at: zero };
    let execution = Execution {
        facts,
        output: Ok(buffer::empty()?),
        stderr: buffer::sealed(log.as_bytes())?,
        effects: Vec::new(),
        is_end_of_other_tool: false,
    };
    Ok(Evaluation { execution, decision: decisions::failed(UNCOMPILED_TEST.to_owned()) })
}
