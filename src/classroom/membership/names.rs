//! Names for the people whom a list adds to the class.

use super::{Member, PeopleList};
use std::collections::{HashMap, HashSet};

/// Gives the people from a list names that nobody else in the class has.
pub struct UniqueNames<'a> {
    taken: HashSet<String>,
    /// How many rows of the list have each name.
    namesakes: HashMap<&'a str, usize>,
    last_number: HashMap<String, usize>,
}

impl<'a> UniqueNames<'a> {
    pub fn new(members: &[Member], list: &'a PeopleList) -> Self {
        let mut namesakes = HashMap::new();
        for row in &list.rows {
            *namesakes.entry(row.name.as_str()).or_default() += 1;
        }
        let taken = members.iter().map(|member| member.contestant.name.clone()).collect();
        Self { taken, namesakes, last_number: HashMap::new() }
    }

    /// Frees the name of an upload that is no longer shown.
    pub fn release(&mut self, name: &str) {
        self.taken.remove(name);
    }

    /// The name itself if nobody else has it, and otherwise the name with an id or a number.
    pub fn unique(&mut self, name: &str, ids: &[String]) -> String {
        if self.namesakes.get(name) == Some(&1) && self.taken.insert(name.to_owned()) {
            return name.to_owned();
        }
        for id in ids {
            let with_id = format!("{name} ({id})");
            if self.taken.insert(with_id.clone()) {
                return with_id;
            }
        }
        let number = self.last_number.entry(name.to_owned()).or_default();
        loop {
            *number += 1;
            let numbered = format!("{name} ({number})");
            if self.taken.insert(numbered.clone()) {
                return numbered;
            }
        }
    }
}
