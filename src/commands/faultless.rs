//! Prepares a problem that is to be given away, and so may have no fault.

use super::grade;
use crate::engine::{self, Engine, PreparedProblem, Purpose};
use crate::model::{Finding, Problem, Result, Severity};

/// Fails if a case cannot be used, or the tests have an error.
pub(super) fn prepare<'a>(engine: &Engine, problem: &'a Problem) -> Result<PreparedProblem<'a>> {
    let prepared = engine::prepare(engine, problem, Purpose::Grade);
    engine.check_cancelled()?;
    prepared.check_usable()?;
    match prepared.findings.iter().find(|finding| finding.severity == Severity::Error) {
        Some(error) => Err(error.into()),
        None => Ok(prepared),
    }
}

/// The digest of its tests and its own settings, and the warnings about it. Fails as `prepare` does.
pub fn digest_and_warnings(engine: &Engine, problem: &Problem) -> Result<(String, Vec<Finding>)> {
    let prepared = prepare(engine, problem)?;
    let warnings = prepared.findings.iter().filter(|finding| finding.severity == Severity::Warning);
    Ok((grade::digest_of(engine, &prepared), warnings.cloned().collect()))
}
