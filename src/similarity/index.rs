//! Which programs have each sequence of tokens, and so how much any two share.

use super::class::Program;
use super::code::{self, LONG, SHORT};
use super::rarity::{self, Count, FEWEST_FOR_COMMON, Writers};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

/// The most that a sequence weighs if most of the class has it, and the most that all such weigh together. With no weight
/// at all, a class of copies would have nothing left to be ranked by.
const COMMON_WEIGHT: f32 = 0.05;
const ALL_COMMON_WEIGHT: f32 = 10.0;
/// A short program counts as weighing up to this much, and less the more features it has. Where a task leaves little to
/// choose, programs are equal by themselves, and consist of what most have.
const LEAST_SIZE: f32 = 25.0;
const FEATURES_OF_LONG_PROGRAM: f32 = 300.0;
/// So many programs are compared at once. A class shares most features, so one pass over the holders serves them all.
const BLOCK: usize = 16;

/// One occurrence of a sequence. Its second occurrence in a program is another feature than its first.
struct Feature {
    weight: f32,
    /// Whether it is a long sequence, and not one that most of the class has.
    is_evidence: bool,
    /// Its part of [`Index::holders`].
    holders: Range<u32>,
}

pub struct Index {
    /// Those that several programs have.
    features: Vec<Feature>,
    holders: Vec<u32>,
    /// For each program, its places in `features`, ascending.
    features_of: Vec<Vec<u32>>,
    /// For each program, the weight of all its features.
    sizes: Vec<f32>,
    /// The keys of what most of the class has.
    common: HashSet<u64>,
    class_sizes: HashMap<&'static str, Count>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    key: u64,
    program: u32,
    is_long: bool,
}

impl Index {
    pub fn new(programs: &[Program]) -> Self {
        let mut occurrences = Vec::new();
        for (at, program) in programs.iter().enumerate() {
            add_occurrences(program, at as u32, &mut occurrences);
        }
        occurrences.sort_unstable();
        let mut writers = Writers::of(programs);
        let mut index = Self {
            features: Vec::new(),
            holders: Vec::new(),
            features_of: vec![Vec::new(); programs.len()],
            sizes: vec![0.0; programs.len()],
            common: HashSet::new(),
            class_sizes: writers.by_family.clone(),
        };
        let mut common_by_family: BTreeMap<&str, Vec<&[Occurrence]>> = BTreeMap::new();
        for equal in occurrences.chunk_by(|a, b| a.key == b.key) {
            let family = programs[equal[0].program as usize].family;
            let holders = writers.count(equal.iter().map(|occurrence| occurrence.program as usize));
            match rarity::weight(holders, index.class_size(family)) {
                Some(weight) => index.add(equal, weight, equal[0].is_long),
                None => common_by_family.entry(family).or_default().push(equal),
            }
        }
        for common in common_by_family.into_values() {
            for equal in &common {
                index.add(equal, COMMON_WEIGHT.min(ALL_COMMON_WEIGHT / common.len() as f32), false);
                index.common.insert(equal[0].key);
            }
        }
        index.raise_sizes_of_short(programs);
        index
    }

    fn raise_sizes_of_short(&mut self, programs: &[Program]) {
        for (at, program) in programs.iter().enumerate() {
            if self.class_size(program.family).all_years >= FEWEST_FOR_COMMON {
                let shortness = 1.0 - self.features_of[at].len() as f32 / FEATURES_OF_LONG_PROGRAM;
                self.sizes[at] = self.sizes[at].max(LEAST_SIZE * shortness);
            }
        }
    }

    fn add(&mut self, equal: &[Occurrence], weight: f32, is_evidence: bool) {
        for occurrence in equal {
            self.sizes[occurrence.program as usize] += weight;
        }
        if equal.len() < 2 {
            return;
        }
        let start = self.holders.len() as u32;
        for occurrence in equal {
            self.holders.push(occurrence.program);
            self.features_of[occurrence.program as usize].push(self.features.len() as u32);
        }
        self.features.push(Feature { weight, is_evidence, holders: start..self.holders.len() as u32 });
    }

    /// For each program in turn, its similarity with every program. Only the figures for later programs hold.
    pub fn similarity_rows(&self) -> impl Iterator<Item = Vec<f32>> {
        (0..self.sizes.len()).step_by(BLOCK).flat_map(move |start| {
            let block = start..self.sizes.len().min(start + BLOCK);
            let shared = self.shared_weights(block.clone());
            block.map(move |program| {
                let others = shared.iter().zip(&self.sizes);
                others.map(|(weights, &size)| similarity(weights[program - start], self.sizes[program], size)).collect()
            })
        })
    }

    /// For each program from the block on, the weight that it shares with each of the block.
    fn shared_weights(&self, block: Range<usize>) -> Vec<[f32; BLOCK]> {
        let mut held = Vec::new();
        for (place, features) in self.features_of[block.clone()].iter().enumerate() {
            held.extend(features.iter().map(|&feature| (feature, place)));
        }
        held.sort_by_key(|(feature, _)| *feature);
        let mut shared = vec![[0.0; BLOCK]; self.sizes.len()];
        for equal in held.chunk_by(|a, b| a.0 == b.0) {
            let Feature { weight, holders, .. } = &self.features[equal[0].0 as usize];
            let mut weights = [0.0; BLOCK];
            for &(_, place) in equal {
                weights[place] = *weight;
            }
            let holders = &self.holders[holders.start as usize..holders.end as usize];
            for &other in &holders[holders.partition_point(|&other| (other as usize) < block.start)..] {
                for (sum, weight) in shared[other as usize].iter_mut().zip(&weights) {
                    *sum += weight;
                }
            }
        }
        shared
    }

    /// The weight of the long sequences that both have, without those that most of the class has.
    pub fn rare_shared(&self, first: usize, second: usize) -> f32 {
        let mut others = self.features_of[second].iter().peekable();
        let mut total = 0.0;
        for id in &self.features_of[first] {
            while others.next_if(|other| *other < id).is_some() {}
            let feature = &self.features[*id as usize];
            if others.peek() == Some(&id) && feature.is_evidence {
                total += feature.weight;
            }
        }
        total
    }

    /// How many write in this family of languages.
    pub fn class_size(&self, family: &str) -> Count {
        self.class_sizes[family]
    }

    /// Whether most of those who write in this family of languages have the long sequence.
    pub fn is_common(&self, family: &str, sequence: u64) -> bool {
        self.common.contains(&key(family_code(family), LONG, sequence, 0))
    }
}

/// Mostly the smaller size counts, so that padding hides little. The larger keeps a fragment from matching everyone.
fn similarity(shared: f32, size: f32, other_size: f32) -> f32 {
    shared / (0.75 * size.min(other_size) + 0.25 * size.max(other_size))
}

fn add_occurrences(program: &Program, at: u32, occurrences: &mut Vec<Occurrence>) {
    let family = family_code(program.family);
    for length in [SHORT, LONG] {
        let mut sequences: Vec<u64> = program.runs.iter().flat_map(|run| run.sequences(length)).collect();
        sequences.sort_unstable();
        for equal in sequences.chunk_by(|a, b| a == b) {
            for (repeat, &sequence) in equal.iter().enumerate() {
                let key = key(family, length, sequence, repeat);
                occurrences.push(Occurrence { key, program: at, is_long: length == LONG });
            }
        }
    }
}

fn key(family: u64, length: usize, sequence: u64, repeat: usize) -> u64 {
    [length as u64, sequence, repeat as u64].into_iter().fold(family, code::mixed)
}

fn family_code(family: &str) -> u64 {
    family.bytes().map(u64::from).fold(0, code::mixed)
}
