//! Under `compare = "contains"`, stored answers may leave out the reference's prompts. Its outputs then make no answers.

use crate::checker::matching::accepts;
use crate::files::TestFile;
use crate::model::{Case, Fault, MatchMethod, Problem, Result};

/// Fails if `stored` is only a part of `printed`, the reference's output on this case.
pub fn check_not_abridged(problem: &Problem, case: &Case, stored: &TestFile, printed: &TestFile) -> Result<()> {
    let Some(rule) = problem.task.matching().filter(|rule| rule.method == MatchMethod::Contains) else { return Ok(()) };
    let (stored, printed) = (stored.bytes()?, printed.bytes()?);
    if !accepts(rule, &stored, &printed) || accepts(rule, &printed, &stored) {
        return Ok(());
    }
    let what = format!(
        "the reference prints more than the answer of case {}, so a new answer would demand its prompts too",
        case.name
    );
    Err(Fault::new(what).help("name a reference that prints only what every output has to contain"))
}
