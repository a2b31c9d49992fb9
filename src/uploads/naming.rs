//! Tells a course system's names from plain ones that happen to fit its pattern, by the names beside them.
//!
//! Taking `hw_one_ada_TIME_sum.c` and `hw_one_bob_TIME_sum.c` for a download would make two people one.

use super::item::Item;
use super::lms::{self, Label};
use crate::model::System;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Blackboard's word before the time, in some languages. Any other takes a receipt.
const ATTEMPT: [&str; 7] = ["attempt", "poging", "versuch", "tentative", "intento", "tentativa", "tentativo"];

pub struct Naming {
    has_receipts: bool,
    is_canvas: bool,
    is_canvas_with_underscores: bool,
}

impl Naming {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: BTreeSet<&str> = names.into_iter().collect();
        let labels: Vec<Label> = names.iter().filter_map(|name| lms::parse(name)).collect();
        let of = |system| labels.iter().filter(|label| label.contestant.system == Some(system)).collect::<Vec<_>>();
        let canvas = of(System::Canvas);
        let owners: HashSet<_> = canvas.iter().map(|label| &label.contestant.name).collect();
        let with_underscores = canvas.iter().copied().filter(|label| has_underscore(label));
        Self {
            has_receipts: has_receipts(&of(System::Blackboard)),
            is_canvas: owners.len() > 1 || are_numbered_apart(canvas.iter().copied()),
            is_canvas_with_underscores: (owners.len() > 1 || names.len() == 1)
                && are_numbered_apart(with_underscores)
                && has_one_name_an_id(&canvas),
        }
    }

    pub fn among(items: &[Item]) -> Self {
        Self::of(items.iter().filter(|item| item.junk().is_none()).map(Item::top))
    }

    pub fn parse(&self, name: &str) -> Option<Label> {
        lms::parse(name).filter(|label| match label.contestant.system {
            Some(System::Blackboard) => self.has_receipts || ATTEMPT.contains(&&*label.token.to_lowercase()),
            Some(System::Canvas) if has_underscore(label) => self.is_canvas_with_underscores,
            Some(System::Canvas) => self.is_canvas,
            _ => true,
        })
    }
}

fn has_underscore(label: &Label) -> bool {
    label.contestant.name.contains('_')
}

/// Whether all have the same word for an attempt, and some file has its receipt.
fn has_receipts(labels: &[&Label]) -> bool {
    let attempt = |label: &&Label| (label.contestant.name.clone(), label.contestant.submitted.clone());
    let receipts: HashSet<_> = labels.iter().filter(|label| label.file.is_empty()).map(attempt).collect();
    labels.iter().all(|label| label.token == labels[0].token)
        && labels.iter().any(|label| !label.file.is_empty() && receipts.contains(&attempt(label)))
}

/// Canvas gives each file a number of its own.
fn are_numbered_apart<'a>(labels: impl Iterator<Item = &'a Label>) -> bool {
    let mut numbers = HashSet::new();
    labels.filter(|label| !label.token.is_empty()).all(|label| numbers.insert(&label.token))
}

fn has_one_name_an_id(labels: &[&Label]) -> bool {
    let mut names = HashMap::new();
    let mut owners = labels.iter().map(|label| &label.contestant);
    owners.all(|owner| *names.entry(&owner.ids).or_insert(&owner.name) == &owner.name)
}
