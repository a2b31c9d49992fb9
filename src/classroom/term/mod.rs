//! Joins the grades of several assignments by person.

mod doubts;
mod entries;
mod findings;
mod identity;
mod join;
mod rows;
mod sources;
mod staleness;
mod sum;
mod term_roster;
mod weights;

pub use entries::Assignment;
pub use sources::{Source, locate};
pub use staleness::{changed_inputs, is_reserved_name};
pub use weights::Weight;

use crate::model::{Fault, Finding, Points, Result, TermAssignment, TermSheet, text};
use std::path::Path;
use term_roster::TermRoster;

/// How the totals are made.
pub struct Rules<'a> {
    /// Without any, each assignment weighs as much as it has points.
    pub weights: &'a [Weight],
    pub drop_count: usize,
    pub roster: Option<&'a Path>,
}

/// The sheet for the term, and what the teacher has to know about it.
pub fn total(assignments: &[Assignment], rules: &Rules) -> Result<(TermSheet, Vec<Finding>)> {
    let columns = columns(assignments, rules)?;
    let roster = rules.roster.map(|path| TermRoster::read(path, assignments)).transpose()?;
    let students = join::students(assignments, roster.as_ref());
    let doubts = doubts::find(&students, assignments, roster.is_some());
    let rows = rows::rows(&students, &doubts, assignments, &columns, rules.drop_count);
    let findings = findings::findings(&rows, &students, &doubts, assignments, rules.roster);
    Ok((TermSheet { assignments: columns, drop_count: rules.drop_count, rows }, findings))
}

fn columns(assignments: &[Assignment], rules: &Rules) -> Result<Vec<TermAssignment>> {
    if rules.drop_count >= assignments.len() {
        let what = format!(
            "--drop-lowest {} leaves nothing of {}",
            rules.drop_count,
            text::count(assignments.len(), "assignment")
        );
        return Err(Fault::new(what).help("drop fewer, or name more assignments"));
    }
    if let Some(Assignment { source, .. }) = assignments.iter().find(|one| one.max_score <= Points::ZERO) {
        return Err(Fault::at(&source.results, "its problems give no points").help("leave this assignment out"));
    }
    let names: Vec<&str> = assignments.iter().map(|one| one.source.name.as_str()).collect();
    let weights = match rules.weights {
        [] => assignments.iter().map(|one| one.max_score).collect(),
        stated => weights::resolve(stated, &names).map_err(|fault| fault.within("--weights"))?,
    };
    let mut columns = Vec::new();
    for (assignment, weight) in assignments.iter().zip(weights) {
        columns.push(TermAssignment { name: assignment.source.name.clone(), max_score: assignment.max_score, weight });
    }
    Ok(columns)
}
