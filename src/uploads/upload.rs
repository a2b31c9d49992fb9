//! What one contestant handed in.

use super::item::Item;
use crate::model::Contestant;
use std::collections::BTreeMap;

/// All that one contestant handed in, over every attempt. Each member of a team has an upload of the same files.
pub struct Upload {
    pub contestant: Contestant,
    pub items: Vec<Item>,
}

/// The items that were handed in at one time.
pub struct Attempt<'a> {
    /// When that was. Empty if the download does not say.
    pub time: &'a str,
    pub items: Vec<&'a Item>,
}

impl Upload {
    /// The items that have to be accounted for: all but the folders that only hold others.
    pub fn listed_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_folder() || item.is_junk())
    }

    /// The attempts, from the latest to the first.
    pub fn attempts(&self) -> Vec<Attempt<'_>> {
        let mut by_time: BTreeMap<&str, Vec<&Item>> = BTreeMap::new();
        for item in self.listed_items() {
            by_time.entry(&item.attempt).or_default().push(item);
        }
        by_time.into_iter().rev().map(|(time, items)| Attempt { time, items }).collect()
    }
}
