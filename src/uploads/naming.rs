//! Tells a course system's names from plain ones that happen to fit its pattern, by the names beside them.
//!
//! Taking `hw_one_ada_TIME_sum.c` and `hw_one_bob_TIME_sum.c` for a download would make two people one.

use super::item::Item;
use super::lms::{self, Label};
use crate::model::System;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Blackboard's word before the time, in some languages. Any other takes a receipt.
const ATTEMPT: [&str; 7] = ["attempt", "poging", "versuch", "tentative", "intento", "tentativa", "tentativo"];

/// Which of the ambiguous patterns the names in one folder really follow.
pub struct Naming {
    has_receipts: bool,
    is_canvas: bool,
    is_canvas_with_underscores: bool,
}

impl Naming {
    /// The naming that these names, which lie side by side, have in common.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: BTreeSet<&str> = names.into_iter().collect();
        let labels: Vec<Label> = names.iter().filter_map(|name| lms::parse(name)).collect();
        let blackboard: Vec<&Label> = labels.iter().filter(|label| label.is_from(System::Blackboard)).collect();
        let canvas: Vec<&Label> = labels.iter().filter(|label| label.is_from(System::Canvas)).collect();
        let with_underscores: Vec<&Label> = canvas.iter().copied().filter(|label| has_underscore(label)).collect();
        let owners: HashSet<_> = canvas.iter().map(|label| &label.contestant.name).collect();
        Self {
            has_receipts: has_receipts(&blackboard),
            is_canvas: owners.len() > 1 || are_numbered_apart(&canvas),
            is_canvas_with_underscores: (owners.len() > 1 || names.len() == 1)
                && are_numbered_apart(&with_underscores)
                && has_one_name_for_each_id(&canvas),
        }
    }

    /// The naming of the items' outermost parts, junk aside.
    pub fn among(items: &[Item]) -> Self {
        Self::of(items.iter().filter(|item| !item.is_junk()).map(Item::top))
    }

    /// What a course system says in this name, or `None` if it is a plain name.
    pub fn parse(&self, name: &str) -> Option<Label> {
        lms::parse(name).filter(|label| self.confirms(label))
    }

    fn confirms(&self, label: &Label) -> bool {
        match label.contestant.system {
            Some(System::Blackboard) => self.has_receipts || ATTEMPT.contains(&&*label.token.to_lowercase()),
            Some(System::Canvas) if has_underscore(label) => self.is_canvas_with_underscores,
            Some(System::Canvas) => self.is_canvas,
            _ => true,
        }
    }
}

fn has_underscore(label: &Label) -> bool {
    label.contestant.name.contains('_')
}

/// Whether all have the same word for an attempt, and some file has its receipt.
fn has_receipts(labels: &[&Label]) -> bool {
    let (receipts, files): (Vec<&Label>, Vec<&Label>) = labels.iter().partition(|label| label.file.is_empty());
    let with_receipt: HashSet<_> = receipts.into_iter().map(owner_and_time).collect();
    labels.iter().all(|label| label.token == labels[0].token)
        && files.into_iter().any(|file| with_receipt.contains(&owner_and_time(file)))
}

fn owner_and_time(label: &Label) -> (&str, Option<&str>) {
    (&label.contestant.name, label.contestant.submitted.as_deref())
}

/// Whether each file has a number of its own, as Canvas gives it.
fn are_numbered_apart(labels: &[&Label]) -> bool {
    let mut numbers = HashSet::new();
    labels.iter().filter(|label| !label.token.is_empty()).all(|label| numbers.insert(&label.token))
}

fn has_one_name_for_each_id(labels: &[&Label]) -> bool {
    let mut names = HashMap::new();
    for Label { contestant, .. } in labels {
        let first_name = names.entry(&contestant.ids).or_insert(&contestant.name);
        if **first_name != contestant.name {
            return false;
        }
    }
    true
}
