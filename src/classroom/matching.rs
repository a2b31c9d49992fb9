//! Who is who in two lists: by id first, then by name, never against an id, and never by choosing between two.

use super::people::Person;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The most people who may have one id. What more have in common, such as `n/a`, is not an id.
const MAX_HOLDERS: usize = 16;
/// So many namesakes with different ids, and none with the same, show that two lists use different ids.
const ENOUGH_EVIDENCE: usize = 3;

/// People by their ids and names. A look-up takes no longer in a longer list.
#[derive(Default)]
pub struct PersonIndex<'a> {
    by_id: HashMap<&'a str, Vec<usize>>,
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> PersonIndex<'a> {
    pub fn new(people: impl IntoIterator<Item = (usize, &'a Person)>) -> Self {
        let mut index = Self::default();
        for (position, person) in people {
            for id in &person.id_keys {
                index.by_id.entry(id).or_default().push(position);
            }
            for name in &person.name_keys {
                index.by_name.entry(name).or_default().push(position);
            }
        }
        index.by_id.retain(|_, holders| holders.len() <= MAX_HOLDERS);
        index
    }

    pub fn with_id_of(&self, person: &Person) -> BTreeSet<usize> {
        person.id_keys.iter().filter_map(|id| self.by_id.get(id.as_str())).flatten().copied().collect()
    }

    /// Those who share a name with `person`. Of very many namesakes, only the first few.
    pub fn with_name_of(&self, person: &Person) -> BTreeSet<usize> {
        let lists = person.name_keys.iter().filter_map(|name| self.by_name.get(name.as_str()));
        lists.flat_map(|holders| holders.iter().take(MAX_HOLDERS)).copied().collect()
    }
}

/// How two lists write ids and names, as the people whose names match beyond doubt show.
#[derive(Default)]
struct ListComparison {
    /// How many people have a name that just one row has. The other fields count among these.
    matched_by_name: usize,
    same_id: usize,
    other_id: usize,
    other_but_similar_number: usize,
    other_word_order: usize,
}

impl ListComparison {
    fn new(people: &[&Person], listed: &[&Person], index: &PersonIndex) -> Self {
        let mut comparison = Self::default();
        for person in people {
            let Some(row) = exactly_one(index.with_name_of(person)) else { continue };
            let other = listed[row];
            comparison.matched_by_name += 1;
            if person.words != other.words {
                comparison.other_word_order += 1;
            }
            if person.shares_id(other) {
                comparison.same_id += 1;
            } else if person.has_id_of_same_kind(other) {
                comparison.other_id += 1;
                if person.has_number_of_same_length(other) {
                    comparison.other_but_similar_number += 1;
                }
            }
        }
        comparison
    }

    /// Whether their ids say that two holders of one name are different people.
    fn ids_conflict(&self, person: &Person, other: &Person) -> bool {
        if person.shares_id(other) {
            return false;
        }
        if person.has_public_id_of_same_kind(other) && (self.same_id > 0 || self.other_id < ENOUGH_EVIDENCE) {
            return true;
        }
        person.has_id_of_same_kind(other) && self.same_id > 0 && self.same_id >= self.other_id
    }

    /// Whether a shared id is enough for two people of different names. Two numberings can collide by chance.
    fn id_suffices(&self, person: &Person, other: &Person) -> bool {
        if person.shares_public_id(other) || other.words.is_empty() {
            return true;
        }
        if person.may_be_group && self.matched_by_name == 0 {
            return false;
        }
        self.other_but_similar_number <= self.same_id
    }
}

/// For each of `people`, their row in `listed`. No row is given twice.
pub fn match_people(people: &[&Person], listed: &[&Person]) -> Vec<Option<usize>> {
    let index = PersonIndex::new(listed.iter().copied().enumerate());
    let comparison = ListComparison::new(people, listed, &index);
    let mut rows: Vec<_> = people.iter().map(|person| by_id(person, listed, &index, &comparison)).collect();
    drop_contested(&mut rows);

    let taken: HashSet<usize> = rows.iter().flatten().copied().collect();
    let free = PersonIndex::new(listed.iter().copied().enumerate().filter(|(row, _)| !taken.contains(row)));
    for (person, row) in people.iter().zip(&mut rows) {
        if row.is_none() && !is_claimed_by_id(person, listed, &index, &comparison) {
            *row = by_name(person, listed, &free, &comparison);
        }
    }
    drop_contested(&mut rows);
    rows
}

