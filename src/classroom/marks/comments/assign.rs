//! Hands the rows of the comments sheet to the authors of the work that they are about.

use super::Comments;
use crate::classroom::marks::assign::{Assignments, Pending, unmatched};
use crate::classroom::marks::owner::{Owner, ResolvedRow};
use crate::classroom::marks::{History, RowResolver};
use crate::model::{Finding, text};
use crate::record::Record;
use std::collections::HashSet;

/// Adds the comments to `assignments`, and brings `history` up to date. A comment that stands twice counts once.
pub fn assign(
    comments: &Comments,
    resolver: &RowResolver,
    history: &mut History,
    assignments: &mut Assignments,
    findings: &mut Vec<Finding>,
) {
    let rows = resolver.resolve(&comments.table);
    resolver.remember(&comments.table, &rows, history);
    let mut warned = HashSet::new();
    for (resolved, comment) in rows.iter().zip(&comments.comments) {
        let (concerned, doubt) = match &resolved.owner {
            Owner::OneOf(namesakes) => (namesakes.clone(), Some(Pending::DisputedDeduction)),
            owner if resolved.is_stale() => (resolver.authors(owner), Some(Pending::StaleDeduction)),
            owner => (resolver.authors(owner), None),
        };
        for index in concerned {
            let assigned = assignments.entry((index, resolved.row.problem.clone())).or_default();
            if doubt.is_none() && !assigned.comments.contains(comment) {
                assigned.comments.push(comment.clone());
            } else if comment.wording.deduction.is_some() {
                assigned.pending = assigned.pending.or(doubt);
            }
        }
        if let Some(warning) = warning_of(resolved)
            && warned.insert((&resolved.row.name, &resolved.row.problem))
        {
            findings.push(warning.file(&comments.table.sheet.path).line(resolved.row.line));
        }
    }
    for assigned in assignments.values_mut() {
        assigned.comments.sort_by_key(|comment| comment.place.clone().map(|place| (place.file, place.line)));
    }
}

fn warning_of(resolved: &ResolvedRow) -> Option<Finding> {
    let name = text::name(&resolved.row.name);
    if matches!(resolved.owner, Owner::OneOf(_) | Owner::Nobody) {
        return Some(unmatched(&name));
    }
    let message = format!("the upload of {name} has changed since these comments were made, so they do not count yet");
    let help = "check them against the new upload, then confirm them in `juror mark`, or empty their `upload` cells";
    resolved.is_stale().then(|| Finding::warning(message).help(help))
}

/// Warns of the comments on lines that the graded program does not have.
pub fn misplaced(comments: &Comments, table: &Record) -> Option<Finding> {
    let mut places = Vec::new();
    for grade in &table.submissions {
        for place in grade.marking.line_comments.iter().filter_map(|comment| comment.place.as_ref()) {
            let source = grade.sources.iter().find(|source| source.name == place.file);
            if source.is_none_or(|source| source.text.lines().count() < place.line) {
                places.push(format!("{}:{} of {}", place.file, place.line, grade.contestant));
            }
        }
    }
    if places.is_empty() {
        return None;
    }
    let warning = Finding::warning(format!("these lines are not in the programs: {}", text::names(places, 5)));
    Some(warning.file(&comments.table.sheet.path).help("their comments count, and stand apart from the source"))
}
