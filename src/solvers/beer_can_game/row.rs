//! A row of cans and tokens, and its limits.

use crate::solvers::input::Line;
use crate::solvers::solver::InvalidInput;
use crate::solvers::tokens::quote;

pub const MAX_FIRST_ROW: usize = 10_000;
pub const MAX_SECOND_ROW: usize = 1_000;
pub const MAX_TOKENS_IN_ROW: usize = 100;

/// The wildcard. Brands are 0 to 25, and it follows them so that any can indexes a table.
pub const ANY_BRAND: u8 = 26;

/// A row after its tokens have been exchanged for wildcards.
pub struct Row {
    pub cans: Vec<u8>,
    pub tokens: usize,
}

impl Row {
    pub fn read(line: &Line, max_length: usize) -> Result<Self, InvalidInput> {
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
