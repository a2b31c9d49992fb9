//! Files gathered by their owners.

use super::item::{Item, Unused};
use crate::files;
use crate::model::{Contestant, Finding};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Pile {
    /// By name, and by ids where a system gives them, so that namesakes stay apart.
    pub uploads: BTreeMap<String, (Contestant, Vec<Item>)>,
    pub unused: Vec<Unused>,
    pub findings: Vec<Finding>,
}

impl Pile {
    /// Gives the contestant a row, even if no file follows.
    pub fn enter(&mut self, contestant: Contestant) -> &mut Vec<Item> {
        let key = match contestant.system {
            Some(system) if !contestant.ids.is_empty() => {
                format!("{}/{system:?}/{:?}", contestant.name, contestant.ids)
            }
            _ => contestant.name.clone(),
        };
        let (known, items) = self.uploads.entry(key).or_insert_with(|| (contestant.clone(), Vec::new()));
        known.flagged_late |= contestant.flagged_late;
        if contestant.submitted > known.submitted {
            known.submitted = contestant.submitted;
            known.team = contestant.team;
        }
        items
    }

    pub fn add(&mut self, contestant: Contestant, item: Item) {
        let attempt = contestant.submitted.clone().unwrap_or_default();
        self.enter(contestant).push(Item { attempt, ..item });
    }

    pub fn leave_out(&mut self, name: &str, reason: &str) {
        if self.unused.last().is_none_or(|last| last.name != name) {
            self.unused.push(Unused { contestant: None, name: name.to_owned(), reason: reason.to_owned() });
        }
    }

    /// In the order of their names, which are unique.
    pub fn take_uploads(&mut self) -> Vec<(Contestant, Vec<Item>)> {
        let mut uploads: Vec<_> = std::mem::take(&mut self.uploads).into_values().collect();
        let mut bearers: HashMap<String, usize> = HashMap::new();
        uploads.iter().for_each(|(contestant, _)| *bearers.entry(contestant.name.clone()).or_default() += 1);
        let mut taken = HashMap::new();
        for (contestant, items) in &mut uploads {
            if let Some(id) = contestant.ids.first().filter(|_| bearers[&contestant.name] > 1) {
                contestant.name = format!("{} ({id})", contestant.name);
            }
            contestant.name = unique(&contestant.name, &mut taken);
            tell_apart(items);
        }
        uploads.sort_by(|a, b| files::natural_order(&a.0.name.to_lowercase(), &b.0.name.to_lowercase()));
        uploads
    }
}

/// `taken` counts how often each name was asked for.
fn unique(name: &str, taken: &mut HashMap<String, usize>) -> String {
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

/// Files that would share a name get their longer ones back.
fn tell_apart(items: &mut [Item]) {
    let mut bearers: HashMap<(String, String), usize> = HashMap::new();
    let key = |item: &Item| (item.attempt.clone(), item.name.clone());
    items.iter().filter(|item| !item.is_folder()).for_each(|item| *bearers.entry(key(item)).or_default() += 1);
    for item in items.iter_mut().filter(|item| item.junk().is_none() && bearers.get(&key(item)) > Some(&1)) {
        item.name = item.full_name.clone();
    }
}
