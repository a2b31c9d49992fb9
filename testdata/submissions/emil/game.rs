// Bit-parallel longest common subsequence.
use std::io::{self, Read};

const ANY: u8 = b'?';

fn expand(row: &str) -> Vec<u8> {
    let mut cans = Vec::new();
    for c in row.bytes() {
        if c.is_ascii_digit() {
            cans.resize(cans.len() + usize::from(c - b'0'), ANY);
        } else {
            cans.push(c);
        }
    }
    cans
}

fn matches(x: u8, y: u8) -> bool {
    x == y || x == ANY || y == ANY
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    let words = b.len() / 64 + 1;
    let mut masks = vec![vec![0u64; words]; 128];
    for x in (b'a'..=b'z').chain(Some(ANY)) {
        for (j, &y) in b.iter().enumerate() {
            masks[usize::from(x)][j / 64] |= u64::from(matches(x, y)) << (j % 64);
        }
    }
    // A zero bit marks a column at which the common length grows.
    let mut row = vec![u64::MAX; words];
    for &x in a {
        let mut carry = 0;
        for (word, &mask) in row.iter_mut().zip(&masks[usize::from(x)]) {
            let sum = u128::from(*word) + u128::from(*word & mask) + carry;
            carry = sum >> 64;
            *word = sum as u64 | (*word & !mask);
        }
    }
    row.iter().map(|word| word.count_zeros() as usize).sum()
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens = input.bytes().filter(u8::is_ascii_digit).count();
    let rows: Vec<Vec<u8>> = input.lines().map(expand).collect();
    let (a, b) = (&rows[0], &rows[1]);
    println!("{}", tokens + a.len() + b.len() - 2 * common_length(a, b));
}
