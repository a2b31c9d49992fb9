//! Sorts the entries that a course system named by their owners.

use super::item::Item;
use super::lms::{self, Label};
use super::{gradescope, pile::Pile, sorter::Sorter};
use crate::files::encoding;
use crate::model::{Contestant, Result, System};
use std::collections::{BTreeSet, HashMap};

pub fn is_download(items: &[Item]) -> bool {
    items.iter().any(|item| item.name == gradescope::METADATA || lms::parse(item.top()).is_some())
}

/// Returns the items that no system named.
pub fn sort(items: Vec<Item>, sorter: &Sorter, pile: &mut Pile) -> Result<Vec<Item>> {
    let metadata = items.iter().find(|item| item.name == gradescope::METADATA).and_then(Item::file);
    let owners = metadata.map(|file| gradescope::owners(&file.path)).transpose()?.unwrap_or_default();
    let (mut labelled, mut rest) = (Vec::new(), Vec::new());
    for item in items {
        if let Some(owners) = owners.get(item.top()).filter(|owners| !owners.is_empty()) {
            owners.iter().for_each(|owner| pile.add(owner.clone(), item.renamed(item.inner().unwrap_or(&item.name))));
        } else if item.name == gradescope::METADATA {
            pile.leave_out(&item.name, "Gradescope's list of names");
        } else if let Some(label) = lms::parse(item.top()) {
            labelled.push((label, item));
        } else {
            rest.push(item);
        }
    }
    name_blackboard_users(&mut labelled);
    let latest = restore_canvas_names(&mut labelled, sorter);
    for (Label { contestant, file, attachment }, item) in labelled {
        let is_receipt = contestant.system == Some(System::Blackboard) && file.is_empty();
        if latest.get(&file_key(&contestant, &file)).is_some_and(|&last| attachment < last) {
            pile.leave_out(&item.name, "replaced by a later attempt");
        } else if is_receipt {
            pile.leave_out(&item.name, "Blackboard's receipt");
            // Text typed into Blackboard is only in the receipt, so one that holds code is work.
            let is_work = item.file().is_some_and(|file| super::content::looks_like_source(&file));
            let attempt = contestant.submitted.clone().unwrap_or_default();
            pile.enter(contestant).extend(is_work.then_some(Item { attempt, ..item }));
        } else {
            let parts = [file.as_str(), item.inner().unwrap_or_default()];
            let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
            pile.add(contestant, item.renamed(if name.is_empty() && !item.is_folder() { &item.name } else { &name }));
        }
    }
    Ok(rest)
}

/// Cuts the assignment off `ASSIGNMENT_USERNAME`: as the receipt says, or else where the names begin to differ.
fn name_blackboard_users(labelled: &mut [(Label, Item)]) {
    let is_blackboard = |label: &Label| label.contestant.system == Some(System::Blackboard);
    let (mut heads, mut users) = (BTreeSet::new(), HashMap::new());
    for (label, item) in labelled.iter().filter(|(label, _)| is_blackboard(label)) {
        let head = &label.contestant.name;
        heads.insert(head.clone());
        let receipt = item.file().filter(|file| label.file.is_empty() && file.path.is_file());
        let user = receipt.and_then(|file| lms::user_in_receipt(&encoding::read_text(&file.path).ok()?));
        users.extend(user.filter(|user| head.ends_with(&format!("_{user}"))).map(|user| (head.clone(), user)));
    }
    for (label, _) in labelled.iter_mut().filter(|(label, _)| is_blackboard(label)) {
        let Contestant { name, ids, .. } = &mut label.contestant;
        let mut cuts = name.rmatch_indices('_').map(|(at, _)| at + 1);
        let shared = cuts.find(|&cut| heads.iter().all(|head| head.starts_with(&name[..cut])));
        *name = users.get(name).cloned().unwrap_or_else(|| name[shared.unwrap_or(0)..].to_owned());
        *ids = vec![name.clone()];
    }
}

/// The name counts too: in `ada_2024_10_sum.c`, what looks like an id is everyone's.
fn file_key(contestant: &Contestant, file: &str) -> String {
    format!("{}/{:?}/{file}", contestant.name, contestant.ids)
}

/// Returns the last attachment for each contestant's file.
fn restore_canvas_names(labelled: &mut [(Label, Item)], sorter: &Sorter) -> HashMap<String, u64> {
    let mut latest = HashMap::new();
    for (label, _) in labelled.iter_mut().filter(|(label, _)| label.contestant.system == Some(System::Canvas)) {
        // In `task-1.c` the number may be the problem's.
        let is_same_problem = |plain: &String| sorter.problem_in(plain) == sorter.problem_in(&label.file);
        if let Some(plain) = lms::without_canvas_counter(&label.file).filter(is_same_problem) {
            label.file = plain;
        }
        let last = latest.entry(file_key(&label.contestant, &label.file)).or_insert(0);
        *last = label.attachment.max(*last);
    }
    latest
}
