//! Gathers what a person needs to judge the closest pairs.

use super::class::{Class, Coverage, Program};
use super::index::Index;
use super::passages;
use super::ranking::{CLOSEST_OF_AUTHOR, Ranking};
use super::standing_out::Standard;
use super::wrong_outputs::WrongOutputs;
use crate::record::{ComparedProgram, Evidence, SimilarPair, Similarity};
use std::collections::{BTreeSet, HashMap};

/// How many pairs that do not stand out get evidence, for comparison.
const OTHERS_SHOWN: usize = 50;

/// The pairs of teammates are among the others. They are set aside with the grades, as the roster may yet change.
pub fn describe(problem: &str, class: &Class, index: &Index, ranking: Ranking) -> Similarity {
    let Coverage { compared, too_short, unread } = class.coverage();
    let standard = Standard::new(&class.programs, index, &ranking.closest, compared);
    let wrong_outputs = WrongOutputs::of(&class.entries);
    let paired: BTreeSet<usize> = ranking.pairs.iter().flat_map(|pair| [pair.first, pair.second]).collect();
    let place_of: HashMap<usize, usize> = paired.iter().enumerate().map(|(place, &at)| (at, place)).collect();
    let mut programs: Vec<_> = paired.iter().map(|&at| compared_program(&class.programs[at])).collect();
    let (mut across_teams, mut within_teams) = (Quota::default(), Quota::default());
    let mut pairs = Vec::new();
    for pair in &ranking.pairs {
        let both = [&class.programs[pair.first], &class.programs[pair.second]];
        let (first, second) = (place_of[&pair.first], place_of[&pair.second]);
        let stands_out = standard.is_met_by(pair);
        let quota = if both[0].entry.is_teammate_of(&both[1].entry) { &mut within_teams } else { &mut across_teams };
        let is_shown = both.iter().all(|program| standard.is_long_enough(program)) && quota.admits(both, stands_out);
        let evidence = is_shown.then(|| Evidence {
            threshold: standard.threshold(pair),
            passages: passages::shared(both, index),
            wrong_outputs: wrong_outputs.shared(both),
        });
        if is_shown && both[1].entry.is_past() {
            programs[second].sources = both[1].entry.sources.to_vec();
        }
        pairs.push(SimilarPair { first, second, similarity: pair.similarity(), stands_out, evidence });
    }
    Similarity {
        problem: problem.to_owned(),
        compared,
        too_short,
        unread,
        histogram: ranking.histogram,
        equal_majority: standard.equal_majority(),
        programs,
        pairs,
        within_teams: Vec::new(),
    }
}

fn compared_program(Program { entry, .. }: &Program) -> ComparedProgram {
    ComparedProgram {
        name: entry.name.to_owned(),
        attempt: entry.attempt(),
        is_past: entry.is_past(),
        sources: Vec::new(),
    }
}

/// Bounds the pairs with evidence, so that everyone in a pair that stands out has some.
#[derive(Default)]
struct Quota {
    by_author: HashMap<usize, usize>,
    others: usize,
}

impl Quota {
    fn admits(&mut self, both: [&Program; 2], stands_out: bool) -> bool {
        if !stands_out {
            self.others += 1;
            return self.others <= OTHERS_SHOWN;
        }
        let mut has_room = false;
        for program in both.iter().filter(|program| !program.entry.is_past()) {
            let count = self.by_author.entry(program.entry.author).or_default();
            *count += 1;
            has_room |= *count <= CLOSEST_OF_AUTHOR;
        }
        has_room
    }
}
