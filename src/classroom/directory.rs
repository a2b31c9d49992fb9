//! Finds whom a name in a marks sheet or in the settings stands for.

use super::matching::{Index, only};
use super::people::{self, Person};
use super::roll::Member;
use super::sheet;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

pub struct Directory<'a> {
    pub members: &'a [Member],
    index: Index<'a>,
    by_name: HashMap<String, Vec<usize>>,
    /// By their names in the roster and the gradebook, and by their own without its id.
    by_alias: HashMap<String, Vec<usize>>,
    by_team: HashMap<String, Vec<usize>>,
}

impl<'a> Directory<'a> {
    pub fn new(members: &'a [Member]) -> Self {
        let index = Index::new(members.iter().map(|member| &member.person).enumerate());
        let (mut by_name, mut by_alias, mut by_team) = (HashMap::new(), HashMap::new(), HashMap::new());
        for (at, member) in members.iter().enumerate() {
            let name = &member.contestant.name;
            enter(&mut by_name, name, at);
            enter(&mut by_alias, people::without_id(name).0, at);
            for alias in &member.aliases {
                enter(&mut by_alias, alias, at);
            }
            for team in member.team.iter().chain(&member.team_upload) {
                enter(&mut by_team, team, at);
            }
        }
        Self { members, index, by_name, by_alias, by_team }
    }

    /// Those who are called just this in the reports.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&spelling(name)).map_or(&[], Vec::as_slice)
    }

    /// Those who are called just this somewhere else. `Ann Lee (11)` is the Ann Lee with that id, and no other.
    pub fn also_named(&self, name: &str) -> Vec<usize> {
        let name = spelling(name);
        if let Some(bearers) = self.by_alias.get(&name) {
            return bearers.iter().copied().take(MOST_NAMESAKES).collect();
        }
        let (plain, Some(id)) = people::without_id(&name) else { return Vec::new() };
        let namesakes = self.by_alias.get(plain).map_or(&[][..], Vec::as_slice);
        let bearers = self.index.with_id_of(&Person::new("", [id]));
        bearers.into_iter().filter(|at| namesakes.binary_search(at).is_ok()).collect()
    }

    pub fn team(&self, name: &str) -> &[usize] {
        self.by_team.get(&spelling(name)).map_or(&[], Vec::as_slice)
    }

    /// The one whom a teacher means by a name in any spelling, or by an id.
    pub fn find(&self, name: &str) -> Option<usize> {
        if let [at] = self.named(name) {
            return Some(*at);
        }
        let name = spelling(name);
        let typed = Person::new(&name, [name.as_str()]);
        let (mut by_id, by_name) = (self.index.with_id_of(&typed), self.index.with_name_of(&typed));
        let has_id = people::without_id(&name).1.is_some();
        if by_id.is_empty() && !has_id {
            return only(by_name);
        }
        if has_id || !by_name.is_empty() {
            by_id.retain(|&at| self.members[at].person.shares_name(&typed));
        }
        only(by_id)
    }
}

/// More than this are not told apart.
const MOST_NAMESAKES: usize = 64;

fn enter(places: &mut HashMap<String, Vec<usize>>, name: &str, at: usize) {
    let bearers = places.entry(spelling(name)).or_default();
    if bearers.last() != Some(&at) {
        bearers.push(at);
    }
}

/// A name as it reads back from a sheet, which may have a letter spelled out as `\u{a0}`.
pub fn spelling(name: &str) -> String {
    let written = sheet::as_text(name);
    let mut parts = written.split("\\u{");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match escaped_letter(part) {
            Some((letter, rest)) => plain.extend([letter].into_iter().chain(rest.chars())),
            None => plain.extend(["\\u{", part]),
        }
    }
    sheet::content(&plain).nfc().collect()
}

fn escaped_letter(text: &str) -> Option<(char, &str)> {
    let (digits, rest) = text.split_once('}')?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
}
