//! Who is who in two lists: by id first, then by name, and never by choosing between two.

use crate::model::{Contestant, text::simplified};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Person {
    pub name: String,
    pub ids: Vec<String>,
    /// When they handed in, as it was written.
    pub submitted: Option<String>,
    id_keys: BTreeSet<String>,
    name_keys: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl Person {
    pub fn new<'a>(name: &str, ids: impl IntoIterator<Item = &'a str>) -> Self {
        let ids: Vec<String> = ids.into_iter().filter(|id| !id.is_empty()).map(String::from).collect();
        // Namesakes are called `Name (id)`.
        let (plain, added) = name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).unwrap_or((name, ""));
        let mut words: Vec<String> = plain.split([' ', '\u{a0}', ',', '_', '.', '-']).map(simplified).collect();
        words.retain(|word| !word.is_empty());
        // Canvas runs the names together, from the last name on.
        let rotation = |at| [&words[at..], &words[..at]].concat().concat();
        let mut name_keys: BTreeSet<String> = (0..words.len()).map(rotation).collect();
        words.sort();
        name_keys.insert(words.concat());
        if plain.contains(|c: char| c.is_ascii_digit()) {
            // `1-12` is not `12-1`.
            name_keys = [simplified(plain)].into();
        }
        // A folder may be named after an id, or after the start of an address.
        let users = ids.iter().filter_map(|id| id.split_once('@')).map(|(user, _)| simplified(user));
        name_keys
            .extend(users.chain(ids.iter().filter(|id| id.contains(char::is_alphabetic)).map(|id| simplified(id))));
        name_keys.remove("");
        let mut id_keys: BTreeSet<String> = ids.iter().map(|id| id_key(id)).chain([id_key(added)]).collect();
        id_keys.extend(plain.contains(|c: char| c.is_ascii_digit() || c == '@').then(|| id_key(plain)));
        id_keys.remove("");
        Self { name: name.to_owned(), ids, submitted: None, id_keys, name_keys, words: words.into_iter().collect() }
    }

    pub fn of(contestant: &Contestant) -> Self {
        let ids = contestant.ids.iter().map(String::as_str);
        Self { submitted: contestant.submitted.clone(), ..Self::new(&contestant.name, ids) }
    }

    /// Takes on what another list knows about the same person.
    pub fn learn(&mut self, other: &Self) {
        self.learn_ids(other);
        self.name_keys.extend(other.name_keys.iter().cloned());
        self.submitted = self.submitted.take().or_else(|| other.submitted.clone());
    }

    pub fn learn_ids(&mut self, other: &Self) {
        self.id_keys.extend(other.id_keys.iter().cloned());
    }

    fn shares_id(&self, other: &Self) -> bool {
        !self.id_keys.is_disjoint(&other.id_keys)
    }

    fn shares_name(&self, other: &Self) -> bool {
        !self.name_keys.is_disjoint(&other.name_keys)
    }

    /// Enough for a doubt, never for a match.
    pub fn resembles(&self, other: &Self) -> bool {
        let is_near = |a: &String, b: &String| strsim::jaro_winkler(a, b) > 0.88;
        let is_within = |a: &Self, b: &Self| {
            a.words.iter().any(|word| word.len() > 2 && b.name_keys.iter().any(|key| key.contains(word.as_str())))
        };
        self.shares_id(other)
            || is_within(self, other)
            || is_within(other, self)
            || self.name_keys.iter().any(|a| other.name_keys.iter().any(|b| is_near(a, b)))
    }
}

/// Spreadsheets drop leading zeros, and Brightspace adds a `#`.
fn id_key(id: &str) -> String {
    id.trim().trim_start_matches(['#', '\'', '0']).to_lowercase()
}

/// For each of `people`, their place in `listed`. No place is given twice.
///
/// `may_go_by_name` is false for someone whose id would have to be in the list.
pub fn pair(people: &[Person], listed: &[Person], may_go_by_name: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let places = |test: &dyn Fn(&Person) -> bool| (0..listed.len()).filter(|&at| test(&listed[at])).collect::<Vec<_>>();
    let by_name: Vec<_> = people.iter().map(|person| places(&|other| person.shares_name(other))).collect();
    let by_id: Vec<_> = people.iter().map(|person| places(&|other| person.shares_id(other))).collect();
    // Two numberings can collide by chance, so an id does not count against a name that points elsewhere.
    let agreed = |at: usize| {
        let fits_name = |place: &usize| by_name[at].is_empty() || by_name[at].contains(place);
        only(&by_id[at].iter().copied().filter(fits_name).collect::<Vec<_>>())
    };
    let sure = uncontested((0..people.len()).map(agreed).collect());
    let named = |at: usize| {
        let free: Vec<_> = by_name[at].iter().copied().filter(|&place| !sure.contains(&Some(place))).collect();
        only(&free).filter(|_| by_id[at].is_empty() && may_go_by_name(at))
    };
    uncontested((0..people.len()).map(|at| sure[at].or_else(|| named(at))).collect())
}

/// The one of `people` whom a teacher means by `name`.
pub fn find(name: &str, people: &[Person]) -> Option<usize> {
    let exact = people.iter().position(|person| person.name.trim() == name);
    exact.or_else(|| pair(&[Person::new(name, [name])], people, |_| true)[0])
}

fn only(places: &[usize]) -> Option<usize> {
    places.first().copied().filter(|_| places.len() == 1)
}

fn uncontested(claims: Vec<Option<usize>>) -> Vec<Option<usize>> {
    claims.iter().map(|claim| claim.filter(|_| claims.iter().filter(|other| *other == claim).count() == 1)).collect()
}
