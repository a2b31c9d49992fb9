//! Keeps the phrases that jury solutions expect from the checker, where its message is too long to keep whole.

use super::judgement::Judgement;
use crate::files::buffer;
use crate::model::{Problem, Result};
use memchr::memmem;
use std::collections::BTreeSet;

/// The texts that some jury solution expects in a message of the checker.
pub fn expected(problem: &Problem) -> BTreeSet<&str> {
    let rules = problem.authoring.jury.iter().flat_map(|solution| &solution.expectation.rules);
    rules.filter_map(|rule| rule.message.as_deref()).collect()
}

/// Adds to the message each expected phrase that judgemessage.txt has and that was cut off.
pub fn restore(judgement: &mut Judgement, problem: &Problem) -> Result<()> {
    let Some(message) = &mut judgement.message else { return Ok(()) };
    let Some((_, file)) = judgement.files.iter().find(|(name, _)| name.ends_with("/judgemessage.txt")) else {
        return Ok(());
    };
    let mut phrases = expected(problem);
    phrases.retain(|phrase| !message.contains(phrase));
    if phrases.is_empty() {
        return Ok(());
    }
    let whole = buffer::bytes(file)?;
    for phrase in phrases {
        if memmem::find(&whole, phrase.as_bytes()).is_some() {
            message.push('\n');
            message.push_str(phrase);
        }
    }
    Ok(())
}