/// The one row with the person's id, unless their name points elsewhere.
fn by_id(person: &Person, listed: &[&Person], index: &PersonIndex, comparison: &ListComparison) -> Option<usize> {
    let mut rows = index.with_id_of(person);
    if index.with_name_of(person).is_empty() {
        rows.retain(|&row| comparison.id_suffices(person, listed[row]));
    } else {
        rows.retain(|&row| person.shares_name(listed[row]));
    }
    exactly_one(rows)
}

/// Whether their id points at a row, other than by the chance of two numberings.
fn is_claimed_by_id(person: &Person, listed: &[&Person], index: &PersonIndex, comparison: &ListComparison) -> bool {
    let is_chance = comparison.other_id >= ENOUGH_EVIDENCE && comparison.other_id > 2 * comparison.same_id;
    index.with_id_of(person).into_iter().any(|row| !is_chance || person.shares_public_id(listed[row]))
}

/// The one free row with the person's name, unless its id is another's.
fn by_name(person: &Person, listed: &[&Person], free: &PersonIndex, comparison: &ListComparison) -> Option<usize> {
    let mut rows = free.with_name_of(person);
    // `Li Wei` is told from `Wei Li` only where both lists put names in the same order.
    if (2..MAX_HOLDERS).contains(&rows.len()) && comparison.other_word_order == 0 {
        rows.retain(|&row| listed[row].words == person.words);
    }
    exactly_one(rows).filter(|&row| !comparison.ids_conflict(person, listed[row]))
}

/// The one item, if there is exactly one.
pub fn exactly_one(rows: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut rows = rows.into_iter();
    match (rows.next(), rows.next()) {
        (first, None) => first,
        _ => None,
    }
}

/// Takes a row from all who claim it, if several do.
pub fn drop_contested(rows: &mut [Option<usize>]) {
    let mut claims: HashMap<usize, usize> = HashMap::new();
    for &row in rows.iter().flatten() {
        *claims.entry(row).or_default() += 1;
    }
    for row in rows {
        row.take_if(|row| claims[row] > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::ListedPerson;

    fn person(name: &str, id: Option<usize>) -> Person {
        let ids = id.map(|id| format!("s{id}@example.org")).into_iter().collect();
        Person::of_row(&ListedPerson { name: name.to_owned(), ids, ..ListedPerson::default() })
    }

    fn paired(people: &[Person], listed: &[Person]) -> Vec<Option<usize>> {
        match_people(&people.iter().collect::<Vec<_>>(), &listed.iter().collect::<Vec<_>>())
    }

    /// Few enough that many are namesakes.
    fn names(random: &mut fastrand::Rng) -> Vec<String> {
        let words = ["Li", "Wei", "Ann", "Lee", "Zoë", "Kővári"];
        (0..random.usize(1..12)).map(|_| format!("{} {}", words[random.usize(..6)], words[random.usize(..6)])).collect()
    }

    #[test]
    fn people_with_ids_get_their_own_rows_or_none() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let names = names(&mut random);
            // The first is not listed, and the last handed in nothing.
            let everyone: Vec<Person> = names.iter().enumerate().map(|(id, name)| person(name, Some(id))).collect();
            let rows = paired(&everyone[..names.len() - 1], &everyone[1..]);
            let expected: Vec<_> = (0..names.len() - 1).map(|id| id.checked_sub(1)).collect();
            assert_eq!(rows, expected, "{names:?}");
        }
    }

    #[test]
    fn names_alone_never_give_anothers_row_in_any_order_of_the_list() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..2000 {
            let names = names(&mut random);
            let mut order: Vec<usize> = (0..names.len()).collect();
            random.shuffle(&mut order);
            let listed: Vec<Person> = order.iter().map(|&id| person(&names[id], Some(id))).collect();
            let uploaders = &names[..random.usize(..=names.len())];
            let people: Vec<Person> = uploaders.iter().map(|name| person(&name.to_uppercase(), None)).collect();
            for (id, row) in paired(&people, &listed).into_iter().enumerate() {
                assert!(row.is_none_or(|row| order[row] == id), "{names:?}");
            }
        }
    }
}
