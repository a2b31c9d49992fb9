//! Sorts the entries that a course system named by their owners.

use super::item::Item;
use super::lms::{self, Label};
use super::{canvas, content, gradescope, naming::Naming, pile::Pile, sorter::Sorter};
use crate::files::encoding;
use crate::model::{About, Contestant, Finding, Result, System, text};
use std::collections::{BTreeSet, HashMap, HashSet};

pub fn is_download(items: &[Item]) -> bool {
    let naming = Naming::among(items);
    items.iter().any(|item| item.name == gradescope::METADATA || naming.parse(item.top()).is_some())
}

/// Returns the items that no system named.
pub fn sort(items: Vec<Item>, naming: &Naming, sorter: &Sorter, pile: &mut Pile) -> Result<Vec<Item>> {
    let (mut labelled, mut rest) = (Vec::new(), Vec::new());
    for item in sort_gradescope(items, pile)? {
        match naming.parse(item.top()) {
            Some(label) => labelled.push((label, item)),
            None => rest.push(item),
        }
    }
    name_blackboard_users(&mut labelled);
    canvas::restore_names(&mut labelled, sorter);
    for (Label { contestant, file, .. }, item) in labelled {
        if contestant.system == Some(System::Blackboard) && file.is_empty() {
            pile.leave_out(&item.name, "Blackboard's receipt");
            // Text typed into Blackboard is only in the receipt, so one that holds code is work.
            let is_work = item.file().is_some_and(|file| content::looks_like_source(&file));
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

/// Returns the items that are not Gradescope's.
fn sort_gradescope(items: Vec<Item>, pile: &mut Pile) -> Result<Vec<Item>> {
    let Some(metadata) = items.iter().find(|item| item.name == gradescope::METADATA).and_then(Item::file) else {
        return Ok(items);
    };
    let owners = gradescope::owners(&metadata.path)?;
    let (mut rest, mut present) = (Vec::new(), HashSet::new());
    for item in items {
        if let Some((folder, authors)) = owners.get_key_value(item.top()) {
            present.insert(folder);
            for author in authors {
                pile.add(author.clone(), item.renamed(item.inner().unwrap_or(&item.name)));
            }
        } else if item.name == gradescope::METADATA {
            pile.leave_out(&item.name, "Gradescope's list of names");
        } else {
            rest.push(item);
        }
    }
    let absent = owners.iter().filter(|(folder, _)| !present.contains(folder)).flat_map(|(_, authors)| authors);
    let absent: Vec<Contestant> = absent.cloned().collect();
    if !absent.is_empty() {
        let names = text::names(absent.iter().map(|author| &author.name), 10);
        let warning =
            Finding::warning(format!("{} lists uploads that are not there, of {names}", gradescope::METADATA))
                .help("check that the download is whole");
        pile.findings.push(warning.about(About::AbsentUploads(absent)));
    }
    Ok(rest)
}

/// Cuts the assignment off `ASSIGNMENT_USERNAME`: as the receipts say, or else where the names begin to differ.
fn name_blackboard_users(labelled: &mut [(Label, Item)]) {
    let (mut heads, mut users) = (BTreeSet::new(), HashMap::new());
    for (label, item) in labelled.iter().filter(|(label, _)| label.contestant.system == Some(System::Blackboard)) {
        let head = &label.contestant.name;
        heads.insert(head.clone());
        if label.file.is_empty()
            && let Some(user) = user_in_receipt(item)
            && let Some(assignment) = head.strip_suffix(&format!("_{user}"))
        {
            heads.insert(format!("{assignment}_"));
            users.insert(head.clone(), user);
        }
    }
    let assignment = shared_start(&heads);
    for (label, _) in labelled.iter_mut().filter(|(label, _)| label.contestant.system == Some(System::Blackboard)) {
        let Contestant { name, ids, .. } = &mut label.contestant;
        *name = match users.get(name) {
            Some(user) => user.clone(),
            None => name.strip_prefix(assignment).unwrap_or(name).to_owned(),
        };
        *ids = vec![name.clone()];
    }
}

fn user_in_receipt(receipt: &Item) -> Option<String> {
    let file = receipt.file().filter(|file| file.path.is_file())?;
    lms::user_in_receipt(&encoding::read_text(&file.path).ok()?)
}

/// What all of `heads` start with, up to its last underscore.
fn shared_start(heads: &BTreeSet<String>) -> &str {
    let (Some(first), Some(last)) = (heads.first(), heads.last()) else { return "" };
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let end = first.as_bytes()[..shared].iter().rposition(|&byte| byte == b'_').map_or(0, |at| at + 1);
    &first[..end]
}
