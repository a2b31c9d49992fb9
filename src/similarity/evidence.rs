//! Decides which pairs stand out, and gathers what a person needs to judge them.

use super::class::{Class, Program};
use super::code::LONG;
use super::index::Index;
use super::passages;
use super::ranking::{CLOSEST_OF_AUTHOR, Pair, Ranking};
use super::wrong_outputs::WrongOutputs;
use crate::record::{ComparedProgram, Evidence, SimilarPair, Similarity};
use std::collections::{BTreeSet, HashMap};

/// The bounds of the similarity from which a pair can stand out.
const LOWEST_THRESHOLD: f64 = 0.6;
const HIGHEST_THRESHOLD: f64 = 0.9;
/// A smaller class shows neither what is common nor how alike independent programs are, so they score higher in it.
const FEWEST_FOR_THRESHOLD: usize = 10;
const SMALL_CLASS_THRESHOLD: f64 = 0.8;
/// How many pairs that do not stand out get evidence, for comparison.
const OTHERS_SHOWN: usize = 50;

/// All of the comparison but the problem's name.
pub fn describe(class: &Class, index: &Index, ranking: Ranking) -> Similarity {
    let [compared, too_short, unread] = class.counts();
    let threshold = threshold(ranking.closest);
    let least_rare = least_rare_shared(compared);
    let wrong_outputs = WrongOutputs::of(&class.programs);
    let paired: BTreeSet<usize> = ranking.pairs.iter().flat_map(|pair| [pair.first, pair.second]).collect();
    let place_of: HashMap<usize, usize> = paired.iter().enumerate().map(|(place, &at)| (at, place)).collect();
    let mut programs: Vec<_> = paired.iter().map(|&at| compared_program(&class.programs[at])).collect();
    let mut quota = Quota::default();
    let mut pairs = Vec::new();
    for pair in &ranking.pairs {
        let Pair { first, second, .. } = *pair;
        let both = [&class.programs[first], &class.programs[second]];
        let is_rare_language = index.class_size(both[0].family) < FEWEST_FOR_THRESHOLD;
        let least = if is_rare_language { threshold.max(SMALL_CLASS_THRESHOLD) } else { threshold };
        let stands_out = pair.similarity() >= least && index.rare_shared(first, second) >= least_rare;
        let could_tell = both.iter().all(|program| long_sequences(program) as f32 >= least_rare);
        let (first, second) = (place_of[&first], place_of[&second]);
        let mut evidence = None;
        if could_tell && quota.admits(both, stands_out) {
            evidence =
                Some(Evidence { passages: passages::shared(both, index), wrong_outputs: wrong_outputs.shared(both) });
            if both[1].entry.is_past() {
                programs[second].sources = both[1].entry.sources.to_vec();
            }
        }
        pairs.push(SimilarPair { first, second, similarity: pair.similarity(), stands_out, evidence });
    }
    let histogram = ranking.histogram;
    Similarity { compared, too_short, unread, histogram, threshold, programs, pairs, ..Similarity::default() }
}

/// Halfway from what authors have in common with their closest classmate to a full copy. The lower quartile stands for
/// the class, since copies raise the upper ones.
fn threshold(mut closest: Vec<f64>) -> f64 {
    if closest.len() < FEWEST_FOR_THRESHOLD {
        return SMALL_CLASS_THRESHOLD;
    }
    closest.sort_by(f64::total_cmp);
    let halfway = (closest[closest.len() / 4] + 1.0) / 2.0;
    ((halfway * 100.0).round() / 100.0).clamp(LOWEST_THRESHOLD, HIGHEST_THRESHOLD)
}

/// How many rare long sequences a pair has to share. More pairs give chance more tries.
fn least_rare_shared(authors: usize) -> f32 {
    25.0 + 4.0 * (authors.max(2) as f32).log2()
}

fn long_sequences(program: &Program) -> usize {
    program.runs.iter().map(|run| run.tokens.len().saturating_sub(LONG) + 1).sum()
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
