// Keeps the longest common subsequence and pays for every other can.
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
    let mut common = vec![0; b.len()];
    for &x in a {
        let (mut diagonal, mut left) = (0, 0);
        for (cell, &y) in common.iter_mut().zip(b) {
            left = left.max((*cell).max(diagonal + usize::from(matches(x, y))));
            diagonal = *cell;
            *cell = left;
        }
    }
    common.last().copied().unwrap_or(0)
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens = input.bytes().filter(u8::is_ascii_digit).count();
    let rows: Vec<Vec<u8>> = input.lines().map(expand).collect();
    let (a, b) = (&rows[0], &rows[1]);
    println!("{}", tokens + a.len() + b.len() - 2 * common_length(a, b));
}
