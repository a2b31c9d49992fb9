//! What the sheets hold for each contestant and problem, whether or not it counts.

use crate::classroom::marks::comments::Comments;
use crate::classroom::marks::owner::Owner;
use crate::classroom::marks::{Marks, RowResolver};
use crate::record::LineComment;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// The cells of a contestant's own row, as a change has to quote them.
#[derive(Clone, Default, Serialize)]
pub struct Entered {
    items: BTreeMap<String, String>,
    #[serde(rename = "override")]
    score: String,
    comment: String,
    /// Whether any of their marks were given for an earlier upload.
    is_stale: bool,
    pub stale_comments: Vec<LineComment>,
    of_teammates: Vec<TeammateMarks>,
}

/// The items in the row of another author of the same upload.
#[derive(Clone, Serialize)]
struct TeammateMarks {
    member: usize,
    items: BTreeMap<String, String>,
    is_stale: bool,
}

impl Entered {
    pub fn needs_confirming(&self) -> bool {
        self.is_stale || !self.stale_comments.is_empty()
    }

    /// Each heading with the content under it.
    pub fn filled_cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let items = self.items.iter().map(|(item, points)| (item.as_str(), points.as_str()));
        let others = [("override", self.score.as_str()), ("comment", self.comment.as_str())];
        items.chain(others).filter(|(_, content)| !content.is_empty())
    }
}

/// By the index of the member and the name of the problem.
pub type Entries = HashMap<(usize, String), Entered>;

pub fn entries(marks: Option<&Marks>, comments: Option<&Comments>, resolver: &RowResolver) -> Entries {
    let mut entries = Entries::new();
    for resolved in marks.iter().flat_map(|marks| resolver.resolve(marks)) {
        let (entry, problem) = (&resolved.row.entry, &resolved.row.problem);
        if entry.is_empty() {
            continue;
        }
        let items: BTreeMap<_, _> =
            entry.points.iter().map(|(item, points)| (item.clone(), points.to_string())).collect();
        let is_stale = resolved.is_stale();
        for author in resolver.authors(&resolved.owner) {
            let entered = entries.entry((author, problem.clone())).or_default();
            entered.is_stale |= is_stale && resolved.owner.includes(author);
            let Owner::Person(member) = resolved.owner else { continue };
            if member == author {
                entered.items = items.clone();
                entered.score = entry.score.map(|points| points.to_string()).unwrap_or_default();
                entered.comment = entry.comment.clone().unwrap_or_default();
            } else if !items.is_empty() {
                entered.of_teammates.push(TeammateMarks { member, items: items.clone(), is_stale });
            }
        }
    }
    let Some(comments) = comments else { return entries };
    for (resolved, comment) in resolver.resolve(&comments.table).iter().zip(&comments.comments) {
        if resolved.is_stale() {
            for member in resolver.authors(&resolved.owner) {
                entries.entry((member, resolved.row.problem.clone())).or_default().stale_comments.push(comment.clone());
            }
        }
    }
    entries
}
