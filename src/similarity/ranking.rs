//! Measures every pair of authors, and keeps a bounded number of the closest.

use super::class::Program;
use super::index::Index;
use crate::record::hundredth_of;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::ops::Range;

/// The highest pairs that are kept, which are all in a class of 100.
const MOST_PAIRS: usize = 5_000;
/// Each author's closest are kept as well, so that one large cluster does not hide the others.
pub const CLOSEST_OF_AUTHOR: usize = 5;

/// The closest programs of two authors. The order is that of the ranking, from the most similar.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    thousandths: Reverse<u16>,
    pub first: usize,
    pub second: usize,
}

impl Pair {
    pub fn similarity(&self) -> f64 {
        f64::from(self.thousandths.0) / 1000.0
    }
}

pub struct Ranking {
    pub pairs: BTreeSet<Pair>,
    /// How many of all pairs lie in each hundredth.
    pub histogram: Vec<u64>,
    /// By family of languages, the similarity of each of this year's authors with the closest outside their team.
    pub closest: HashMap<&'static str, Vec<f64>>,
}

/// Keeps the pairs that rank first among those that it is offered.
#[derive(Clone)]
struct Highest {
    pairs: BinaryHeap<Pair>,
    most: usize,
}

impl Highest {
    fn new(most: usize) -> Self {
        Self { pairs: BinaryHeap::new(), most }
    }

    fn offer(&mut self, pair: Pair) {
        if self.pairs.len() < self.most {
            self.pairs.push(pair);
        } else if let Some(mut last) = self.pairs.peek_mut()
            && pair < *last
        {
            *last = pair;
        }
    }
}

pub fn rank(programs: &[Program], index: &Index) -> Ranking {
    let authors = programs.last().map_or(0, |program| program.entry.author + 1);
    let mut highest = Highest::new(MOST_PAIRS);
    // Kept apart, so that they crowd out no others.
    let mut within_teams = Highest::new(MOST_PAIRS);
    let mut of_author = vec![Highest::new(CLOSEST_OF_AUTHOR); authors];
    let mut histogram = vec![0; 100];
    let mut rows = index.similarity_rows();
    let mut start = 0;
    for attempts in programs.chunk_by(|a, b| a.entry.author == b.entry.author) {
        if attempts[0].entry.is_past() {
            break;
        }
        for pair in pairs_with_later_authors(programs, &mut rows, start..start + attempts.len(), authors) {
            histogram[hundredth_of(pair.similarity())] += 1;
            let both = [&programs[pair.first].entry, &programs[pair.second].entry];
            if both[0].is_teammate_of(both[1]) {
                within_teams.offer(pair);
                continue;
            }
            highest.offer(pair);
            for entry in both.into_iter().filter(|entry| !entry.is_past()) {
                of_author[entry.author].offer(pair);
            }
        }
        start += attempts.len();
    }
    let mut closest = HashMap::<_, Vec<f64>>::new();
    for pair in of_author.iter().filter_map(|own| own.pairs.iter().min()) {
        closest.entry(programs[pair.first].family).or_default().push(pair.similarity());
    }
    let kept = of_author.into_iter().chain([highest, within_teams]).flat_map(|kept| kept.pairs);
    Ranking { pairs: kept.filter(|pair| pair.thousandths.0 > 0).collect(), histogram, closest }
}

/// For each later author, the closest of their programs and one of `attempts`, whose rows are the next.
fn pairs_with_later_authors(
    programs: &[Program],
    rows: &mut impl Iterator<Item = Vec<f32>>,
    attempts: Range<usize>,
    authors: usize,
) -> Vec<Pair> {
    let mut closest: Vec<Option<Pair>> = vec![None; authors];
    for (first, row) in attempts.clone().zip(rows) {
        for (second, similarity) in row.into_iter().enumerate().skip(attempts.end) {
            let other = &programs[second];
            if other.family != programs[first].family {
                continue;
            }
            let pair = Pair { thousandths: Reverse((similarity * 1000.0).round() as u16), first, second };
            let known = &mut closest[other.entry.author];
            *known = Some(known.map_or(pair, |known| known.min(pair)));
        }
    }
    closest.into_iter().flatten().collect()
}
