//! Who is who in two lists: by id first, then by name, never against an id, and never by choosing between two.

use super::people::Person;
use std::collections::{BTreeSet, HashMap, HashSet};

/// What more people than this have in common, such as `n/a`, is not an id.
const MOST_BEARERS: usize = 16;
/// So many namesakes with different ids, and none with the same, show that two lists use different ids.
const ENOUGH_EVIDENCE: usize = 3;

/// People by their ids and names. A look-up takes no longer in a longer list.
#[derive(Default)]
pub struct Index<'a> {
    by_id: HashMap<&'a str, Vec<usize>>,
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    pub fn new(people: impl IntoIterator<Item = (usize, &'a Person)>) -> Self {
        let mut index = Self::default();
        for (at, person) in people {
            for id in &person.id_keys {
                index.by_id.entry(id).or_default().push(at);
            }
            for name in &person.name_keys {
                index.by_name.entry(name).or_default().push(at);
            }
        }
        index.by_id.retain(|_, bearers| bearers.len() <= MOST_BEARERS);
        index
    }

    pub fn with_id_of(&self, person: &Person) -> BTreeSet<usize> {
        person.id_keys.iter().filter_map(|id| self.by_id.get(id.as_str())).flatten().copied().collect()
    }

    /// Of very many namesakes, only the first few.
    pub fn with_name_of(&self, person: &Person) -> BTreeSet<usize> {
        let lists = person.name_keys.iter().filter_map(|name| self.by_name.get(name.as_str()));
        lists.flat_map(|bearers| bearers.iter().take(MOST_BEARERS)).copied().collect()
    }
}

/// What the people whose names are beyond doubt tell about two lists.
#[derive(Default)]
struct Evidence {
    named: usize,
    same_id: usize,
    other_id: usize,
    other_but_similar_number: usize,
    other_word_order: usize,
}

impl Evidence {
    fn gather(people: &[&Person], listed: &[&Person], index: &Index) -> Self {
        let mut evidence = Self::default();
        for person in people {
            let Some(place) = only(index.with_name_of(person)) else { continue };
            let other = listed[place];
            evidence.named += 1;
            evidence.other_word_order += usize::from(person.words != other.words);
            if person.shares_id(other) {
                evidence.same_id += 1;
            } else if person.has_id_like(other) {
                evidence.other_id += 1;
                evidence.other_but_similar_number += usize::from(person.has_number_like(other));
            }
        }
        evidence
    }

    /// Whether their ids say that two bearers of one name are different people.
    fn ids_conflict(&self, person: &Person, other: &Person) -> bool {
        if person.shares_id(other) {
            return false;
        }
        if person.has_public_id_like(other) && (self.same_id > 0 || self.other_id < ENOUGH_EVIDENCE) {
            return true;
        }
        person.has_id_like(other) && self.same_id > 0 && self.same_id >= self.other_id
    }

    /// Whether a shared id is enough for two people of different names. Two numberings can collide by chance.
    fn id_suffices(&self, person: &Person, other: &Person) -> bool {
        if person.shares_public_id(other) || other.words.is_empty() {
            return true;
        }
        if person.may_be_group && self.named == 0 {
            return false;
        }
        self.other_but_similar_number <= self.same_id
    }
}

/// For each of `people`, their place in `listed`. No place is given twice.
pub fn pair(people: &[&Person], listed: &[&Person]) -> Vec<Option<usize>> {
    let index = Index::new(listed.iter().copied().enumerate());
    let evidence = Evidence::gather(people, listed, &index);
    let mut places: Vec<_> = people.iter().map(|person| by_id(person, listed, &index, &evidence)).collect();
    drop_contested(&mut places);

    let taken: HashSet<usize> = places.iter().flatten().copied().collect();
    let free = Index::new(listed.iter().copied().enumerate().filter(|(place, _)| !taken.contains(place)));
    for (person, place) in people.iter().zip(&mut places) {
        if place.is_none() && !is_claimed_by_id(person, listed, &index, &evidence) {
            *place = by_name(person, listed, &free, &evidence);
        }
    }
    drop_contested(&mut places);
    places
}

fn by_id(person: &Person, listed: &[&Person], index: &Index, evidence: &Evidence) -> Option<usize> {
    let mut places = index.with_id_of(person);
    if index.with_name_of(person).is_empty() {
        places.retain(|&place| evidence.id_suffices(person, listed[place]));
    } else {
        places.retain(|&place| person.shares_name(listed[place]));
    }
    only(places)
}

/// Whether their id points at a row, other than by the chance of two numberings.
fn is_claimed_by_id(person: &Person, listed: &[&Person], index: &Index, evidence: &Evidence) -> bool {
    let is_chance = evidence.other_id >= ENOUGH_EVIDENCE && evidence.other_id > 2 * evidence.same_id;
    index.with_id_of(person).into_iter().any(|place| !is_chance || person.shares_public_id(listed[place]))
}

fn by_name(person: &Person, listed: &[&Person], free: &Index, evidence: &Evidence) -> Option<usize> {
    let mut places = free.with_name_of(person);
    // `Li Wei` is told from `Wei Li` only where both lists put names in the same order.
    if (2..MOST_BEARERS).contains(&places.len()) && evidence.other_word_order == 0 {
        places.retain(|&place| listed[place].words == person.words);
    }
    only(places).filter(|&place| !evidence.ids_conflict(person, listed[place]))
}

pub fn only(places: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut places = places.into_iter();
    match (places.next(), places.next()) {
        (first, None) => first,
        _ => None,
    }
}

/// Takes a place from all who claim it, if several do.
pub fn drop_contested(places: &mut [Option<usize>]) {
    let mut claims: HashMap<usize, usize> = HashMap::new();
    for &place in places.iter().flatten() {
        *claims.entry(place).or_default() += 1;
    }
    for place in places {
        place.take_if(|place| claims[place] > 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Listing;

    fn person(name: &str, id: Option<usize>) -> Person {
        let ids = id.map(|id| format!("s{id}@example.org")).into_iter().collect();
        Person::of_row(&Listing { name: name.to_owned(), ids, ..Listing::default() })
    }

    fn paired(people: &[Person], listed: &[Person]) -> Vec<Option<usize>> {
        pair(&people.iter().collect::<Vec<_>>(), &listed.iter().collect::<Vec<_>>())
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
            let places = paired(&everyone[..names.len() - 1], &everyone[1..]);
            let expected: Vec<_> = (0..names.len() - 1).map(|id| id.checked_sub(1)).collect();
            assert_eq!(places, expected, "{names:?}");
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
            for (id, place) in paired(&people, &listed).into_iter().enumerate() {
                assert!(place.is_none_or(|place| order[place] == id), "{names:?}");
            }
        }
    }
}
