//! Finds the user names in a Blackboard download.

use super::item::Item;
use super::lms::{self, Label};
use crate::files::encoding;
use crate::model::System;
use std::collections::{BTreeSet, HashMap};

/// Cuts the assignment off `ASSIGNMENT_USERNAME`: as the receipts say, or else where the names begin to differ.
pub fn name_users(labelled: &mut [(Label, Item)]) {
    let mut long_names = BTreeSet::new();
    let mut users = HashMap::new();
    for (label, item) in labelled.iter().filter(|(label, _)| label.is_from(System::Blackboard)) {
        let long_name = &label.contestant.name;
        long_names.insert(long_name.clone());
        if label.file.is_empty()
            && let Some(user) = user_in_receipt(item)
            && let Some(assignment) = long_name.strip_suffix(&format!("_{user}"))
        {
            long_names.insert(format!("{assignment}_"));
            users.insert(long_name.clone(), user);
        }
    }
    let assignment = shared_start(&long_names);
    for (label, _) in labelled.iter_mut().filter(|(label, _)| label.is_from(System::Blackboard)) {
        let long_name = &label.contestant.name;
        let user = match users.get(long_name) {
            Some(user) => user.clone(),
            None => long_name.strip_prefix(assignment).unwrap_or(long_name).to_owned(),
        };
        label.contestant.ids = vec![user.clone()];
        label.contestant.name = user;
    }
}

fn user_in_receipt(receipt: &Item) -> Option<String> {
    let file = receipt.file().filter(|file| file.path.is_file())?;
    lms::user_in_receipt(&encoding::read_text(&file.path).ok()?)
}

/// What all of `names` start with, up to its last underscore.
fn shared_start(names: &BTreeSet<String>) -> &str {
    let (Some(first), Some(last)) = (names.first(), names.last()) else { return "" };
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let end = first.as_bytes()[..shared].iter().rposition(|&byte| byte == b'_').map_or(0, |at| at + 1);
    &first[..end]
}
