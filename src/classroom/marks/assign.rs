//! Hands the entries of a marks sheet to the people whom they count for.

use super::owner::{Context, Owner, Traced};
use super::{Entry, History, Marks};
use crate::classroom::roll::Member;
use crate::model::{Finding, Points, text};
use std::collections::{BTreeMap, HashMap};

const DISPUTED: &str = "which row of the marks sheet counts";
const STALE: &str = "whether the marks for an earlier upload still count";

/// What counts for one person and problem.
#[derive(Clone, Default)]
pub struct Assigned {
    pub entry: Entry,
    /// Why some row for them does not count yet.
    pub pending: Option<&'static str>,
}

/// By place in the class and by problem.
pub type Assignments = HashMap<(usize, String), Assigned>;

/// Also brings `history` up to date.
pub fn assign(marks: &Marks, context: &Context, history: &mut History, findings: &mut Vec<Finding>) -> Assignments {
    let traced = context.trace(marks);
    context.remember(marks, &traced, history);
    let (mut own, mut from_team) = (Assignments::new(), Assignments::new());
    for one in traced.iter().filter(|one| !one.row.entry.is_empty()) {
        let name = text::name(&one.row.name);
        let trouble = match &one.owner {
            Owner::Person(at) => enter(&mut own, &[*at], one),
            Owner::Team(members) => enter(&mut from_team, members, one),
            Owner::OneOf(namesakes) => {
                for &at in namesakes {
                    own.entry((at, one.row.problem.clone())).or_default().pending = Some(DISPUTED);
                }
                Some(unmatched(&name))
            }
            Owner::Nobody => Some(unmatched(&name)),
        };
        findings.extend(trouble.map(|finding| finding.file(&marks.sheet.path).line(one.row.line)));
    }
    let mut assignments = own.clone();
    for (key, team) in from_team {
        let Assigned { entry, pending } = assignments.entry(key).or_default();
        *pending = pending.or(team.pending);
        entry.score = entry.score.or(team.entry.score);
        entry.comment = entry.comment.take().or(team.entry.comment);
        add_missing(&mut entry.points, &team.entry.points);
    }
    share_points(context.directory.members, &own, &mut assignments);
    assignments
}

fn unmatched(name: &str) -> Finding {
    Finding::warning(format!("\"{name}\" matches no single contestant, so this row does not count"))
        .help("write the name as grades.csv has it")
}

/// Returns a warning if the row does not count.
fn enter(assignments: &mut Assignments, owners: &[usize], traced: &Traced) -> Option<Finding> {
    let name = text::name(&traced.row.name);
    let mut trouble = None;
    for &at in owners {
        let assigned = assignments.entry((at, traced.row.problem.clone())).or_default();
        if traced.is_stale() {
            assigned.pending = assigned.pending.or(Some(STALE));
        } else if assigned.pending == Some(DISPUTED) || !assigned.entry.is_empty() && assigned.entry != traced.row.entry
        {
            *assigned = Assigned { entry: Entry::default(), pending: Some(DISPUTED) };
            trouble =
                Some(Finding::warning(format!("an earlier row gives \"{name}\" other marks")).help("keep one of them"));
        } else {
            assigned.entry = traced.row.entry.clone();
        }
    }
    if traced.is_stale() {
        let digest = traced.present_upload.as_deref().unwrap_or_default();
        let message = format!("the upload of {name} has changed since these marks were given, so they are pending");
        let help =
            format!("check the row against the new upload, then confirm it: put {digest} in its `upload` column");
        return Some(Finding::warning(message).help(help));
    }
    trouble
}

/// A rubric's points are for the upload, so its other authors get them too, unless they differ from row to row.
/// An override and a comment are personal.
fn share_points(members: &[Member], own: &Assignments, assignments: &mut Assignments) {
    let mut authors: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, member) in members.iter().enumerate() {
        if let Some(upload) = member.shared_upload() {
            authors.entry(upload).or_default().push(at);
        }
    }
    let mut given: HashMap<(&str, &String), BTreeMap<&String, Option<Points>>> = HashMap::new();
    for ((at, problem), assigned) in own {
        let Some(upload) = members[*at].shared_upload() else { continue };
        let items = given.entry((upload, problem)).or_default();
        for (item, &points) in &assigned.entry.points {
            items.entry(item).or_insert(Some(points)).take_if(|earlier| *earlier != points);
        }
    }
    for ((upload, problem), items) in given {
        let agreed = items.into_iter().filter_map(|(item, points)| Some((item.clone(), points?))).collect();
        for &at in &authors[upload] {
            add_missing(&mut assignments.entry((at, problem.clone())).or_default().entry.points, &agreed);
        }
    }
}

fn add_missing(points: &mut BTreeMap<String, Points>, more: &BTreeMap<String, Points>) {
    for (item, value) in more {
        points.entry(item.clone()).or_insert(*value);
    }
}
