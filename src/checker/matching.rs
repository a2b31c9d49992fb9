//! Checks that need no program: looking for the answer among other text.

use super::direct::LONGEST_HINTED;
use super::judgement::{Judgement, needs_effects};
use crate::compare::{self, matching};
use crate::files::{TestFile, buffer};
use crate::judge::hints;
use crate::model::{Case, Context, Fault, Finding, Matching, Result, Task};
use std::fs::File;
use std::io::Cursor;

pub use matching::{Weakness, accepts, restate, weakness};

/// Fails if the task's way of matching cannot tell right outputs from wrong ones by this answer.
pub fn check_answer(task: &Task, case: &Case, answer: &TestFile) -> Result<(), Finding> {
    let Some(rule) = task.matching() else { return Ok(()) };
    let content = answer.bytes()?;
    if is_left_to_effects(case, &content) {
        return Ok(());
    }
    let Err(fault) = matching::check_answer(rule, &content) else { return Ok(()) };
    let is_stored = case.has_answer && (answer.path == case.answer || answer.original.is_some());
    Err(if is_stored {
        Finding::from(fault).file(&case.answer)
    } else {
        Finding::from(fault.within("the reference's output is no usable answer")).file(&case.input)
    })
}

pub(super) fn check(rule: &Matching, case: &Case, answer: &File, output: &File) -> Result<Judgement> {
    let (answer, output) = (buffer::bytes(answer)?, buffer::bytes(output)?);
    if is_left_to_effects(case, &answer) {
        return Ok(Judgement::new(true, None));
    }
    let in_case = |fault: Fault| fault.within(format!("case {}", case.name));
    let Some(rejection) = matching::check(rule, &answer, &output).map_err(in_case)? else {
        return Ok(Judgement::new(true, None));
    };
    let mismatch = rejection.mismatch(&answer, &output);
    let mut hints = Vec::from_iter(hints::for_overflow(&mismatch));
    if answer.len().max(output.len()) as u64 <= LONGEST_HINTED {
        hints.extend(hints::for_unmatched_output(rule, &rejection.cause, &answer, &output));
    }
    let diff = compare::opposed_lines(&mismatch, Cursor::new(&answer), Cursor::new(&output)).unable_to("compare")?;
    let judgement = Judgement::new(false, Some(mismatch.message.clone()));
    Ok(Judgement { mismatch: Some(mismatch), diff: Some(diff), hints, ..judgement })
}

/// A case that expects an error or a file may have nothing to look for in the output.
fn is_left_to_effects(case: &Case, answer: &[u8]) -> bool {
    answer.trim_ascii().is_empty() && needs_effects(case)
}
