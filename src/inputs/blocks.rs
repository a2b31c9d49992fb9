//! Inputs that hold several instances, each of which starts with its own count, as in "T, then T times n and a list".

use super::pieces::Pieces;
use std::collections::BTreeSet;
use std::ops::Range;

const MOST_HEAD_LINES: usize = 1;
const WIDEST_HEADER: usize = 3;
const LARGEST_ITEM: usize = 4;
const LONGEST_TRAILER: usize = 2;

/// After the head, each block is a header line, the items that this counts, and a trailer.
#[derive(Clone, Copy)]
pub struct Blocks {
    head_lines: usize,
    /// The header's column that has the count.
    count_column: usize,
    /// In values, like the trailer's size.
    item_size: usize,
    trailer_size: usize,
}

/// What a line is to the blocks.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Head,
    Header,
    Items { count: usize },
    Trailer,
}

impl Blocks {
    /// The first format that all tests have. Only a test whose blocks differ in size shows that it is no chance.
    pub fn learn(tests: &[Pieces]) -> Option<Self> {
        let lines: Vec<_> = tests.iter().map(Pieces::lines).collect();
        Self::all().find(|blocks| {
            let parts: Option<Vec<_>> =
                tests.iter().zip(&lines).map(|(test, lines)| blocks.parts(test, lines)).collect();
            parts.is_some_and(|tests| tests.iter().any(|parts| has_different_counts(parts)))
        })
    }

    /// The part of each line, unless the input breaks the format.
    pub fn parts(&self, input: &Pieces, lines: &[Range<usize>]) -> Option<Vec<Part>> {
        let mut parts = vec![Part::Head; self.head_lines.min(lines.len())];
        let (mut count, mut values_left) = (0, 0);
        for line in lines.iter().skip(self.head_lines) {
            if values_left == 0 {
                count = usize::from(input.values[line.clone()].get(self.count_column)?.parse::<u16>().ok()?);
                values_left = count * self.item_size + self.trailer_size;
                parts.push(Part::Header);
            } else {
                parts.push(if values_left > self.trailer_size { Part::Items { count } } else { Part::Trailer });
                values_left = values_left.checked_sub(line.len())?;
            }
        }
        (values_left == 0).then_some(parts)
    }

    fn all() -> impl Iterator<Item = Self> {
        let mut all = Vec::new();
        for trailer_size in 0..=LONGEST_TRAILER {
            for head_lines in (0..=MOST_HEAD_LINES).rev() {
                for count_column in 0..WIDEST_HEADER {
                    let sizes = 1..=LARGEST_ITEM;
                    all.extend(sizes.map(|item_size| Self { head_lines, count_column, item_size, trailer_size }));
                }
            }
        }
        all.into_iter()
    }
}

impl Part {
    /// Its place in a block, with the head before all.
    pub fn rank(self) -> usize {
        match self {
            Self::Head => 0,
            Self::Header => 1,
            Self::Items { .. } => 2,
            Self::Trailer => 3,
        }
    }

    /// For a line of items, the count in its header.
    pub fn count(self) -> Option<usize> {
        if let Self::Items { count } = self { Some(count) } else { None }
    }
}

fn has_different_counts(parts: &[Part]) -> bool {
    parts.iter().filter_map(|part| part.count()).collect::<BTreeSet<_>>().len() > 1
}
