//! Properties of matching uploads with the people in a roster.

use super::membership::{Membership, PeopleList};
use crate::model::{Contestant, System, Tier};
use crate::record::{Command, ListedPerson, Record, SCHEMA};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// So few words that many people are namesakes.
const WORDS: [&str; 5] = ["Li", "Wei", "Ann", "Zoë", "Kővári"];
const TEAMS: [&str; 2] = ["Red", "Blue"];

fn config() -> ProptestConfig {
    ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn name() -> impl Strategy<Value = String> {
    (0..WORDS.len(), 0..WORDS.len()).prop_map(|(first, last)| format!("{} {}", WORDS[first], WORDS[last]))
}

fn address(number: usize) -> String {
    format!("s{number}@example.org")
}

/// A row whose address is its own.
fn row(name: &str, number: usize, team: Option<&str>) -> ListedPerson {
    let team = team.map(String::from);
    ListedPerson { name: name.to_owned(), ids: vec![address(number)], team, ..ListedPerson::default() }
}

/// An upload, from Gradescope if it has an address. Its digest tells it from all others.
fn upload(name: &str, address: Option<String>, digest: usize) -> Contestant {
    Contestant {
        name: name.to_owned(),
        system: if address.is_some() { Some(System::Gradescope) } else { None },
        ids: address.into_iter().collect(),
        upload: Some(format!("u{digest}")),
        ..Contestant::default()
    }
}

fn roster() -> impl Strategy<Value = Vec<ListedPerson>> {
    let person = (name(), prop::option::of(prop::sample::select(&TEAMS[..])));
    prop::collection::vec(person, 1..8)
        .prop_map(|people| people.iter().enumerate().map(|(number, (name, team))| row(name, number, *team)).collect())
}

/// Uploads under people's and teams' names. Their addresses may be anyone's, or nobody's.
fn uploads() -> impl Strategy<Value = Vec<Contestant>> {
    let name = prop_oneof![5 => name(), 1 => prop::sample::select(&TEAMS[..]).prop_map(String::from)];
    prop::collection::btree_map(name, prop::option::of((0..10usize).prop_map(address)), 1..7).prop_map(|named| {
        named.into_iter().enumerate().map(|(digest, (name, address))| upload(&name, address, digest)).collect()
    })
}

/// A list, and the same in another order.
fn reordered<T: Clone + Debug>(list: impl Strategy<Value = Vec<T>>) -> impl Strategy<Value = (Vec<T>, Vec<T>)> {
    list.prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle()))
}

/// The upload that each person in the roster gets, by the person's address.
fn assign(uploads: &[Contestant], roster: &[ListedPerson]) -> BTreeMap<String, Contestant> {
    let results = Record {
        schema: SCHEMA,
        command: Command::Grade,
        sandbox: Tier::None,
        batch: None,
        shard: None,
        ungraded: Vec::new(),
        contest: None,
        problems: Vec::new(),
        contestants: uploads.to_vec(),
        submissions: Vec::new(),
        findings: Vec::new(),
        handed_out: Vec::new(),
        similarity: Vec::new(),
    };
    let list = PeopleList::new(Some(Path::new("roster.csv")), None, roster.to_vec());
    let mut assigned = BTreeMap::new();
    for member in Membership::new(&results, uploads, None, Some(list), &mut Vec::new()).members {
        let upload = uploads.iter().find(|upload| Some(&upload.name) == member.upload.as_ref());
        if let (Some(row), Some(upload)) = (member.roster_row, upload) {
            let earlier = assigned.insert(roster[row].ids[0].clone(), upload.clone());
            assert_eq!(earlier, None, "one row has two uploads");
        }
    }
    assigned
}

/// The ways that people and course systems write `First Last`.
fn spellings(first: &str, last: &str) -> Vec<String> {
    let name = format!("{first} {last}");
    vec![
        name.to_uppercase(),
        name.nfd().collect(),
        name.nfd().filter(char::is_ascii).collect(),
        format!(" {first}\u{a0} {last}"),
        format!("{first}_{last}"),
        format!("{last}, {first}"),
        format!("{last} {first}"),
        format!("{last}{first}").to_lowercase(),
    ]
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_order_of_rows_and_uploads_changes_nothing(
        (uploads, other_uploads) in reordered(uploads()),
        (roster, other_roster) in reordered(roster()),
    ) {
        prop_assert_eq!(assign(&uploads, &roster), assign(&other_uploads, &other_roster));
    }

    /// Three namesakes with other addresses would show that the two lists use different ones.
    #[test]
    fn a_name_never_matches_against_another_address(roster in roster(), first_address in 10..20usize) {
        let mut uploads = Vec::new();
        for (number, person) in roster.iter().take(2).enumerate() {
            let name = format!("{} ({})", person.name, address(first_address + number));
            uploads.push(upload(&name, Some(address(first_address + number)), number));
        }
        prop_assert_eq!(assign(&uploads, &roster), BTreeMap::new());
    }

    #[test]
    fn only_teammates_share_an_upload(uploads in uploads(), roster in roster()) {
        let assigned = assign(&uploads, &roster);
        for (index, a) in roster.iter().enumerate() {
            let Some(upload) = assigned.get(&a.ids[0]) else { continue };
            for b in &roster[..index] {
                let are_teammates = a.team.is_some() && a.team == b.team;
                prop_assert!(are_teammates || assigned.get(&b.ids[0]) != Some(upload));
            }
        }
    }

    #[test]
    fn an_unrelated_person_changes_no_match(uploads in uploads(), roster in roster(), index in 0..8usize) {
        let mut longer = roster.clone();
        longer.insert(index.min(roster.len()), row("Omar Haddad", 99, None));
        prop_assert_eq!(assign(&uploads, &roster), assign(&uploads, &longer));
    }

    #[test]
    fn every_spelling_of_a_name_matches(mut roster in roster(), first in prop::sample::select(&WORDS[..])) {
        roster.push(row(&format!("{first} Núñez"), 99, None));
        for spelling in spellings(first, "Núñez") {
            let assigned = assign(&[upload(&spelling, None, 0)], &roster);
            prop_assert_eq!(assigned.into_keys().collect::<Vec<_>>(), [address(99)], "{}", spelling);
        }
    }
}
