//! Gives the entries that a course system named to their owners.

use super::by_contestant::UploadsByContestant;
use super::item::Item;
use super::lms::Label;
use super::matcher::ProblemMatcher;
use super::naming::Naming;
use super::{blackboard, canvas, content, gradescope};
use crate::model::{Contestant, Result, System};

/// Whether a course system named some of the items.
pub fn is_download(items: &[Item]) -> bool {
    let naming = Naming::among(items);
    items.iter().any(|item| item.name == gradescope::METADATA || naming.parse(item.top()).is_some())
}

/// Adds the items that a course system named to `found`, and returns the others.
pub fn add_labelled(
    items: Vec<Item>,
    naming: &Naming,
    matcher: &ProblemMatcher,
    found: &mut UploadsByContestant,
) -> Result<Vec<Item>> {
    let mut labelled = Vec::new();
    let mut rest = Vec::new();
    for item in gradescope::add_listed(items, found)? {
        match naming.parse(item.top()) {
            Some(label) => labelled.push((label, item)),
            None => rest.push(item),
        }
    }
    blackboard::name_users(&mut labelled);
    canvas::restore_names(&mut labelled, matcher);
    for (label, item) in labelled {
        if label.is_from(System::Blackboard) && label.file.is_empty() {
            add_receipt(label.contestant, item, found);
        } else {
            let name = name_in_upload(&label, &item);
            found.add(label.contestant, item.renamed(name));
        }
    }
    Ok(rest)
}

/// Notes one of Blackboard's receipts. Typed text is only in the receipt, so one that holds code is work too.
fn add_receipt(contestant: Contestant, receipt: Item, found: &mut UploadsByContestant) {
    found.leave_out(&receipt.name, "Blackboard's receipt");
    if receipt.file().is_some_and(|file| content::looks_like_source(&file)) {
        found.add(contestant, receipt);
    } else {
        // The owner still gets a row.
        found.items_of(contestant);
    }
}

/// The item's name without what the system added to it.
fn name_in_upload(label: &Label, item: &Item) -> String {
    match (label.file.as_str(), item.inner().unwrap_or_default()) {
        ("", "") if !item.is_folder() => item.name.clone(),
        (name, "") | ("", name) => name.to_owned(),
        (folder, inner) => format!("{folder}/{inner}"),
    }
}
