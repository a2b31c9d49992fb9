//! The passages that two programs share: the longest first, and no token in two of them.

use super::class::Program;
use super::code::{self, LONG, Run, SHORT};
use super::index::Index;
use crate::record::{Lines, Passage};
use std::cmp::Reverse;
use std::collections::HashMap;

const MOST_PASSAGES: usize = 200;
/// How many places of one sequence are tried. A table of equal rows would take quadratic time.
const MOST_PLACES: usize = 64;

/// A token, by its run and its place in that.
#[derive(Clone, Copy)]
struct Place {
    run: usize,
    token: usize,
}

/// Equal tokens from a place in each program on.
struct Match {
    starts: [Place; 2],
    length: usize,
}

/// In the order of the first program.
pub fn shared(both: [&Program; 2], index: &Index) -> Vec<Passage> {
    let mut matches = maximal_matches(&both[0].runs, &both[1].runs);
    matches.sort_by_key(|found| Reverse(found.length));
    let mut is_taken: [Vec<Vec<bool>>; 2] =
        both.map(|program| program.runs.iter().map(|run| vec![false; run.tokens.len()]).collect());
    let mut passages = Vec::new();
    for found in matches {
        for free in free_parts(&found, &is_taken) {
            for (taken, start) in is_taken.iter_mut().zip(free.starts) {
                taken[start.run][start.token..][..free.length].fill(true);
            }
            add_passages(&free, both, index, &mut passages);
        }
        if passages.len() >= MOST_PASSAGES {
            break;
        }
    }
    passages.truncate(MOST_PASSAGES);
    passages.sort_by_key(|passage| passage.first);
    passages
}

/// The matches that cannot be made longer. Each has a long sequence, or is a whole run of both.
fn maximal_matches(first: &[Run], second: &[Run]) -> Vec<Match> {
    let mut places: HashMap<u64, Vec<Place>> = HashMap::new();
    for (place, sequence) in long_sequences(second) {
        places.entry(sequence).or_default().push(place);
    }
    let mut matches = Vec::new();
    for (own, sequence) in long_sequences(first) {
        for &other in places.get(&sequence).into_iter().flatten() {
            let (own_before, own_rest) = first[own.run].tokens.split_at(own.token);
            let (other_before, other_rest) = second[other.run].tokens.split_at(other.token);
            if own_before.last().zip(other_before.last()).is_some_and(|(a, b)| a.code == b.code) {
                continue;
            }
            let length = own_rest.iter().zip(other_rest).take_while(|(a, b)| a.code == b.code).count();
            if length >= SHORT {
                matches.push(Match { starts: [own, other], length });
            }
        }
    }
    matches
}

/// The first places of each sequence.
fn long_sequences(runs: &[Run]) -> Vec<(Place, u64)> {
    let mut counts: HashMap<u64, usize> = HashMap::new();
    let mut found = Vec::new();
    for (run, tokens) in runs.iter().enumerate() {
        for (token, sequence) in tokens.sequences(LONG).enumerate() {
            let count = counts.entry(sequence).or_default();
            *count += 1;
            if *count <= MOST_PLACES {
                found.push((Place { run, token }, sequence));
            }
        }
    }
    found
}

/// The parts of a match that no longer one has taken, and that are still long enough.
fn free_parts(found: &Match, is_taken: &[Vec<Vec<bool>>; 2]) -> Vec<Match> {
    let [own, other] = [0, 1].map(|side| &is_taken[side][found.starts[side].run][found.starts[side].token..]);
    let is_free: Vec<bool> = own.iter().zip(other).take(found.length).map(|(a, b)| !a && !b).collect();
    let mut parts = Vec::new();
    let mut offset = 0;
    for stretch in is_free.chunk_by(|a, b| a == b) {
        if stretch[0] && stretch.len() >= LONG.min(found.length) {
            let starts = found.starts.map(|start| Place { token: start.token + offset, ..start });
            parts.push(Match { starts, length: stretch.len() });
        }
        offset += stretch.len();
    }
    parts
}

/// A match is split where it passes over an inner definition, whose lines are not part of it.
fn add_passages(found: &Match, both: [&Program; 2], index: &Index, passages: &mut Vec<Passage>) {
    let runs = [0, 1].map(|side| &both[side].runs[found.starts[side].run]);
    let tokens = [0, 1].map(|side| &runs[side].tokens[found.starts[side].token..][..found.length]);
    let mut sequences = tokens[0].windows(LONG.min(found.length)).map(code::hash_of);
    let is_common = sequences.all(|sequence| index.is_common(both[0].family, sequence));
    let mut start = 0;
    for end in 1..=found.length {
        if end == found.length || tokens.iter().any(|side| side[end].follows_definition) {
            let [first, second] =
                [0, 1].map(|side| Lines(runs[side].file, tokens[side][start].line, tokens[side][end - 1].line));
            passages.push(Passage { first, second, is_common });
            start = end;
        }
    }
}
