//! Sets of C++'s standard headers, and which of them it pays to precompile.
//!
//! The standard lets a program include its headers in any order, and any number of times. So a set can be compiled ahead
//! for every program that starts by including all of it.

/// The whole library in one header, as GCC has it.
pub const WHOLE_LIBRARY: &str = "bits/stdc++.h";

/// Each header, and what it takes to compile in about a fiftieth of a second. Deprecated ones, which warn, are left out.
#[rustfmt::skip]
const STANDARD: [(&str, u32); 80] = [
    (WHOLE_LIBRARY, 100),
    ("regex", 30), ("chrono", 22), ("complex", 22), ("random", 22), ("filesystem", 22), ("future", 22), ("ranges", 22),
    ("iostream", 18), ("sstream", 18), ("fstream", 18), ("iomanip", 18), ("istream", 18), ("ostream", 18),
    ("memory", 18), ("iterator", 18), ("thread", 18), ("locale", 18), ("valarray", 18),
    ("string", 15), ("bitset", 15), ("stdexcept", 15), ("ios", 15), ("mutex", 15), ("functional", 12),
    ("vector", 7), ("algorithm", 7), ("map", 7), ("set", 7), ("queue", 7), ("deque", 7), ("stack", 7), ("list", 7),
    ("forward_list", 7), ("unordered_map", 7), ("unordered_set", 7), ("cmath", 7), ("math.h", 7), ("string_view", 7),
    ("array", 3), ("tuple", 3), ("numeric", 3), ("optional", 3), ("variant", 3), ("atomic", 3), ("span", 3),
    ("utility", 1), ("limits", 1), ("exception", 1), ("type_traits", 1), ("typeinfo", 1), ("new", 1), ("bit", 1),
    ("initializer_list", 0), ("cassert", 0), ("cctype", 0), ("cerrno", 0), ("cfloat", 0), ("cinttypes", 0),
    ("climits", 0), ("clocale", 0), ("cstdarg", 0), ("cstddef", 0), ("cstdint", 0), ("cstdio", 0), ("cstdlib", 0),
    ("cstring", 0), ("ctime", 0), ("cwchar", 0), ("assert.h", 0), ("ctype.h", 0), ("float.h", 0), ("inttypes.h", 0),
    ("limits.h", 0), ("stddef.h", 0), ("stdint.h", 0), ("stdio.h", 0), ("stdlib.h", 0), ("string.h", 0), ("time.h", 0),
];

/// Precompiling a set costs what so many of its uses save.
const PRICE_IN_USES: u32 = 4;

/// A bit for each of the standard headers, and above those one for the header that the language's settings name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Headers(u128);

impl Headers {
    const NAMED: Self = Self(1 << STANDARD.len());

    /// Those at the start of `includes`. Nothing is known of the header that is `named`, so it has to come first.
    pub fn leading(includes: &[String], named: &str) -> Self {
        let places = includes.iter().map_while(|name| STANDARD.iter().position(|(known, _)| known == name));
        let standard = Self(places.fold(0, |bits, place| bits | 1 << place));
        if standard.0 == 0 && includes.first().is_some_and(|first| first == named) { Self::NAMED } else { standard }
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn are_among(self, other: Self) -> bool {
        self.shared_with(other) == self
    }

    /// The text of a file that includes them.
    pub fn source(self, named: &str) -> String {
        let names: Vec<&str> = if self == Self::NAMED { vec![named] } else { self.rows().map(|row| row.0).collect() };
        names.iter().map(|name| format!("#include <{name}>\n")).collect()
    }

    /// Headers have most of their content in common, so all but the largest add little.
    pub fn cost(self) -> u32 {
        if self == Self::NAMED {
            return STANDARD[0].1;
        }
        let largest = self.rows().map(|row| row.1).max().unwrap_or(0);
        largest + (self.rows().map(|row| row.1).sum::<u32>() - largest) / 3
    }

    fn rows(self) -> impl Iterator<Item = (&'static str, u32)> {
        STANDARD.into_iter().enumerate().filter(move |(place, _)| self.0 >> place & 1 == 1).map(|(_, row)| row)
    }
}

/// The part of `own` that saves the `waiting` programs the most, if any saves more than its price. `made` are the sets
/// that they can have already.
pub fn worth_precompiling(own: Headers, waiting: &[Headers], made: &[Headers]) -> Option<Headers> {
    let saved_already = |wanted: Headers| made.iter().filter(|set| set.are_among(wanted)).map(|set| set.cost()).max();
    let waiting: Vec<_> = waiting.iter().map(|&wanted| (wanted, saved_already(wanted).unwrap_or(0))).collect();
    let mut candidates: Vec<Headers> = waiting.iter().map(|(wanted, _)| own.shared_with(*wanted)).collect();
    candidates.sort();
    candidates.dedup();
    let mut best = (0, None);
    for candidate in candidates {
        let cost = candidate.cost();
        let users = waiting.iter().filter(|(wanted, _)| candidate.are_among(*wanted));
        let saved: u32 = users.map(|(_, already)| cost.saturating_sub(*already)).sum();
        let gain = saved.saturating_sub(PRICE_IN_USES * cost);
        if gain > best.0 {
            best = (gain, Some(candidate));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::{Headers, STANDARD, WHOLE_LIBRARY, worth_precompiling};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn headers(names: &str) -> Headers {
        Headers::leading(&Vec::from_iter(names.split(' ').map(String::from)), WHOLE_LIBRARY)
    }

    #[test]
    fn an_unknown_header_ends_the_set() {
        assert_eq!(headers("vector windows.h map"), headers("vector"));
        assert_eq!(headers("map vector").source(""), "#include <vector>\n#include <map>\n");
    }

    #[test]
    fn what_most_programs_share_is_precompiled_once() {
        let lists = ["iostream vector algorithm", "iostream string vector algorithm", "algorithm iostream map vector"];
        let waiting = lists.map(headers).repeat(10);
        let shared = headers(lists[0]);
        assert_eq!(worth_precompiling(waiting[1], &waiting, &[]), Some(shared));
        assert_eq!(worth_precompiling(waiting[1], &waiting, &[shared]), None);
        assert_eq!(worth_precompiling(shared, &waiting[..4], &[]), None);
        assert_eq!(worth_precompiling(headers("cstdio"), &[headers("cstdio"); 100], &[]), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_program_gets_a_header_that_it_does_not_include(sets in prop::collection::vec(0..64u128, 1..40)) {
            let waiting: Vec<Headers> = sets.iter().map(|bits| Headers(bits << 6)).collect();
            if let Some(chosen) = worth_precompiling(waiting[0], &waiting, &[]) {
                let own = waiting[0].source("");
                prop_assert!(chosen.source("").lines().all(|line| own.contains(line)));
                prop_assert!(chosen.0 < 1 << STANDARD.len());
            }
        }
    }
}
