//! Hands the entries of a marks sheet to the people whom they count for.

use super::owner::{Owner, ResolvedRow, RowResolver};
use super::{Entry, History, Marks};
use crate::model::{Finding, Points, text};
use crate::record::LineComment;
use std::collections::{BTreeMap, HashMap};

/// Why a row of the marks sheet does not count yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Pending {
    /// Several rows, or several namesakes, compete.
    Disputed,
    /// The marks were given for another upload.
    Stale,
    /// A deduction could be for either of two namesakes.
    DisputedDeduction,
    /// A deduction was made for another upload.
    StaleDeduction,
}

impl Pending {
    /// What a person has to settle.
    pub fn question(self) -> &'static str {
        match self {
            Self::Disputed => "which row of the marks sheet counts",
            Self::Stale => "whether the marks for an earlier upload still count",
            Self::DisputedDeduction => "whom a row of the comments sheet is about",
            Self::StaleDeduction => "whether the comments on an earlier upload still count",
        }
    }
}

/// What counts for one person and problem.
#[derive(Clone, Default)]
pub struct Assigned {
    pub entry: Entry,
    pub comments: Vec<LineComment>,
    /// Why some row for them does not count yet.
    pub pending: Option<Pending>,
}

/// What counts, by the index of the member and the name of the problem.
pub type Assignments = HashMap<(usize, String), Assigned>;

/// Finds whom each row counts for, and brings `history` up to date. Also gives the names of the rows that are nobody's.
pub fn assign(
    marks: &Marks,
    resolver: &RowResolver,
    history: &mut History,
    findings: &mut Vec<Finding>,
) -> (Assignments, Vec<String>) {
    let rows = resolver.resolve(marks);
    resolver.remember(marks, &rows, history);
    let (mut own, mut from_team) = (Assignments::new(), Assignments::new());
    let mut unmatched_names = Vec::new();
    for resolved in rows.iter().filter(|resolved| !resolved.row.entry.is_empty()) {
        let name = text::name(&resolved.row.name);
        let warning = match &resolved.owner {
            Owner::Person(index) => assign_row(&mut own, &[*index], resolved),
            Owner::Team(members) => assign_row(&mut from_team, members, resolved),
            Owner::OneOf(namesakes) => {
                for &index in namesakes {
                    own.entry((index, resolved.row.problem.clone())).or_default().pending = Some(Pending::Disputed);
                }
                Some(unmatched(&name))
            }
            Owner::Nobody => {
                unmatched_names.push(resolved.row.name.clone());
                Some(unmatched(&name))
            }
        };
        if let Some(warning) = warning {
            findings.push(warning.file(&marks.sheet.path).line(resolved.row.line));
        }
    }
    let mut assignments = own.clone();
    for (key, team) in from_team {
        let Assigned { entry, pending, .. } = assignments.entry(key).or_default();
        *pending = pending.or(team.pending);
        entry.score = entry.score.or(team.entry.score);
        entry.comment = entry.comment.take().or(team.entry.comment);
        add_missing(&mut entry.points, &team.entry.points);
    }
    share_points(resolver, &own, &mut assignments);
    (assignments, unmatched_names)
}

pub(super) fn unmatched(name: &str) -> Finding {
    Finding::warning(format!("\"{name}\" matches no single contestant, so this row does not count"))
        .help("write the name as grades.csv has it")
}

/// Gives a row's entry to its owners. Returns a warning if the row does not count.
fn assign_row(assignments: &mut Assignments, owners: &[usize], resolved: &ResolvedRow) -> Option<Finding> {
    let name = text::name(&resolved.row.name);
    let mut warning = None;
    for &index in owners {
        let assigned = assignments.entry((index, resolved.row.problem.clone())).or_default();
        if resolved.is_stale() {
            assigned.pending = assigned.pending.or(Some(Pending::Stale));
        } else if assigned.pending == Some(Pending::Disputed)
            || (!assigned.entry.is_empty() && assigned.entry != resolved.row.entry)
        {
            *assigned = Assigned { pending: Some(Pending::Disputed), ..Assigned::default() };
            warning =
                Some(Finding::warning(format!("an earlier row gives \"{name}\" other marks")).help("keep one of them"));
        } else {
            assigned.entry = resolved.row.entry.clone();
        }
    }
    if resolved.is_stale() {
        let digest = resolved.present_upload.as_deref().unwrap_or_default();
        let message = format!("the upload of {name} has changed since these marks were given, so they are pending");
        let help =
            format!("check the row against the new upload, then confirm it: put {digest} in its `upload` column");
        return Some(Finding::warning(message).help(help));
    }
    warning
}

/// Gives a rubric's points to the other authors of an upload, unless they differ from row to row.
/// An override and a comment are personal.
fn share_points(resolver: &RowResolver, own: &Assignments, assignments: &mut Assignments) {
    let (members, authors) = (resolver.lookup.members, &resolver.authors_by_upload);
    let mut given: HashMap<(&str, &String), BTreeMap<&String, Option<Points>>> = HashMap::new();
    for ((index, problem), assigned) in own {
        let Some(upload) = members[*index].shared_upload() else { continue };
        let items = given.entry((upload, problem)).or_default();
        for (item, &points) in &assigned.entry.points {
            let agreed = items.entry(item).or_insert(Some(points));
            if *agreed != Some(points) {
                *agreed = None;
            }
        }
    }
    for ((upload, problem), items) in given {
        let agreed = items.into_iter().filter_map(|(item, points)| Some((item.clone(), points?))).collect();
        for &index in &authors[upload] {
            add_missing(&mut assignments.entry((index, problem.clone())).or_default().entry.points, &agreed);
        }
    }
}

fn add_missing(points: &mut BTreeMap<String, Points>, more: &BTreeMap<String, Points>) {
    for (item, value) in more {
        points.entry(item.clone()).or_insert(*value);
    }
}
