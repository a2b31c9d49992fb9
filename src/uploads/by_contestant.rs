//! Gathers items by their owners.

use super::item::{Item, Unused};
use super::upload::Upload;
use crate::files;
use crate::model::{Contestant, Finding};
use std::collections::{BTreeMap, HashMap};
use std::mem;

/// The uploads found so far, and what belongs to nobody.
#[derive(Default)]
pub struct UploadsByContestant {
    /// The uploads by name, and by ids where a system gives them, so that namesakes stay apart.
    pub uploads: BTreeMap<String, Upload>,
    pub unused: Vec<Unused>,
    pub findings: Vec<Finding>,
}

impl UploadsByContestant {
    /// The contestant's items so far. Asking gives the contestant a row, even if no file follows.
    pub fn items_of(&mut self, contestant: Contestant) -> &mut Vec<Item> {
        let key = match contestant.system {
            Some(system) if !contestant.ids.is_empty() => {
                format!("{}/{system:?}/{:?}", contestant.name, contestant.ids)
            }
            _ => contestant.name.clone(),
        };
        let upload =
            self.uploads.entry(key).or_insert_with(|| Upload { contestant: contestant.clone(), items: Vec::new() });
        let known = &mut upload.contestant;
        known.flagged_late |= contestant.flagged_late;
        if contestant.submitted > known.submitted {
            known.submitted = contestant.submitted;
            known.team = contestant.team;
        }
        &mut upload.items
    }

    /// Adds an item to the attempt that `contestant` is dated with.
    pub fn add(&mut self, contestant: Contestant, item: Item) {
        let attempt = contestant.submitted.clone().unwrap_or_default();
        self.items_of(contestant).push(Item { attempt, ..item });
    }

    /// Lists a file as nobody's, unless it was the last one listed.
    pub fn leave_out(&mut self, name: &str, reason: &str) {
        if self.unused.last().is_none_or(|last| last.name != name) {
            self.unused.push(Unused { contestant: None, name: name.to_owned(), reason: reason.to_owned() });
        }
    }

    /// Takes the uploads out, in the order of their contestants' names, which it makes unique.
    pub fn take_uniquely_named(&mut self) -> Vec<Upload> {
        let mut uploads: Vec<Upload> = mem::take(&mut self.uploads).into_values().collect();
        let mut name_counts: HashMap<String, usize> = HashMap::new();
        for upload in &uploads {
            *name_counts.entry(upload.contestant.name.clone()).or_default() += 1;
        }
        let mut taken = HashMap::new();
        for Upload { contestant, items } in &mut uploads {
            if name_counts[&contestant.name] > 1
                && let Some(id) = contestant.ids.first()
            {
                contestant.name = format!("{} ({id})", contestant.name);
            }
            contestant.name = unique_name(&contestant.name, &mut taken);
            restore_full_names_of_namesakes(items);
        }
        uploads
            .sort_by(|a, b| files::natural_order(&a.contestant.name.to_lowercase(), &b.contestant.name.to_lowercase()));
        uploads
    }
}

/// The name, with a suffix if it is taken. `taken` counts how often each name was asked for.
fn unique_name(name: &str, taken: &mut HashMap<String, usize>) -> String {
    let mut name = name.to_owned();
    loop {
        let count = taken.entry(name.clone()).or_default();
        *count += 1;
        name = match *count {
            1 => return name,
            2 => format!("{name} (another)"),
            number => format!("{name} (another {number})"),
        };
    }
}

/// Gives files that would share a name within one attempt their longer names back.
fn restore_full_names_of_namesakes(items: &mut [Item]) {
    let mut name_counts: HashMap<(String, String), usize> = HashMap::new();
    for item in items.iter().filter(|item| !item.is_folder()) {
        *name_counts.entry((item.attempt.clone(), item.name.clone())).or_default() += 1;
    }
    for item in items.iter_mut().filter(|item| !item.is_junk()) {
        if name_counts.get(&(item.attempt.clone(), item.name.clone())).is_some_and(|&count| count > 1) {
            item.name = item.full_name.clone();
        }
    }
}
