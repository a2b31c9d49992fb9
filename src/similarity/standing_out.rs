//! Decides which pairs are far more alike than their class is.

use super::class::Program;
use super::code;
use super::index::Index;
use super::ranking::Pair;
use super::rarity::{self, Writers};
use std::collections::HashMap;

/// The bounds of the similarity from which a pair can stand out.
const LOWEST_THRESHOLD: f64 = 0.6;
const HIGHEST_THRESHOLD: f64 = 0.9;
/// A smaller class shows neither what is common nor how alike independent programs are, so they score higher in it.
const FEWEST_FOR_THRESHOLD: usize = 10;
const SMALL_CLASS_THRESHOLD: f64 = 0.8;

/// What it takes to stand out in one class.
pub struct Standard<'a> {
    programs: &'a [Program<'a>],
    index: &'a Index,
    /// By family of languages.
    thresholds: HashMap<&'static str, f64>,
    /// How many rare long sequences a pair has to share. More pairs give chance more tries.
    least_rare_shared: f32,
}

impl<'a> Standard<'a> {
    /// `closest` is as in the ranking.
    pub fn new(
        programs: &'a [Program<'a>],
        index: &'a Index,
        closest: &HashMap<&'static str, Vec<f64>>,
        authors: usize,
    ) -> Self {
        let mut thresholds = HashMap::new();
        for (&family, closest) in closest {
            if index.class_size(family).this_year >= FEWEST_FOR_THRESHOLD {
                thresholds.insert(family, threshold_of(closest.clone()));
            }
        }
        Self { programs, index, thresholds, least_rare_shared: 25.0 + 4.0 * (authors.max(2) as f32).log2() }
    }

    pub fn threshold(&self, pair: &Pair) -> f64 {
        self.thresholds.get(self.programs[pair.first].family).copied().unwrap_or(SMALL_CLASS_THRESHOLD)
    }

    pub fn is_met_by(&self, pair: &Pair) -> bool {
        pair.similarity() >= self.threshold(pair)
            && self.index.rare_shared(pair.first, pair.second) >= self.least_rare_shared
    }

    /// Whether a copy of it could stand out.
    pub fn is_long_enough(&self, program: &Program) -> bool {
        program.long_sequences() as f32 >= self.least_rare_shared
    }

    /// How many of this year have one and the same long program, if they are so many that it passes for a handout.
    pub fn equal_majority(&self) -> Option<usize> {
        let mut places_by_code = HashMap::<_, Vec<usize>>::new();
        for (at, program) in self.programs.iter().enumerate() {
            if !program.entry.is_past() && self.is_long_enough(program) {
                let mut runs: Vec<u64> = program.runs.iter().map(|run| code::hash_of(&run.tokens)).collect();
                runs.sort_unstable();
                places_by_code.entry((program.family, runs)).or_default().push(at);
            }
        }
        let mut writers = Writers::of(self.programs);
        let majorities = places_by_code.into_iter().filter_map(|((family, _), places)| {
            let count = writers.count(places.into_iter());
            rarity::weight(count, self.index.class_size(family)).is_none().then_some(count.this_year)
        });
        majorities.max()
    }
}

/// Halfway from what authors have in common with their closest classmate to a full copy. The lower quartile stands for
/// the class, since copies raise the upper ones.
fn threshold_of(mut closest: Vec<f64>) -> f64 {
    closest.sort_by(f64::total_cmp);
    let halfway = (closest[closest.len() / 4] + 1.0) / 2.0;
    ((halfway * 100.0).round() / 100.0).clamp(LOWEST_THRESHOLD, HIGHEST_THRESHOLD)
}
