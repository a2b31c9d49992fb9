//! The decisions that all frameworks share.

use crate::checker::Judgement;
use crate::engine::evaluate::{Decision, Participants};
use crate::engine::execution::Execution;
use crate::judge::hints::{self, Hint};
use crate::judge::run::RunFailure;
use crate::model::{HintKind, Result, SKIPPED_TEST, Verdict};

pub fn passed() -> Decision {
    Decision::Checked(Judgement::new(true, None))
}

pub fn failed(message: String) -> Decision {
    Decision::Checked(Judgement::new(false, Some(message)))
}

/// A program could skip any test, so one that was skipped has not passed.
pub fn skipped(reason: &str) -> Decision {
    failed(format!("{SKIPPED_TEST}: {reason}").trim_end_matches([':', ' ']).to_owned())
}

pub fn raised(message: String) -> Decision {
    let hints = vec![hints::for_exception(message.lines().next().unwrap_or_default())];
    Decision::RunFailed(RunFailure { verdict: Verdict::RunTimeError, reason: message }, hints)
}

pub fn unreported() -> Decision {
    let reason = "the run ended before the test reported".to_owned();
    let hint =
        Hint::new(HintKind::Other, "the tests have to get control back, so the code that they call must not exit");
    Decision::RunFailed(RunFailure { verdict: Verdict::RunTimeError, reason }, vec![hint])
}

/// For a run that broke a limit or crashed.
pub fn run_failed(participants: &Participants, execution: &Execution, failure: RunFailure) -> Result<Decision> {
    let hints = participants.crash_hints(execution, false)?;
    Ok(Decision::RunFailed(failure, hints))
}
