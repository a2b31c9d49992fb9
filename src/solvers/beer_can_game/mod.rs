//! Beer Can Game, from the CTU Open Contest 2019.
//!
//! Each token costs one move and yields cans of whatever brands suit best, which makes them wildcards.
//! After that, every can outside a longest common subsequence of the rows costs one move.

mod inputs;

use super::input::{Line, Lines};
use super::tokens::quote;
use super::{InvalidInput, Solution, Solver};

const MAX_FIRST_ROW: usize = 10_000;
const MAX_SECOND_ROW: usize = 1_000;
const MAX_TOKENS_IN_ROW: usize = 100;

/// Brands are 0 to 25, and this follows them so that any can indexes a table.
const ANY_BRAND: u8 = 26;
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

/// A row after its tokens have been exchanged for wildcards.
struct Row {
    cans: Vec<u8>,
    tokens: usize,
}

impl Row {
    fn read(line: &Line, max_length: usize) -> Result<Self, InvalidInput> {
        let length = line.text.len();
        if !(1..=max_length).contains(&length) {
            return Err(line.invalid(format!("the row is {length} characters long; it must have 1 to {max_length}")));
        }
        let (mut cans, mut tokens) = (Vec::with_capacity(length), 0);
        for (index, &byte) in line.text.iter().enumerate() {
            match byte {
                b'a'..=b'z' => cans.push(byte - b'a'),
                b'0'..=b'9' => {
                    cans.extend(std::iter::repeat_n(ANY_BRAND, usize::from(byte - b'0')));
                    tokens += 1;
                }
                _ => {
                    let (column, found) = (index + 1, quote(&[byte]));
                    return Err(line.invalid(format!("character {column} is {found}; only a-z and 0-9 are allowed")));
                }
            }
        }
        if tokens > MAX_TOKENS_IN_ROW {
            return Err(line.invalid(format!("the row has {tokens} digits; at most {MAX_TOKENS_IN_ROW} are allowed")));
        }
        Ok(Self { cans, tokens })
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
            masks.iter_mut().for_each(|mask| mask[word] |= bit);
        } else {
            masks[usize::from(can)][word] |= bit;
            masks[any][word] |= bit;
        }
    }
    masks
}
