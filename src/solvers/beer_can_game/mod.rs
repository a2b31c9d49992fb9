//! Beer Can Game, from the CTU Open Contest 2019.
//!
//! Each token costs one move and yields cans of whatever brands suit best, which makes them wildcards.
//! After that, every can outside a longest common subsequence of the rows costs one move.

mod inputs;
mod row;

use super::input::Lines;
use super::solver::{InvalidInput, Solution, Solver};
use row::{ANY_BRAND, MAX_FIRST_ROW, MAX_SECOND_ROW, Row};

const WORD_BITS: usize = u64::BITS as usize;

pub struct BeerCanGame;

impl Solver for BeerCanGame {
    fn name(&self) -> &'static str {
        "beer-can-game"
    }

    fn version(&self) -> u32 {
        1
    }

    fn solve(&self, input: &[u8]) -> Result<Solution, InvalidInput> {
        let mut lines = Lines::new(input);
        let first = Row::read(&lines.require("the first row")?, MAX_FIRST_ROW)?;
        let second = Row::read(&lines.require("the second row")?, MAX_SECOND_ROW)?;
        if let Some(extra) = lines.next() {
            return Err(extra.unexpected("the input to end after two rows"));
        }
        let unmatched = first.cans.len() + second.cans.len() - 2 * common_length(&first.cans, &second.cans);
        let moves = first.tokens + second.tokens + unmatched;
        Ok(Solution { answer: format!("{moves}\n").into_bytes(), warning: None })
    }

    fn generate(&self, seed: u64, size: usize) -> Vec<u8> {
        inputs::generate(seed, size)
    }

    fn shrink<'a>(&self, input: &'a [u8]) -> Box<dyn Iterator<Item = Vec<u8>> + 'a> {
        Box::new(inputs::shrink(input))
    }

    fn bounds(&self, input: &[u8], _answer: &[u8]) -> Vec<(&'static str, bool)> {
        inputs::bounds(input)
    }
}

/// The length of a longest common subsequence, by the bit-vector method of Crochemore and others (2001).
///
/// Along a row of the usual table the value rises by 0 or 1, so a bit a cell describes it: set where it stays flat.
/// The method only asks which cells match, so wildcards need nothing more than fuller masks.
fn common_length(first: &[u8], second: &[u8]) -> usize {
    let masks = match_masks(first);
    let mut flat = vec![u64::MAX; first.len().div_ceil(WORD_BITS)];
    for &can in second {
        let mut carry = false;
        for (word, &matches) in flat.iter_mut().zip(&masks[usize::from(can)]) {
            let sum;
            (sum, carry) = word.carrying_add(*word & matches, carry);
            *word = sum | (*word & !matches);
        }
    }
    // The spare bits of the last word match nothing, so they stay set.
    flat.iter().map(|word| word.count_zeros() as usize).sum()
}

/// For each brand, and for the wildcard, the places in `cans` that it matches.
fn match_masks(cans: &[u8]) -> Vec<Vec<u64>> {
    let any = usize::from(ANY_BRAND);
    let mut masks = vec![vec![0; cans.len().div_ceil(WORD_BITS)]; any + 1];
    for (place, &can) in cans.iter().enumerate() {
        let (word, bit) = (place / WORD_BITS, 1 << (place % WORD_BITS));
        if can == ANY_BRAND {
            for mask in &mut masks {
                mask[word] |= bit;
            }
        } else {
            masks[usize::from(can)][word] |= bit;
            masks[any][word] |= bit;
        }
    }
    masks
}
